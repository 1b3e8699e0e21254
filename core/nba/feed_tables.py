"""Read the daily feed's two files: regular-season games between NBA teams, and nothing else."""

import io
from collections.abc import Mapping

import pandas as pd

from ..errors import DataUnavailableError
from .logs import STATISTICS, codes

REGULAR_SEASON = 2
BOX_HEADINGS = {
    "game_id": "game_id",
    "season_type": "season_type",
    "game_date": "date",
    "athlete_id": "source_id",
    "athlete_display_name": "player",
    "team_abbreviation": "team",
    "opponent_team_abbreviation": "opponent",
    "team_score": "team_points",
    "opponent_team_score": "opponent_points",
    "field_goals_made": "field_goals",
    "field_goals_attempted": "field_goal_attempts",
    "three_point_field_goals_made": "threes",
    "three_point_field_goals_attempted": "three_attempts",
    "free_throws_made": "free_throws",
    "free_throws_attempted": "free_throw_attempts",
    **{name: name for name in ("minutes", "points", "rebounds", "assists", "steals", "blocks")},
    **{name: name for name in ("turnovers", "fouls", "plus_minus", "offensive_rebounds")},
    **{name: name for name in ("did_not_play", "home_away")},
    "athlete_position_abbreviation": "position",
}
SCHEDULE_HEADINGS = {
    "game_id": "game_id",
    "season_type": "season_type",
    "game_date": "date",
    "home_abbreviation": "team",
    "away_abbreviation": "opponent",
    "home_score": "home_points",
    "away_score": "away_points",
    "status_type_completed": "is_played",
    "neutral_site": "neutral",
    "notes_headline": "notes",
    "status_type_name": "status",
}
OPTIONAL = ("notes", "status", "position")
PAST_CUP_FINALS = ("401607495", "401734908", "401809839")


def _regular_games(content: bytes, headings: Mapping[str, str], season: int) -> pd.DataFrame:
    try:
        rows = pd.read_csv(io.BytesIO(content), usecols=headings.__contains__, dtype="str")
    except ValueError:
        raise DataUnavailableError("The feed's file is not a table.") from None
    rows = rows.rename(columns=headings)
    if missing := [h for h, name in headings.items() if name not in rows and name not in OPTIONAL]:
        raise DataUnavailableError(f"The feed's file lacks the column {missing[0]}.")
    rows = rows.reindex(columns=list(headings.values())).assign(
        game_id=rows["game_id"].str.removesuffix(".0"),
        date=pd.to_datetime(rows["date"].str[:10], format="%Y-%m-%d", errors="coerce"),
        team=codes(rows["team"], season),
        opponent=codes(rows["opponent"], season),
    )
    is_regular = pd.to_numeric(rows["season_type"], errors="coerce") == REGULAR_SEASON
    # All-Star sides are no NBA teams, so their codes are missing.
    rows = rows[is_regular].dropna(subset=["game_id", "date", "team", "opponent"])
    if not rows["date"].between(f"{season - 1}-08-01", f"{season}-10-31").all():
        raise DataUnavailableError("The feed's file holds another season's games.")
    return rows


def _is_true(texts: pd.Series) -> pd.Series:
    return texts.str.lower().isin(["true", "t", "1"])


def read_box_scores(content: bytes, season: int) -> pd.DataFrame:
    """One row for each player who played. The Cup final is still among them."""
    rows = _regular_games(content, BOX_HEADINGS, season)
    numbers = [*STATISTICS, "offensive_rebounds", "team_points", "opponent_points"]
    rows = rows.assign(**{name: pd.to_numeric(rows[name], errors="coerce") for name in numbers})
    rows = rows[~_is_true(rows["did_not_play"])].dropna(subset=["minutes", "points", "player"])
    rows = rows.assign(
        margin=rows["team_points"] - rows["opponent_points"],
        source_id=rows["source_id"].str.removesuffix(".0").fillna(rows["player"]),
        is_home=rows["home_away"].str.lower() == "home",
    )
    # No game ends level, so such a one is postponed or unfinished.
    rows = rows[rows["margin"].abs() > 0].drop_duplicates(["game_id", "source_id"], keep="last")
    if not rows["points"].between(0, 110).all() or not rows["minutes"].between(0, 80).all():
        raise DataUnavailableError("The feed's file has impossible figures.")
    return rows.drop(columns=["season_type", "did_not_play", "home_away"])


def read_schedule(content: bytes, season: int) -> pd.DataFrame:
    """One row a game: `team` is at home. The Cup final is still among them."""
    rows = _regular_games(content, SCHEDULE_HEADINGS, season).drop_duplicates(
        "game_id", keep="last"
    )
    rows = rows[~rows["status"].astype("str").str.contains("POSTPONED|CANCEL", na=False)]
    return rows.assign(
        home_points=pd.to_numeric(rows["home_points"], errors="coerce"),
        away_points=pd.to_numeric(rows["away_points"], errors="coerce"),
        is_played=_is_true(rows["is_played"]),
        neutral=_is_true(rows["neutral"]),
    ).drop(columns=["season_type", "status"])


def cup_finals(box: pd.DataFrame | None, schedule: pd.DataFrame | None) -> set[str]:
    """The feed counts the Cup final as a regular game, and the league does not.

    It is played in December on neutral ground, on a day that the league keeps free for it.
    """
    finals = set(PAST_CUP_FINALS)
    known = [table for table in (schedule, box) if table is not None]
    if not known:
        return finals
    games = pd.concat(known).drop_duplicates("game_id").sort_values("date", ignore_index=True)
    games = games.reindex(columns=["game_id", "date", "team", "opponent", "neutral", "notes"])
    is_named = games["notes"].astype("str").str.contains(r"(?i)championship|\bfinal\b", na=False)
    in_cup_week = (games["date"].dt.month == 12) & games["date"].dt.day.between(5, 20)
    a_day = games.groupby("date")["game_id"].transform("size")
    appearances = pd.concat([games["team"], games["opponent"]]).value_counts()
    has_one_too_many = games[["team", "opponent"]].map(appearances.get).min(axis=1) > 82
    is_alone = (a_day == 1) & (a_day.median() > 2)
    is_neutral = games["neutral"].eq(True)
    # With no schedule to go by, a last day with one game may only be a day half played.
    may_be_neutral = games["neutral"].isna() & (games["date"] < games["date"].max())
    likely = in_cup_week & (
        (is_neutral & (is_alone | has_one_too_many)) | (may_be_neutral & is_alone)
    )
    named = games.loc[is_named & in_cup_week, "game_id"]
    return finals | set(named if len(named) else games.loc[likely, "game_id"].tail(1))
