"""Which race is the newest there is, and why it is not today's."""

from datetime import date

from ...formats import season_name
from ...nba import feed
from ...nba.feed_status import feed_status
from ...sources.cache import Dataset
from .past import feeds, logged_seasons

# The All-Stars have been named by this day.
NAMED_BY = (2, 5)


def why_not_today(past: Dataset, today: date) -> str:
    """Blank while the newest race is live, up to date and undecided."""
    if past.is_demo or past.is_partial:
        return " ".join(past.missing)
    season, newest = feed.current_season(today), max([*logged_seasons(past), *feeds(past)])
    if past["honours"].query("season == @season")["all_star"].any() and newest >= season:
        return f"The All-Stars of {season_name(season)} have been chosen, and are marked."
    notes = [feed_status(feed.load(season), season, today)]
    if newest < season:
        notes.append(f"The newest race is that of {season_name(newest)}.")
    elif today >= date(season, *NAMED_BY):
        notes.append("The All-Stars have been named by now. Get the latest seasons to mark them.")
    return " ".join(notes).strip()
