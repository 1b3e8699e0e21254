"""The All-Star race on one day of a season, or of every season."""

import argparse
from datetime import date

import pandas as pd

from ..allstars import api
from ..allstars.race import past as history
from ..allstars.race.reasons import listing
from ..allstars.race.season import RaceDay
from ..allstars.race.status import why_not_today
from ..allstars.settings import AllStarSettings
from ..errors import LabError
from ..evaluation.metrics import top_picks
from ..formats import season_name
from ..progress import each
from ..sources.cache import Dataset
from . import common

GAMES_AT_THE_VOTE = 42


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--season",
        type=common.or_all(AllStarSettings.specs()["holdout"].parse),
        help="the year it ends in, or all; by default the newest with games",
    )
    parser.add_argument("--games", type=int, help="once the average team has played so many")
    parser.add_argument("--date", type=api.DAY.parse, help="year-month-day")
    parser.add_argument("--injured", nargs="+", default=(), metavar="ID", help="leave these out")
    parser.add_argument("--data", choices=("real", "demo"), default="real")
    common.add_out_option(parser)


def execute(arguments: argparse.Namespace) -> None:
    progress = common.terminal_progress()
    past = history.load(arguments.data, progress)
    if arguments.season != "all":
        options = {name: getattr(arguments, name) for name in ("date", "games", "injured", "data")}
        days = [api.race(arguments.season, **options)]
        _print_day(days[0], past)
    elif arguments.date or arguments.injured:
        raise LabError("--date and --injured are about one season. With all, use --games.")
    else:
        games = GAMES_AT_THE_VOTE if arguments.games is None else arguments.games
        seasons = each(history.logged_seasons(past), progress)
        days = []
        for season, step in seasons:
            step(0, "Ranking the players")
            days.append(api.race(season, games=games, data=arguments.data))
        common.print_table(f"All-Stars in the top k after {games} games", _scores(days, past))
    common.write_out(arguments.out, pd.concat(day.table for day in days))


def _print_day(day: RaceDay, past: Dataset) -> None:
    print(day.title + (" (demo data)" if day.is_demo else ""))
    print(
        "\n".join(
            filter(
                None, [why_not_today(past, date.today()), history.describe_record(past, day.games)]
            )
        )
    )
    for (conference, group), rows in listing(day).groupby(["Conference", "Group"], sort=False):
        common.print_table(
            f"{conference}: {group.lower()}", rows.drop(columns=["Conference", "Group"])
        )


def _scores(days: list[RaceDay], past: Dataset) -> pd.DataFrame:
    stars, rows = past["honours"].groupby("season")["all_star"].sum().astype(int), []
    for day in days:
        chosen, picks = day.players["all_star"], stars[day.season]
        found = (
            chosen[top_picks(day.players[by], picks)].sum() for by in ("probability", "points")
        )
        rows.append([season_name(day.season), picks, *map(int, found)])
    return pd.DataFrame(rows, columns=["Season", "All-Stars", "Found", "By points per game"])
