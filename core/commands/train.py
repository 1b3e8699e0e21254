"""Train the three base models and the hybrid on any labelled table."""

import argparse
import warnings
from pathlib import Path

import pandas as pd

from ..evaluation.rule import Rule
from ..formats import counted
from ..own import study
from ..own.reading.dates import DATE_ORDERS
from ..own.run import BASELINE, OwnRun
from ..own.settings import TrainSettings
from ..views import View
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_table_argument(parser)
    flags = {"columns": ["--features"], "data": []}
    common.add_options(parser, TrainSettings, flags=flags, required="label")
    parser.add_argument(
        "--predict",
        nargs="?",
        const="",
        action="append",
        metavar="NEW",
        help="Score the rows of this file, or with no file, the rows whose label is blank. --out "
        "then writes those. Repeat it for more files.",
    )
    meaning = "The sheet that holds the new rows. By default, the one that has no label."
    parser.add_argument("--new-sheet", default="", metavar="NAME", help=meaning)
    meaning = "How to read a date such as 01/03/2024 in the new rows. By default, as in the table."
    parser.add_argument("--new-date-order", default="", choices=DATE_ORDERS, help=meaning)
    meaning = "Use this model for the new rows. The default is the hybrid."
    models = [name for name in study.MODEL_NAMES if name != BASELINE]
    parser.add_argument("--model", choices=models, default="hybrid", help=meaning)
    meaning = "From 0 to 1. The default is the threshold with the best F1 in training."
    parser.add_argument("--threshold", type=View.specs()["threshold"].parse, help=meaning)
    common.add_option(parser, View, "at_most")
    meaning = "The column whose groups have their own thresholds for the new rows."
    parser.add_argument("--by", default="", metavar="COLUMN", help=meaning)
    parser.add_argument(
        "--group-thresholds",
        nargs="+",
        type=_group_and_threshold,
        default=[],
        metavar="GROUP=THRESHOLD",
        help="The thresholds of those groups. Any other group has the usual one.",
    )


def _group_and_threshold(text: str) -> tuple[str, float]:
    group, _, threshold = text.rpartition("=")
    return group, View.specs()["threshold"].parse(threshold)


def execute(arguments: argparse.Namespace) -> None:
    content = common.read_input(arguments.file, arguments.out)
    new = [Path(name) for name in arguments.predict or () if name]
    for path in new:
        common.read_input(path, arguments.out)
    run = study.run(content, TrainSettings.among(vars(arguments)), common.terminal_progress())
    print("\n".join(run.notes))
    common.print_table("The columns", run.columns.drop(columns="reason").reset_index())
    threshold = arguments.threshold
    if threshold is None:
        threshold = run.usual_threshold("hybrid")
        print(f"\n{Rule(threshold or 0, is_suggested=True)} Give another with --threshold.")
    common.print_threshold(run, threshold)
    common.print_scoreboard(run)
    table = run.predictions.table
    if arguments.predict:
        table = _score(study.with_its_table(run, content), new, arguments)
    common.write_out(arguments.out, table)


def _score(run: OwnRun, new: list[Path], arguments: argparse.Namespace) -> pd.DataFrame:
    # Its warnings are its notes, which are printed below.
    with warnings.catch_warnings(action="ignore"):
        table = run.predict(
            new,
            arguments.threshold,
            model=arguments.model,
            at_most=arguments.at_most or None,
            by=arguments.by,
            group_thresholds=dict(arguments.group_thresholds),
            new_sheet=arguments.new_sheet,
            new_date_order=arguments.new_date_order,
        )
    summary = f"{table['picked'].sum():,} of {counted(len(table), 'new row')} are picked."
    print("", summary, table.attrs["rule"], *table.attrs["notes"], sep="\n")
    common.print_table("The likeliest", table.nlargest(10, "probability"))
    return table
