"""A class of thirty against one real server on loopback. It ends by itself in about ten minutes."""

import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median, quantiles

from core.jobs.queue import GRACE_SECONDS, MOST_WAITING

from .harness import PeakMemory, Server, Verdicts, resident_megabytes, serve
from .visitor import Visitor

CLASS_SIZE = 30
SLIDER_MOVERS = 3
PAUSE_BETWEEN_MOVES = 0.5
MOST_MOVES = 400
RUNS = 200
FIRST_RESULT = "All-Stars, with"


def attend(server: Server, queries: Iterable[str]) -> list[Visitor]:
    def visit(query: str) -> Visitor:
        with Visitor(server) as visitor:
            visitor.open(query=query)
        return visitor

    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        return list(pool.map(visit, queries))


def slider_times(server: Server, meanwhile: Callable[[], object]) -> list[float]:
    done, times = threading.Event(), []

    def move(visitor: Visitor, offset: float) -> None:
        for step in range(MOST_MOVES):
            if done.wait(offset if step == 0 else PAUSE_BETWEEN_MOVES):
                break
            times.append(visitor.slide("Threshold", 0.1 + step % 80 / 100))

    with ExitStack() as tabs, ThreadPoolExecutor(SLIDER_MOVERS) as pool:
        movers = [tabs.enter_context(Visitor(server)) for _ in range(SLIDER_MOVERS)]
        for visitor in movers:
            visitor.open()
        moving = [
            pool.submit(move, v, n * PAUSE_BETWEEN_MOVES / SLIDER_MOVERS)
            for n, v in enumerate(movers)
        ]
        try:
            meanwhile()
        finally:
            done.set()
        for future in moving:
            future.result()
    return times


def places_seen(visitors: Iterable[Visitor]) -> set[int]:
    return {
        int(n)
        for visitor in visitors
        for n in re.findall(r"number (\d+) in", " ".join(visitor.texts))
    }


def check_class(server: Server, verdicts: Verdicts) -> None:
    idle = median(slider_times(server, lambda: time.sleep(10)))
    start = time.monotonic()
    same = attend(server, ["seed=1"] * CLASS_SIZE)
    verdicts.check(
        f"{CLASS_SIZE} on the same settings: one run, served in {time.monotonic() - start:.1f} s",
        places_seen(same) <= {1} and all(v.saw(FIRST_RESULT) and not v.errors for v in same),
    )
    seeds, own, start = range(100, 100 + CLASS_SIZE), list[Visitor](), time.monotonic()
    busy = slider_times(server, lambda: own.extend(attend(server, (f"seed={n}" for n in seeds))))
    shown = [set(re.findall(r"· seed (\d+)", " ".join(visitor.texts))) for visitor in own]
    verdicts.check(
        f"{CLASS_SIZE} on their own settings: served in {time.monotonic() - start:.0f} s, "
        f"places up to {max(places_seen(own))} shown, each saw only their own result",
        shown == [{str(n)} for n in seeds] and not any(visitor.errors for visitor in own),
    )
    typical, slow = median(busy), quantiles(busy, n=20)[-1]
    verdicts.check(
        f"slider under load: median {typical * 1000:.0f} ms, {typical / idle:.1f} times "
        f"the idle {idle * 1000:.0f} ms (3); 95th percentile {slow * 1000:.0f} ms",
        typical <= 3 * idle,
    )


def check_queue_limit(server: Server, verdicts: Verdicts) -> None:
    slow = "folds=6&trees=150&rounds=150&epochs=100&seed="
    with ExitStack() as tabs:
        for number in range(MOST_WAITING + 1):
            tabs.enter_context(Visitor(server)).open(
                "", f"{slow}{number}", "queue" if number else "fold 1"
            )
        late = tabs.enter_context(Visitor(server))
        taken = late.open(query="seed=7777", until="queue")
    verdicts.check(f"a full queue refuses in {taken:.2f} s", late.saw("queue is full"))
    time.sleep(GRACE_SECONDS + 1)
    verdicts.check("leaving frees the places", places_seen(attend(server, ["seed=7777"])) <= {1})


def memory_after_runs(server: Server, seeds: range) -> float:
    with Visitor(server) as visitor:
        for seed in seeds:
            # A link is read on arrival, so each run arrives from another page.
            visitor.open("lessons")
            visitor.open(query=f"folds=2&seed={seed}")
            if not visitor.saw(f"· seed {seed}"):
                raise RuntimeError(f"The run with seed {seed} did not appear.")
    return resident_megabytes(server.process)


def report_cold_starts() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for state in ("an empty", "a filled"):
            start = time.monotonic()
            with serve(ALLSTAR_LAB_CACHE=cache) as server, Visitor(server) as visitor:
                visitor.open(until=FIRST_RESULT)
                taken = time.monotonic() - start
            print(f"       cold start to first result, with {state} cache: {taken:.1f} s")


def main() -> None:
    verdicts = Verdicts()
    report_cold_starts()
    with (
        tempfile.TemporaryDirectory() as cache,
        serve(ALLSTAR_LAB_CACHE=cache) as server,
        PeakMemory(server.process) as peak,
    ):
        for page in ("", "games", "madness", "centuries"):
            with Visitor(server) as visitor:
                taken = visitor.open(page)
            now = resident_megabytes(server.process)
            verdicts.check(
                f"/{page} opens in {taken:.0f} s; {now:.0f} MB, peak {peak.megabytes:.0f}",
                not visitor.errors,
            )
        check_class(server, verdicts)
        check_queue_limit(server, verdicts)
        halves = [memory_after_runs(server, range(n, n + RUNS // 2)) for n in (1000, 2000)]
    verdicts.check(
        f"memory after {RUNS // 2} and {RUNS} runs: {halves[0]:.0f} and {halves[1]:.0f} MB",
        halves[1] < 1.03 * halves[0],
    )
    verdicts.check(
        f"peak memory, server and worker: {peak.megabytes:.0f} MB (1,000; aim 690)",
        peak.megabytes < 1000,
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
