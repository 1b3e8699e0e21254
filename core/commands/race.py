"""The All-Star race on one day of a season, or of every season."""

import argparse

import pandas as pd

from ..allstars import api
from ..allstars.race import past
from ..allstars.race.day import RaceDay
from ..allstars.race.past import why_not_today
from ..allstars.race.track_record import describe_record, track_record
from ..allstars.settings import AllStarSettings
from ..errors import LabError
from ..formats import season_name
from ..nba import feed
from ..progress import each
from . import common

GAMES_AT_THE_VOTE = 42


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--season",
        type=common.or_all(AllStarSettings.specs()["holdout"].parse),
        help=(
            "The year in which the season ends, or “all”. The default is the newest season with "
            "games."
        ),
    )
    parser.add_argument(
        "--games",
        type=int,
        help="Use the day on which the average team had played this many games.",
    )
    parser.add_argument(
        "--date", type=api.DAY.parse, help="Use this day, written as year-month-day."
    )
    parser.add_argument(
        "--injured",
        nargs="+",
        default=(),
        metavar="PLAYER",
        help="The names or ids of injured players. They get no place on a team.",
    )
    common.add_data_option(parser, "real", "demo")
    common.add_out_option(parser)


def execute(arguments: argparse.Namespace) -> None:
    progress = common.terminal_progress()
    known = past.load(arguments.data, progress)
    if arguments.season != "all":
        options = {name: getattr(arguments, name) for name in ("date", "games", "injured", "data")}
        days = [api.race(arguments.season, **options)]
        record = describe_record(track_record(known, progress), days[0].games)
        status = why_not_today(known, feed.league_day())
        cause = feed.last_failure(feed.current_season()) if status else ""
        print_day(days[0], f"{status} {cause}".strip(), record)
    elif arguments.date or arguments.injured:
        raise LabError("--date and --injured are about one season. With all, use --games.")
    elif not past.has_logs(known):
        raise LabError(known.missing[0])
    else:
        games = GAMES_AT_THE_VOTE if arguments.games is None else arguments.games
        days = []
        for season, step in each(past.logged_seasons(known), progress):
            step(0, "Ranking the players")
            days.append(api.race(season, games=games, data=arguments.data))
        common.print_table(f"All-Stars in the top k after {games} games", _scores(days))
    common.print_missing_parts(known)
    common.write_out(arguments.out, pd.concat(day.table for day in days))


def print_day(day: RaceDay, *notes: str) -> None:
    print(day.title + (" (demo data)" if day.race.is_demo else ""))
    print("\n".join(filter(None, [*notes, *day.notes])))
    for (conference, group), rows in day.listing().groupby(["Conference", "Group"], sort=False):
        common.print_table(
            f"{conference}: {group.lower()}", rows.drop(columns=["Conference", "Group"])
        )


def _scores(days: list[RaceDay]) -> pd.DataFrame:
    rows = [
        [
            season_name(day.season),
            day.race.all_stars,
            *map(day.found_in_top_k, ("probability", "points")),
        ]
        for day in days
    ]
    return pd.DataFrame(rows, columns=["Season", "All-Stars", "Found", "By points per game"])
