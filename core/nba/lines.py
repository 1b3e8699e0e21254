"""Every player's season so far, on one day. Nothing here looks past that day."""

import numpy as np
import pandas as pd

from ..allstars.building.ranks import add_ranks
from ..allstars.building.team_context import conferences
from .logs import STATISTICS, game_score

RECENT_DAYS = 21


def _team_games(lines: pd.DataFrame) -> pd.DataFrame:
    return lines.drop_duplicates(["game_id", "team"])


def games_by_day(lines: pd.DataFrame) -> pd.Series:
    """How many games the average team has played by the end of each day with a game."""
    games = _team_games(lines)
    return games.groupby("date").size().cumsum() / games["team"].nunique()


def day_after(lines: pd.DataFrame, games: float) -> pd.Timestamp:
    """The first day by whose end the average team has played so many games, or the last day."""
    played = games_by_day(lines)
    return played.index[min(played.searchsorted(games), len(played) - 1)]


def standings_on(lines: pd.DataFrame, day: pd.Timestamp, season: int) -> pd.DataFrame:
    games = _team_games(lines[lines["date"] <= day])
    games = games.assign(won=games["margin"] > 0, is_recent=_is_recent(games, day))
    teams = games.groupby("team", as_index=False).agg(
        team_games=("won", "size"),
        team_win_pct=("won", "mean"),
        team_strength=("margin", "mean"),
        team_recent_games=("is_recent", "sum"),
    )
    teams["conference"] = conferences(teams.assign(season=season))
    teams["team_rank"] = teams.groupby("conference")["team_win_pct"].rank(ascending=False)
    return teams.set_index("team")


def _is_recent(rows: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    return rows["date"] > day - pd.Timedelta(days=RECENT_DAYS)


def lines_on(lines: pd.DataFrame, day: pd.Timestamp, season: int) -> pd.DataFrame:
    """Averages a game, with the record of the team that he last played for."""
    so_far = lines[lines["date"] <= day]
    by_player = so_far.assign(is_recent=_is_recent(so_far, day)).groupby("player_id")
    players = by_player[list(STATISTICS)].mean().astype(float)
    players = players.join(
        so_far.drop_duplicates("player_id", keep="last").set_index("player_id")[["player", "team"]]
    )
    players = players.assign(games=by_player.size(), recent_games=by_player["is_recent"].sum())
    players = players.join(standings_on(so_far, day, season), on="team").reset_index()
    recent_share = players["recent_games"] / players["team_recent_games"].replace(0, np.nan)
    return players.assign(
        season=season, position="", recent_share=recent_share.fillna(1).clip(0, 1)
    )


def with_ranks(players: pd.DataFrame, by: str = "season") -> pd.DataFrame:
    """Each player's place in the league, among the rows of one day, which share a value of `by`.

    Game score stands in for the efficiency rating.
    """
    ranked = add_ranks(players.assign(efficiency=game_score(players), season=players[by]))
    return ranked.assign(season=players["season"])
