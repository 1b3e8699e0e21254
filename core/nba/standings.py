"""Teams' records at a point of a season, from the team logs or the daily feed."""

import pandas as pd

from ..errors import DataUnavailableError
from . import feed
from .logs import LOGGED_SEASONS, team_games

FIRST_SEASON = 1986
# Records this many games short of the point asked for are too old to stand for it.
MOST_GAMES_BEHIND = 6


def standings_after(season: int, games: float) -> tuple[pd.DataFrame, pd.Timestamp] | None:
    """The records, and their day: the last on which the average team had played no more games."""
    results = _results(season)
    if results is None:
        return None
    played = results.groupby("date").size().cumsum() / results["team"].nunique()
    played = played[played <= games + 0.5]
    if played.empty or played.iloc[-1] < games - MOST_GAMES_BEHIND:
        return None
    so_far = results[results["date"] <= played.index[-1]]
    records = so_far.assign(wins=so_far["margin"] > 0, losses=so_far["margin"] < 0)
    records = records.groupby("team", as_index=False).agg(
        wins=("wins", "sum"), losses=("losses", "sum"), strength=("margin", "mean")
    )
    return records, played.index[-1]


def _results(season: int) -> pd.DataFrame | None:
    try:
        if FIRST_SEASON <= season <= LOGGED_SEASONS[-1]:
            return team_games(season)
        if (found := feed.load(season)) and "lines" in found.tables:
            return found["lines"].drop_duplicates(["game_id", "team"])
    except DataUnavailableError:
        pass  # A forecast can do without them.
    return None
