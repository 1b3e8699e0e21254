"""Hold out a March Madness tournament, or each in turn, and predict its games."""

import argparse

from ..madness import data, picks, study
from ..madness.settings import MadnessSettings
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_options(parser, MadnessSettings, allows_all="season")


def execute(arguments: argparse.Namespace) -> None:
    settings, progress = (
        common.settings_from(arguments, MadnessSettings),
        common.terminal_progress(),
    )
    dataset = data.load(settings.data, progress)
    run = (study.every_season if arguments.season == "all" else study.run)(
        dataset, settings, progress
    )
    common.print_title(run)
    games = f"{len(run.predictions.table):,} main-draw games, with 95% intervals"
    common.print_table(games, run.predictions.scoreboard("accuracy", "log_loss"))
    if isinstance(run, study.MadnessRun):
        common.print_sections(study.accuracy_tables(run))
        values = picks.valuations(run.models, run.field)
        common.print_table("Undervalued, by MadNet's Wins Above Seeding", values.head(5))
        common.print_table("Overvalued", values.tail(5)[::-1])
        common.print_table("Upset alerts", picks.upset_alerts(run.models, run.field))
    else:
        print(f"\n{study.describe_pools(study.every_pool(dataset)[1])}")
    common.write_out(arguments.out, run.predictions.table)
