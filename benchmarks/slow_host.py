"""A class of thirty on a server whose worker has only a third of a core."""

import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

from .classroom import CLASS_SIZE, attend, check_waits_behind_long_jobs
from .harness import Server, Verdicts, all_star_run_seconds, serve

SLOWER, SLICE_SECONDS = 3, 0.02
RUNS_EACH = 3


@contextmanager
def slowed(server: Server) -> Iterator[None]:
    """The worker stands still for two thirds of the time, as under a host's limit."""
    (worker,), is_over = server.process.children(), threading.Event()

    def hold_back() -> None:
        while not is_over.wait(SLICE_SECONDS):
            worker.suspend()
            time.sleep((SLOWER - 1) * SLICE_SECONDS)
            worker.resume()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold_back)
        try:
            yield
        finally:
            is_over.set()


def check_the_longest_wait(server: Server, verdicts: Verdicts) -> None:
    def student(number: int) -> list[float]:
        seeds = [1000 + RUNS_EACH * number + run for run in range(RUNS_EACH)]
        return [attend(server, [f"seed={seed}"]) for seed in seeds]

    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        waits = [wait for each in pool.map(student, range(CLASS_SIZE)) for wait in each]
    times = max(waits) / median(waits)
    claim = f"the longest wait is {times:.1f} times the median of {median(waits):.0f} s (3)"
    verdicts.check(claim, times <= 3)


def main() -> None:
    verdicts, slow_run = Verdicts(), SLOWER * all_star_run_seconds(3)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        serve(ALLSTAR_LAB_CACHE=cache, ALLSTAR_LAB_WORKERS="1") as server,
    ):
        attend(server, ["seed=0"])
        with slowed(server):
            check_the_longest_wait(server, verdicts)
            check_waits_behind_long_jobs(server, verdicts, slow_run)
    verdicts.exit()


if __name__ == "__main__":
    main()
