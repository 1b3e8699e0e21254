"""Every player's season so far, on one day. Nothing here looks past that day."""

import pandas as pd

from .logs import STATISTICS
from .standings import standings_on, team_results

RECENTLY = pd.Timedelta(days=21)


def lines_on(lines: pd.DataFrame, day: pd.Timestamp, season: int) -> pd.DataFrame:
    """Averages a game, with the record of the team that he last played for."""
    so_far = lines[lines["date"] <= day]
    by_player = so_far.groupby("player_id")
    latest = so_far.drop_duplicates("player_id", keep="last").set_index("player_id")
    players = by_player[list(so_far.filter(STATISTICS))].mean().astype(float)
    players = players.join(latest[["player", "team"]]).assign(games=by_player.size())
    players = players.join(standings_on(so_far, day, season), on="team")

    recent = so_far[so_far["date"] > day - RECENTLY]
    his_games = recent["player_id"].value_counts().reindex(players.index, fill_value=0)
    team_games = players["team"].map(team_results(recent)["team"].value_counts())
    recent_share = (his_games / team_games).fillna(1).clip(0, 1)
    return players.assign(season=season, recent_share=recent_share).reset_index()
