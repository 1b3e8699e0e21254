"""Train the three base models and the hybrid on any labelled table."""

import argparse

from ..own import study
from ..own.settings import TrainSettings
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_table_argument(parser)
    flags = {"columns": ["--features"], "data": []}
    common.add_options(parser, TrainSettings, flags=flags, required="label")


def execute(arguments: argparse.Namespace) -> None:
    content = common.read_input(arguments.file, arguments.out)
    run = study.run(content, TrainSettings.among(vars(arguments)), common.terminal_progress())
    print("\n".join(run.notes))
    common.print_table("The columns", run.columns.drop(columns="reason").reset_index())
    common.print_threshold(run, 0.5)
    common.print_scoreboard(run)
    common.write_out(arguments.out, run.predictions.table)
