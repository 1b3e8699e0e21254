"""Measure what each added group of All-Star features is worth."""

import argparse

from ..allstars import data
from ..allstars.analysis.feature_groups import group_gains
from ..allstars.settings import DATA_SETS
from . import common


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_seed_option(parser)
    common.add_data_option(parser, *DATA_SETS)


def execute(arguments: argparse.Namespace) -> None:
    progress = common.terminal_progress()
    dataset = data.load(arguments.data, progress)
    common.print_missing_parts(dataset)
    common.print_sections([group_gains(dataset, arguments.seed, progress)])
