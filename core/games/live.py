"""The season in progress as rows of the games table. Games still to come have no winner."""

from datetime import date

import pandas as pd

from ..sources.cache import Dataset
from .features import BOX_SCORE


def feed_games(feed: Dataset, season: int, history: pd.DataFrame) -> pd.DataFrame:
    """Either of the feed's files may be ahead of the other, or absent."""
    fixtures = []
    if "schedule" in feed.tables:
        listed = feed["schedule"]
        has_score = listed["is_played"] & (listed["home_points"] != listed["away_points"])
        scores = {name: listed[name].where(has_score) for name in ("home_points", "away_points")}
        fixtures.append(listed.assign(**scores))
    if "box" in feed.tables:
        box = feed["box"]
        hosts = box[box["is_home"]].drop_duplicates("game_id")
        scores = {"home_points": hosts["team_points"], "away_points": hosts["opponent_points"]}
        fixtures.append(hosts.assign(**scores))
    columns = ["game_id", "date", "team", "opponent", "neutral", "home_points", "away_points"]
    # The box scores have the last word, on whatever they say.
    games = pd.concat(fixtures).reindex(columns=columns).groupby("game_id").last().reset_index()
    games = games.rename(columns={"team": "home", "opponent": "away"})
    ids = history.groupby("home")["home_team"].last()
    for side in ("home", "away"):
        games[f"{side}_team"] = games[side].map(ids)
        if "box" in feed.tables:
            games = games.join(_team_totals(box).add_prefix(f"{side}_"), on=["game_id", side])
    margin = games["home_points"] - games["away_points"]
    return games.assign(
        season=season,
        date=games["date"].astype(history["date"].dtype),
        neutral=games["neutral"].eq(True),
        home_won=(margin > 0).astype(float).where(margin.notna()),
    ).sort_values(["date", "game_id"], ignore_index=True)


def _team_totals(box: pd.DataFrame) -> pd.DataFrame:
    box = box.assign(defensive_rebounds=box["rebounds"] - box["offensive_rebounds"])
    return box.groupby(["game_id", "team"])[[name for name in BOX_SCORE if name != "points"]].sum()


def coming(games: pd.DataFrame, today: date) -> pd.DataFrame:
    return games[games["home_won"].isna() & (games["date"] >= pd.Timestamp(today))]
