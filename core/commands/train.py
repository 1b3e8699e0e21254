"""Train the three base models and the hybrid on any labelled table."""

import argparse
from pathlib import Path

from ..formats import counted
from ..own import study
from ..own.run import BASELINE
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
        metavar="NEW",
        help="Score the rows of this file, or with no file, the rows whose label is blank. --out "
        "then writes those.",
    )
    meaning = "Use this model for the new rows. The default is the hybrid."
    models = [name for name in study.MODEL_NAMES if name != BASELINE]
    parser.add_argument("--model", choices=models, default="hybrid", help=meaning)
    for name in ("threshold", "at_most"):
        common.add_option(parser, View, name)
    parser.set_defaults(threshold=View.threshold)


def execute(arguments: argparse.Namespace) -> None:
    content = common.read_input(arguments.file, arguments.out)
    new = common.read_input(Path(arguments.predict), arguments.out) if arguments.predict else None
    run = study.run(content, TrainSettings.among(vars(arguments)), common.terminal_progress())
    print("\n".join(run.notes))
    common.print_table("The columns", run.columns.drop(columns="reason").reset_index())
    common.print_threshold(run, arguments.threshold)
    common.print_scoreboard(run)
    table = run.predictions.table
    if arguments.predict is not None:
        run = study.with_its_table(run, content)
        rows = run.fitted_or_refused().score_new_rows(*run.to_score(new))
        table = rows.decided(arguments.model, arguments.threshold, arguments.at_most or None)
        summary = f"{table['picked'].sum():,} of {counted(len(table), 'new row')} are picked."
        print("", summary, *rows.notes, sep="\n")
        common.print_table("The likeliest", table.nlargest(10, "probability"))
    common.write_out(arguments.out, table)
