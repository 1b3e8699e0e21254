"""A steady lecture on one worker: eighty follow a demonstration, and then thirty experiment."""

import random
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from .harness import PeakMemory, Server, Verdicts, all_star_run_seconds, full_size_seconds, serve
from .memory import MOST_MEGABYTES
from .visitor import Visitor

FOLLOWERS, EXPERIMENTERS, SECONDS = 80, 30, 60
TABS = ["hits-and-misses", "inside-the-hybrid", "groups", "curves", "all-models", "more-data"]
TABS += ["history", "download"]
# A third of what a rerun cost at 11dea7b, in full-size runs.
MOST_FOR_A_RERUN = 0.02


def drag_or_change_tab(generator: random.Random) -> str:
    return f"tab={generator.choice(TABS)}&threshold={generator.randrange(1, 99) / 100}"


def train(generator: random.Random) -> str:
    return f"seed={generator.randrange(1, 999_999)}"


def tab_seconds(server: Server, seconds: float) -> list[float]:
    """What one more visitor waits for each tab."""
    generator, end, waits = random.Random(0), time.monotonic() + seconds, []
    with Visitor(server) as visitor:
        while time.monotonic() < end:
            waits.append(visitor.open(query=drag_or_change_tab(generator)))
            time.sleep(0.3)
    return waits


def check_reruns(server: Server, verdicts: Verdicts) -> None:
    """The server's CPU time when only the threshold has changed."""
    thresholds = range(3000, 3700, 7)
    with Visitor(server) as lecturer:
        for tab in TABS:
            lecturer.open(query=f"tab={tab}")
            before = sum(server.process.cpu_times()[:2])
            for threshold in thresholds:
                lecturer.open(query=f"tab={tab}&threshold=0.{threshold}")
            cost = (sum(server.process.cpu_times()[:2]) - before) / len(thresholds)
            share = cost / full_size_seconds(1)
            claim = (
                f"a rerun of {tab}: {cost:.3f} s, {share:.3f} full-size runs ({MOST_FOR_A_RERUN})"
            )
            verdicts.check(claim, share <= MOST_FOR_A_RERUN)


def hold(
    server: Server, size: int, act: Callable[[random.Random], str]
) -> tuple[list[float], list[float]]:
    """Everyone acts every 10 to 20 seconds. Gives their waits, and those of one more visitor."""
    is_over = threading.Event()

    def attend(number: int) -> list[float]:
        generator, waits = random.Random(number), []
        with Visitor(server) as visitor:
            is_over.wait(generator.uniform(0, 15))
            while not is_over.is_set():
                waits.append(visitor.open(query=act(generator)))
                is_over.wait(generator.uniform(10, 20))
        if visitor.errors:
            raise RuntimeError(visitor.errors)
        return waits

    with ThreadPoolExecutor(size) as pool:
        everyone = pool.map(attend, range(size))
        one_more = tab_seconds(server, SECONDS)
        is_over.set()
        return [wait for waits in everyone for wait in waits], one_more


def main() -> None:
    verdicts, run = Verdicts(), all_star_run_seconds(3)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        serve(ALLSTAR_LAB_CACHE=cache, ALLSTAR_LAB_WORKERS="1") as server,
        PeakMemory(server.process) as peak,
    ):
        check_reruns(server, verdicts)
        alone = median(tab_seconds(server, 8))
        waits, one_more = hold(server, FOLLOWERS, drag_or_change_tab)
        verdicts.check(
            f"beside {FOLLOWERS} followers, a tab takes {median(one_more) / alone:.1f} times as "
            f"long as alone (3), and the longest wait is {max(waits) / run:.1f} runs",
            median(one_more) <= 3 * alone,
        )
        waits, _ = hold(server, EXPERIMENTERS, train)
        print(
            f"       {EXPERIMENTERS} who train wait {median(waits) / run:.1f} runs at the median, "
            f"and {max(waits) / run:.1f} at most"
        )
    verdicts.check(
        f"peak memory: {peak.megabytes:.0f} MB ({MOST_MEGABYTES})", peak.megabytes < MOST_MEGABYTES
    )
    verdicts.exit()


if __name__ == "__main__":
    main()
