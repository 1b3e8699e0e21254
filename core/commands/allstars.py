"""Hold out a season and predict its All-Stars."""

import argparse

from ..allstars import data, study
from ..allstars.settings import AllStarSettings
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_options(parser, AllStarSettings)


def execute(arguments: argparse.Namespace) -> None:
    settings = common.settings_from(arguments, AllStarSettings)
    progress = common.terminal_progress()
    run = study.run(data.load(settings.data, progress), settings, progress)
    predictions = run.predictions
    common.print_title(run)
    print(
        f"Scored {len(predictions.table):,} players, {predictions.truth.sum():,} of them All-Stars."
    )
    if predictions.unscored:
        print(f"All-Stars whom the filters removed: {', '.join(predictions.unscored)}.")
    common.print_threshold(run, 0.5)
    common.print_table("With 95% intervals", predictions.scoreboard("average_precision", "auc"))
    common.write_out(arguments.out, predictions.table)
