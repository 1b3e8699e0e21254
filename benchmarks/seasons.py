"""Every season held out with the best preset, against a single run of the paper's."""

import sys

import psutil

from core import ROOT

from .harness import PeakMemory, Verdicts, all_star_run_seconds, seconds

COMMAND = [sys.executable, "-m", "core", "allstars", "--holdout", "all", "--preset", "best"]


def main() -> None:
    verdicts, before = Verdicts(), all_star_run_seconds()
    process = psutil.Popen(COMMAND, cwd=ROOT)
    with PeakMemory(process) as peak:
        taken = seconds(process.wait)
    single = (before + all_star_run_seconds()) / 2
    verdicts.check(
        f"every season: {taken:.0f} s, or {taken / single:.0f} single runs (45)",
        process.returncode == 0 and taken <= 45 * single,
    )
    verdicts.check(f"peak memory: {peak.megabytes:.0f} MB (1,000)", peak.megabytes < 1000)
    verdicts.exit()


if __name__ == "__main__":
    main()
