"""Every season held out as the Seasons page does it under Best, against one default run."""

from dataclasses import replace

import psutil

from core.allstars import data
from core.allstars.analysis.every_season import holdouts, predict_season
from core.allstars.settings import AllStarSettings

from .harness import PeakMemory, Verdicts, all_star_run_seconds, seconds


def main() -> None:
    verdicts, before = Verdicts(), all_star_run_seconds(3)
    dataset, settings = data.load(), AllStarSettings(preset="best")

    def every_season() -> None:
        for season in holdouts(dataset, settings):
            predict_season(dataset, replace(settings, holdout=season), every_model=False)

    with PeakMemory(psutil.Process()) as peak:
        taken = seconds(every_season)
    single = (before + all_star_run_seconds(3)) / 2
    verdicts.check(
        f"every season: {taken:.0f} s, or {taken / single:.0f} single runs (45)",
        taken <= 45 * single,
    )
    verdicts.check(f"peak memory: {peak.megabytes:.0f} MB (1,000)", peak.megabytes < 1000)
    verdicts.exit()


if __name__ == "__main__":
    main()
