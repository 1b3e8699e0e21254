"""A player's team: its record and strength, his conference, and the games he could have played."""

import numpy as np
import pandas as pd

from ...nba.teams import teams_of

# Teams are never more than a few games apart in their schedules.
SCHEDULE_SPREAD = 6
TEAM_COLUMNS = ["team_win_pct", "team_strength", "team_rank", "team_games"]


def conferences(rows: pd.DataFrame) -> pd.Series:
    """East or West for each row's season and team; blank where the team is unknown."""
    known = {
        (season, code): conference
        for season in rows["season"].unique()
        for code, conference in teams_of(int(season))["conference"].items()
    }
    keys = zip(rows["season"], rows["team"], strict=True)
    return pd.Series([known.get(key, "") for key in keys], rows.index, dtype="str")


def add_team_context(players: pd.DataFrame, standings: pd.DataFrame) -> pd.DataFrame:
    """A traded player's teams are weighted by his games; his conference is the first one's."""
    teams = standings.assign(
        team_games=standings["wins"] + standings["losses"],
        team_win_pct=standings["wins"] / (standings["wins"] + standings["losses"]),
        team_strength=standings["strength"],
    )
    rivals = teams.groupby(["season", conferences(teams)])
    teams["team_rank"] = rivals["team_win_pct"].rank(ascending=False)

    spells = players["stints"].str.split().explode().str.extract(r"(?P<team>\w+):(?P<games>\d+)")
    spells = spells.dropna().astype({"games": float}).join(players["season"])
    context = spells.join(teams.set_index(["season", "team"])[TEAM_COLUMNS], on=["season", "team"])
    values = context[TEAM_COLUMNS].astype(float)
    weights = values.notna().mul(spells["games"], axis=0).groupby(level=0).sum()
    players = players.join(values.mul(spells["games"], axis=0).groupby(level=0).sum() / weights)
    players["team_games"] = players["team_games"].fillna(_games_so_far(players, spells))
    return players.assign(conference=conferences(players))


def _games_so_far(players: pd.DataFrame, spells: pd.DataFrame) -> pd.Series:
    """Without standings, a team has played as many games as its most regular player."""
    # A traded player can appear in more games than any one team has played.
    games = players["games"].where(~players["stints"].str.contains(" "))
    league = games.groupby(players["season"]).transform("max").fillna(players["games"].max())
    league = league.clip(upper=82)
    own_team = spells.groupby(["season", "team"])["games"].transform("max").groupby(level=0).max()
    return np.maximum(own_team.reindex(players.index).fillna(league), league - SCHEDULE_SPREAD)
