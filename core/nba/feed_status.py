"""Say why the daily feed's games are not simply up to date."""

from datetime import date

import pandas as pd

from ..formats import counted, day_name, season_name
from ..sources.cache import Dataset
from .feed import last_failure

# The feed is a day behind at its best.
STALE_AFTER = pd.Timedelta(days=3)
# Regular seasons have opened by this day, and have closed by that one.
OPENED_BY, CLOSED_BY = (10, 25), (4, 20)


def feed_status(feed: Dataset | None, season: int, today: date) -> str:
    """Blank in season, with a feed that is up to date. `last_failure` has the technical cause."""
    name, now, tables = season_name(season), pd.Timestamp(today), feed.tables if feed else {}
    failure = last_failure(season)
    listed = tables["schedule"]["date"] if "schedule" in tables else pd.Series()
    first = listed.min() if len(listed) else pd.Timestamp(season - 1, *OPENED_BY)
    last = listed.max() if len(listed) else pd.Timestamp(season, *CLOSED_BY)
    notes = [f"The regular season of {name} is over."] if now > last else []
    if "lines" not in tables:
        if now <= first:
            opening = f": opening night is {day_name(first)}" if len(listed) else ""
            return f"{name} has not begun{opening}."
        return " ".join([*notes, f"The games of {name} are not available."])

    newest, due = tables["lines"]["date"].max(), min(now, last) - STALE_AFTER
    if "schedule" in tables:
        finished = tables["schedule"].query("is_played and date < @newest")
        if len(days := finished.loc[~finished["game_id"].isin(tables["lines"]["game_id"]), "date"]):
            notes.append(
                f"The daily feed lacks {counted(len(days), 'finished game')}, from "
                f"{day_name(days.min())} on, so some figures are incomplete."
            )
    # A break in the schedule is no delay.
    lacks_listed_games = len(listed) and listed.between(newest, due, inclusive="right").any()
    if lacks_listed_games or (listed.empty and newest < due):
        notes.append(
            f"The daily feed of results is behind: its last game was on {day_name(newest)}."
        )
    elif failure:
        notes.append(f"This is the feed's last good copy, with games to {day_name(newest)}.")
    if failure:
        notes.append("It could not be updated.")
    return " ".join(notes)
