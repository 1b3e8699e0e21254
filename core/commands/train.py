"""Train the three base models and the hybrid on any labelled table."""

import argparse

from ..own import study
from ..own.dates import DATE_ORDERS
from ..own.settings import HOLDOUT_KINDS, TrainSettings
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    specs = TrainSettings.specs()
    parser.add_argument("--label", required=True, metavar="COLUMN", help="The column to predict.")
    common.add_table_options(parser)
    parser.add_argument(
        "--features", dest="columns", nargs="+", metavar="COLUMN", help="Use only these columns."
    )
    parser.add_argument(
        "--date-order", choices=DATE_ORDERS, help="Say how to read a date such as 01/03/2024."
    )
    parser.add_argument(
        "--holdout-share",
        type=specs["holdout_share"].parse,
        help="The share of the rows that is held out for testing. The default is 0.25.",
    )
    parser.add_argument(
        "--holdout-column",
        metavar="COLUMN",
        help="Hold out a period, or whole groups, by this column.",
    )
    parser.add_argument(
        "--holdout-as",
        choices=HOLDOUT_KINDS,
        help="Say what that column holds. By default, numbers and dates give a period. With no "
        "column, whole subjects are held out if the table has any, unless you choose rows.",
    )
    parser.add_argument(
        "--holdout-values", nargs="+", metavar="VALUE", help="Hold out exactly these groups."
    )
    parser.add_argument(
        "--holdout-from", metavar="VALUE", help="Hold out the rows from this date or number on."
    )
    common.add_seed_option(parser)


def execute(arguments: argparse.Namespace) -> None:
    content = common.read_input(arguments.file, arguments.out)
    run = study.run(content, TrainSettings.among(vars(arguments)), common.terminal_progress())
    print("\n".join(run.notes))
    common.print_table("The columns", run.columns.drop(columns="reason").reset_index())
    common.print_threshold(run, 0.5)
    common.print_scoreboard(run)
    common.write_out(arguments.out, run.predictions.table)
