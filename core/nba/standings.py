"""Teams' records and places, and how far a season has got.

`results` have a row for each team in each game, or one for each of its players: the `game_id`,
the `date`, the `team`, and the `margin` by which it won or lost.
"""

import pandas as pd

from .teams import conferences

STANDING = ["team_games", "team_win_pct", "team_strength", "team_rank"]


def team_results(results: pd.DataFrame) -> pd.DataFrame:
    return results.drop_duplicates(["game_id", "team"])


def records(results: pd.DataFrame) -> pd.DataFrame:
    """By team: its wins, its losses, and its average margin as its `strength`."""
    games = team_results(results)
    games = games.assign(wins=games["margin"] > 0, losses=games["margin"] < 0)
    return games.groupby("team").agg(
        wins=("wins", "sum"), losses=("losses", "sum"), strength=("margin", "mean")
    )


def standings(teams: pd.DataFrame) -> pd.DataFrame:
    """Adds STANDING and the conference to rows of season, team, wins, losses and strength."""
    games = teams["wins"] + teams["losses"]
    teams = teams.assign(
        team_games=games,
        team_win_pct=teams["wins"] / games,
        team_strength=teams["strength"],
        conference=conferences(teams),
    )
    rivals = teams.groupby(["season", "conference"])
    return teams.assign(team_rank=rivals["team_win_pct"].rank(ascending=False))


def standings_on(results: pd.DataFrame, day: pd.Timestamp, season: int) -> pd.DataFrame:
    """By team, after that day's games."""
    so_far = records(results[results["date"] <= day]).reset_index().assign(season=season)
    return standings(so_far).set_index("team")[[*STANDING, "conference"]]


def games_by_day(results: pd.DataFrame) -> pd.Series:
    """How many games the average team has played by the end of each day with a game."""
    games = team_results(results)
    return games.groupby("date").size().cumsum() / games["team"].nunique()


def day_after(played: pd.Series, games: float) -> pd.Timestamp:
    """From `games_by_day`: the first day on which so many had been played, or else the last."""
    return played.index[min(played.searchsorted(games), len(played) - 1)]
