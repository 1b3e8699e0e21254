"""A player's team over a whole season: its record and strength, and his conference."""

import pandas as pd

from ...nba.standings import STANDING, standings
from ...nba.teams import conferences


def stints_of(players: pd.DataFrame) -> pd.DataFrame:
    """A row for each team that a player played for, in order, from texts like "LAC:33 DET:25"."""
    stints = players["stints"].str.split().explode().str.extract(r"(?P<team>\w+):(?P<games>\d+)")
    return stints.dropna().astype({"games": float})


def add_team_context(players: pd.DataFrame, records: pd.DataFrame) -> pd.DataFrame:
    """A traded player's teams are weighted by his games; his conference is the first one's."""
    teams = standings(records).set_index(["season", "team"])[STANDING].astype(float)
    stints = stints_of(players).join(players["season"])
    values = stints.join(teams, on=["season", "team"])[STANDING]
    weights = values.notna().mul(stints["games"], axis=0).groupby(level=0).sum()
    players = players.join(values.mul(stints["games"], axis=0).groupby(level=0).sum() / weights)
    return players.assign(conference=conferences(players))
