"""Every feature that a user can toggle, with its name on screen and its group."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from .building.ranks import RANKS

PAPER_GROUPS = {
    "Profile": {"position": "Position", "season": "Season", "age": "Age", "team": "Team"},
    "Playing time": {"games": "Games", "starts": "Starts", "minutes": "Minutes"},
    "Scoring": {
        "points": "Points",
        "field_goals": "Field goals",
        "field_goal_attempts": "Field goal attempts",
        "field_goal_pct": "Field goal %",
        "threes": "Threes",
        "three_attempts": "Three-point attempts",
        "three_pct": "Three-point %",
        "twos": "Twos",
        "two_attempts": "Two-point attempts",
        "two_pct": "Two-point %",
        "effective_pct": "Effective field goal %",
        "free_throws": "Free throws",
        "free_throw_attempts": "Free throw attempts",
        "free_throw_pct": "Free throw %",
    },
    "All-round play": {
        "offensive_rebounds": "Offensive rebounds",
        "defensive_rebounds": "Defensive rebounds",
        "rebounds": "Rebounds",
        "assists": "Assists",
        "steals": "Steals",
        "blocks": "Blocks",
        "turnovers": "Turnovers",
        "fouls": "Fouls",
    },
}
ADDED_GROUPS = {
    "Team record": {
        "team_win_pct": "Team's winning share",
        "team_strength": "Team's strength (SRS)",
        "team_rank": "Team's place in its conference",
        "win_pct_playing": "Winning share when he plays",
    },
    "Advanced statistics": {
        "efficiency": "Player efficiency rating",
        "true_shooting": "True shooting %",
        "usage": "Usage rate",
        "assist_rate": "Assist rate",
        "rebound_rate": "Rebound rate",
        "win_shares_pace": "Win shares per 82 team games",
        "win_shares_48": "Win shares per 48 minutes",
        "offensive_plus_minus": "Offensive box plus/minus",
        "plus_minus": "Box plus/minus",
        "vorp_pace": "Value over replacement per 82 team games",
        "impact": "Player impact estimate",
        "defensive_impact": "Defensive win shares a minute",
        "league_pace": "League pace last season",
    },
    "Reputation": {
        "earlier_selections": "Earlier selections",
        "selected_last_time": "All-Star last time",
        "recent_selections": "Recent selections",
        "last_all_nba": "All-NBA last season",
        "recent_all_nba": "Recent All-NBA teams",
        "last_mvp_share": "MVP votes last season",
        "career_mvp_share": "Earlier MVP votes",
        "draft_pick": "Draft pick",
        "last_points_z": "Points last season, against the league",
        "last_production_z": "Production last season, against the league",
        "last_win_shares_pace": "Win shares last season",
    },
    "Standing in the season": {
        "games_share": "Share of games played",
        "starts_share": "Share of his games started",
        "points_z": "Points against the league",
        "rebounds_z": "Rebounds against the league",
        "assists_z": "Assists against the league",
        "minutes_z": "Minutes against the league",
        "production_z": "Production against the league",
        "efficiency_z": "Efficiency against the league",
        "win_shares_pace_z": "Win shares against the league",
        "vorp_pace_z": "Value over replacement against the league",
        "impact_z": "Impact against the league",
        "points_conference_rank": "Points rank in conference",
        "production_conference_rank": "Production rank in conference",
        "win_shares_conference_rank": "Win shares rank in conference",
        "impact_conference_rank": "Impact rank in conference",
        "production_position_rank": "Production rank at position",
        "points_team_rank": "Points rank on team",
        "production_team_rank": "Production rank on team",
    },
}
GROUPS = PAPER_GROUPS | ADDED_GROUPS
FEATURE_NAMES = {key: name for group in GROUPS.values() for key, name in group.items()}
PAPER_FEATURES = tuple(key for group in PAPER_GROUPS.values() for key in group)
CATEGORIES = ("position", "team")
ONLY_IN_JANUARY = (
    *("win_pct_playing", "impact", "defensive_impact", "league_pace"),
    *("impact_z", "impact_conference_rank"),
)
IN_JANUARY = (
    *ONLY_IN_JANUARY,
    *GROUPS["Profile"],
    *GROUPS["Reputation"],
    *("games", "points", "threes", "rebounds", "assists", "steals", "blocks", "turnovers"),
    *("team_rank", "true_shooting", "usage", "games_share"),
    *("points_z", "rebounds_z", "assists_z", "production_z", "production_position_rank"),
    *("points_conference_rank", "production_conference_rank"),
    *("points_team_rank", "production_team_rank"),
)
LOWER_IS_BETTER = ("team_rank", "draft_pick", *RANKS)
# More of these is not plainly better, so the data decides.
NEITHER_WAY = (*GROUPS["Profile"], "turnovers", "fouls", "league_pace")
# Figures that are no feature to be toggled. More of each is better.
UNLISTED = ("production", "game_score", "recent_share", "last_points", "last_production")


def direction(feature: str) -> int:
    """1 if more is better, -1 if less is, and 0 if that is not known."""
    if feature in NEITHER_WAY or feature not in (*FEATURE_NAMES, *UNLISTED):
        return 0
    return -1 if feature in LOWER_IS_BETTER else 1


def readable(rows: pd.DataFrame) -> pd.DataFrame:
    """The real figures, where models are given their logarithms or square roots."""
    logarithms = rows.filter([*RANKS, "draft_pick"])
    roots = rows.filter(["last_mvp_share", "career_mvp_share"])
    return rows.assign(**np.exp(logarithms).round(), **roots**2)


def offered_features(data: str) -> tuple[str, ...]:
    if data == "january":
        return tuple(name for name in FEATURE_NAMES if name in IN_JANUARY)
    return tuple(name for name in FEATURE_NAMES if name not in ONLY_IN_JANUARY)


def preset_features(preset: str, data: str) -> tuple[str, ...]:
    """The best preset describes a team by its record, not by its name."""
    offered = offered_features(data)
    if preset == "paper":
        return tuple(name for name in offered if name in PAPER_FEATURES)
    return tuple(name for name in offered if name != "team")


def encoder(features: Sequence[str]) -> ColumnTransformer:
    """Player rows to a matrix. An unknown figure takes the training side's median."""
    numeric = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    return ColumnTransformer(
        [
            ("numbers", numeric, [name for name in features if name not in CATEGORIES]),
            ("categories", one_hot, [name for name in features if name in CATEGORIES]),
        ]
    )


def features_by_column(fitted: ColumnTransformer) -> list[str]:
    """The feature behind each column of the encoded matrix."""
    names = [name.split("__", 1) for name in fitted.get_feature_names_out()]
    return [name if kind == "numbers" else name.split("_")[0] for kind, name in names]
