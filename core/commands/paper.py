"""Compute the All-Star paper's tables beside its published figures."""

import argparse

from ..allstars import data
from ..allstars.analysis import paper
from ..allstars.analysis.verdicts import table_by_table
from ..evaluation.summary import Section
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_seed_option(parser)
    common.add_data_option(parser, "season", "demo")
    parser.add_argument(
        "--quick", action="store_true", help="Compute only the tables about 1997-98."
    )


def execute(arguments: argparse.Namespace) -> None:
    progress = common.terminal_progress()
    dataset = data.load(arguments.data, progress)
    common.print_missing_parts(dataset)
    print("Demo data" if dataset.is_demo else "What differs\n- " + "\n- ".join(paper.differences()))
    print("Where our models depart from the paper's\n- " + "\n- ".join(paper.departures()))
    slow = () if arguments.quick else (paper.table_2, paper.equal_picks)
    sections: list[Section] = []
    for tables in (paper.season_1998, paper.filter_effect, *slow):
        sections += (made := tables(dataset, arguments.seed, progress))
        common.print_sections(made)
    if not (dataset.is_demo or arguments.quick):
        common.print_sections([table_by_table(sections)])
