"""Predict a season's NBA games, or every season's, from earlier games."""

import argparse

from ..games import experiments, study
from ..games.models import TWO_FORECASTS
from ..games.settings import GameSettings
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_options(parser, GameSettings, allows_all="season")
    parser.add_argument(
        "--experiments",
        action="store_true",
        help="Also repeat the paper's searches for the best features, and its other experiments.",
    )


def execute(arguments: argparse.Namespace) -> None:
    dataset, settings, progress = common.load(arguments, study.STUDY)
    run = (study.every_season if arguments.season == "all" else study.run)(
        dataset, settings, progress
    )
    common.print_title(run)
    if isinstance(run, study.GameRun):
        common.print_sections([study.accuracy_table(run)])
    else:
        common.print_table("With 95% intervals", run.predictions.scoreboard("accuracy", "brier"))
        print(TWO_FORECASTS)
    common.print_sections(study.against_peers(run.predictions))
    if arguments.experiments and isinstance(run, study.GameRun):
        windows = experiments.by_window(dataset, settings, progress)
        wide = windows.pivot(index="Games in the window", columns="Series").droplevel(0, axis=1)
        common.print_table("Validated accuracy against the recent window", wide.reset_index())
        found = experiments.search_features(dataset, settings, progress)
        common.print_sections(
            [
                experiments.by_quarter(run),
                experiments.without_record(dataset, settings, progress),
                experiments.search_table(found, dataset.is_demo),
                *([] if dataset.is_demo else [experiments.benchmarks_by_season(dataset)]),
            ]
        )
    common.write_out(arguments.out, run.predictions.table)
