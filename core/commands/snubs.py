"""The likeliest players who were left out, and the least likely who were chosen."""

import argparse

from ..allstars.race import past
from ..allstars.race.snubs import snubs
from . import common

SHOWN = ["season", "player", "team", "games", "team_games", "probability", "instead"]


def configure(parser: argparse.ArgumentParser) -> None:
    common.add_data_option(parser, "real", "demo")
    common.add_out_option(parser)


def execute(arguments: argparse.Namespace) -> None:
    known = past.load(arguments.data, common.terminal_progress())
    common.print_missing_parts(known)
    table = snubs(known)
    for kind, rows in table.groupby("kind"):
        common.print_table(f"The biggest {kind}s, on the day of the vote", rows[SHOWN])
    common.write_out(arguments.out, table)
