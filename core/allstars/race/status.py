"""Which race is the newest there is, and why it is not today's."""

from datetime import date, timedelta

import pandas as pd

from ...formats import season_name
from ...nba import feed
from ...sources.cache import Dataset
from .past import logged_seasons

# The feed is a day behind at its best.
STALE_AFTER = timedelta(days=3)
# Seasons have opened by this day, and their All-Stars have been named by that one.
OPENED_BY, NAMED_BY = (10, 25), (2, 5)


def seasons_with_a_race(history: Dataset, today: date) -> dict[int, Dataset | None]:
    """Each with its feed, where the logs do not reach it. Uses no network."""
    seasons: dict[int, Dataset | None] = dict.fromkeys(logged_seasons(history))
    if not history.is_demo:
        for season in range(max(seasons) + 1, feed.current_season(today) + 1):
            if (found := feed.load(season)) and "lines" in found.tables:
                seasons[season] = found
    return seasons


def why_not_today(history: Dataset, today: date) -> str:
    """Blank while the newest race is live, up to date and undecided."""
    if history.is_demo:
        return ""
    season, newest = feed.current_season(today), max(seasons_with_a_race(history, today))
    name, found, failure = season_name(season), feed.load(season), feed.last_failure(season)
    tables = found.tables if found else {}
    if newest < season:
        opening = date(season - 1, *OPENED_BY)
        if len(tables.get("schedule", ())):
            opening = tables["schedule"]["date"].min().date()
        shown = f"The newest race is that of {season_name(newest)}."
        if today <= opening:
            return f"{name} has not begun. {shown}"
        return f"The daily feed for {name} could not be had. {failure} {shown}"
    if history["honours"].query("season == @season")["all_star"].any():
        return f"The All-Stars of {name} have been chosen, and are marked."
    notes = []
    if "lines" in tables and _is_stale(tables["lines"], tables.get("schedule"), today):
        last = tables["lines"]["date"].max()
        notes.append(f"The daily feed is behind: its last game was on {last.day} {last:%B}.")
    if failure:
        notes.append(
            f"The daily games could not be updated, so these are the last good ones. {failure}"
        )
    if today >= date(season, *NAMED_BY):
        notes.append(
            "The All-Stars have been named by now. Get the latest seasons, on the Forecast page, "
            "to have them marked."
        )
    return " ".join(notes)


def _is_stale(lines: pd.DataFrame, schedule: pd.DataFrame | None, today: date) -> bool:
    """A break in the schedule is no delay."""
    last, due = lines["date"].max(), pd.Timestamp(today - STALE_AFTER)
    if schedule is None:
        return bool(last < due)
    return bool(schedule["date"].between(last, due, inclusive="right").any())
