"""Every season held out as the Seasons page does it under Best, against one full-size run."""

import psutil

from core.allstars import data
from core.allstars.analysis.every_season import holdouts, predict_season
from core.allstars.settings import AllStarSettings

from .harness import PeakMemory, Verdicts, full_size_seconds, seconds


def main() -> None:
    verdicts, before = Verdicts(), full_size_seconds(3)
    dataset, settings = data.load(), AllStarSettings(preset="best")

    def every_season() -> None:
        for season in holdouts(dataset, settings):
            predict_season(dataset, settings.changed(holdout=season), every_model=False)

    with PeakMemory(psutil.Process()) as peak:
        taken = seconds(every_season)
    single = (before + full_size_seconds(3)) / 2
    verdicts.check(
        f"every season: {taken:.0f} s, or {taken / single:.0f} full-size runs (45)",
        taken <= 45 * single,
    )
    verdicts.check(f"peak memory: {peak.megabytes:.0f} MB (1,000)", peak.megabytes < 1000)
    verdicts.exit()


if __name__ == "__main__":
    main()
