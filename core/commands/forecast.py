"""Forecast a season's All-Stars from your own table of statistics."""

import argparse
from pathlib import Path

from ..allstars.race import past
from ..allstars.race.day import race_on
from ..allstars.race.forecast import forecast
from ..allstars.settings import AllStarSettings
from ..allstars.uploads.files import Correction
from ..allstars.uploads.layouts import COLUMNS
from ..errors import LabError, quote
from ..nba import feed
from . import common
from .race import print_day

LIKELIEST = 10
OUTPUT = ["player", "team", "games", "points", "probability", "roster", "reasons"]
OUTPUT += ["conference", "position"]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="Your table of players, and any table of the standings.",
    )
    parser.add_argument(
        "--season",
        type=AllStarSettings.specs()["holdout"].parse,
        help=(
            "The year in which the season ends. The default is the table's own season, or else "
            "today's."
        ),
    )
    parser.add_argument(
        "--columns",
        nargs="+",
        type=_heading_and_column,
        default=(),
        metavar="HEADING=COLUMN",
        help=f"Say what a heading means. The columns are: {', '.join(COLUMNS)}.",
    )
    parser.add_argument(
        "--figures",
        choices=("per-game", "totals"),
        help="Say whether the figures are per game or totals, if they were read wrongly.",
    )
    common.add_seed_option(parser)
    common.add_data_option(parser, "season", "demo")
    common.add_out_option(parser)


def _heading_and_column(text: str) -> tuple[str, str]:
    heading, _, column = text.rpartition("=")
    if not heading:
        raise LabError(f"Write {quote(text)} as HEADING=COLUMN.")
    return heading, column


def execute(arguments: argparse.Namespace) -> None:
    files = {str(path): common.read_input(path, arguments.out) for path in arguments.files}
    known = past.load("demo" if arguments.data == "demo" else "real", common.terminal_progress())
    if not known.is_demo:
        feed.update(feed.current_season())
    corrections = dict.fromkeys(files, Correction(dict(arguments.columns), arguments.figures))
    result = forecast(files, known, past.feeds(known), arguments.season, corrections)
    day = race_on(result.race, result.race.usual_day)
    print_day(day)
    table = day.table[[*OUTPUT, "all_star"] if day.race.all_stars else OUTPUT].convert_dtypes()
    if result.race.is_part_of_the_league:
        likeliest = table[["player", "team", "probability", "reasons"]].head(LIKELIEST)
        common.print_table("Likeliest in this table", likeliest.rename(columns=str.capitalize))
    if day.players["all_star"].sum():
        stars = result.race.all_stars
        print(
            f"\nThe top {stars} holds {day.found_in_top_k()} of the {stars} real All-Stars; "
            f"points per game finds {day.found_in_top_k('points')}."
        )
    common.write_out(arguments.out, table)
