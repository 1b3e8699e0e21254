"""The real figures behind the models' features, as a fan would read them."""

import numpy as np
import pandas as pd

from ...formats import ordinal
from ..building.ranks import RANKS, REGULAR_SHARE
from ..building.reputation import UNDRAFTED_PICK
from ..features import FEATURE_NAMES, GROUPS

# Related features move together, so credit goes to themes. A theme's plainest figure comes first.
THEMES = {
    "Scoring": (
        *(name for name in GROUPS["Scoring"] if not name.endswith("_pct")),
        *("usage", "points_conference_rank", "points_team_rank"),
    ),
    "Shooting accuracy": ("true_shooting", *(n for n in GROUPS["Scoring"] if n.endswith("_pct"))),
    "Rebounding": ("rebounds", "offensive_rebounds", "defensive_rebounds", "rebound_rate"),
    "Playmaking": ("assists", "turnovers", "assist_rate"),
    "Defence": ("blocks", "steals", "defensive_impact", "fouls"),
    "Overall value": (
        *("production", "plus_minus", "efficiency", "game_score", "impact", "win_shares_pace"),
        *("win_shares_48", "offensive_plus_minus", "vorp_pace"),
        *(name for name in RANKS if not name.startswith("points")),
    ),
    "Playing time": ("games_share", "games", "minutes", "recent_share", "starts", "starts_share"),
    "Team": ("team_win_pct", "win_pct_playing", "team_rank", "team_strength", "team"),
    "Reputation": (
        *("earlier_selections", "selected_last_time", "last_all_nba", "last_points"),
        *("last_mvp_share", "career_mvp_share", "last_production", "last_win_shares_pace"),
        "draft_pick",
    ),
    "Age and position": ("age", "position", "season", "league_pace"),
}
THEME_OF = {figure: theme for theme, figures in THEMES.items() for figure in figures}
FIGURE_NAMES = FEATURE_NAMES | {
    "production": "All-round production",
    "game_score": "Game score",
    "recent_share": "Share of games played lately",
    "last_points": "Points last season",
    "last_production": "All-round production last season",
}
# Faded counts are no figure that anyone knows, so they are shown as what they count.
STANDS_FOR = {"recent_selections": "earlier_selections", "recent_all_nba": "last_all_nba"}
SHARES = ("true_shooting", "win_pct_playing", "games_share", "starts_share", "recent_share")
WHOLE_NUMBERS = ("games", "starts", "age", "season")
DIGITS = {"win_shares_48": 3, "defensive_impact": 4, "career_mvp_share": 2}
ALL_NBA_TEAMS = {3: "First team", 2: "Second team", 1: "Third team", 0: "None"}
# Those for which a place in the league is worth giving.
RANKED = (
    *("points", "rebounds", "assists", "steals", "blocks", "minutes", "true_shooting"),
    *("production", "plus_minus", "efficiency", "game_score", "impact"),
)


def figure_of(feature: str) -> str:
    """A z-score is shown as the figure that it was made from."""
    return STANDS_FOR.get(feature, feature.removesuffix("_z"))


def theme_of(feature: str) -> str:
    """A feature that a user has added is a theme of its own."""
    return THEME_OF.get(figure_of(feature), feature)


def figure_text(figure: str, value: float | str) -> str:
    """`value` is as `readable` gives it."""
    if isinstance(value, str) or np.isnan(value):
        return value if isinstance(value, str) and value else "Unknown"
    if figure == "last_all_nba":
        return ALL_NBA_TEAMS[round(value)]
    if figure == "earlier_selections":
        return {0: "never", 1: "once", 2: "twice"}.get(round(value), f"{value:.0f} times")
    if figure == "selected_last_time":
        return "Yes" if value else "No"
    if figure == "draft_pick" and value >= UNDRAFTED_PICK:
        return "Undrafted, or very late"
    if figure == "draft_pick" or figure.endswith("_rank"):
        return ordinal(int(value))
    if figure.endswith("_pct") or figure in (*SHARES, "last_mvp_share"):
        return f"{value:.0%}"
    return f"{value:.{0 if figure in WHOLE_NUMBERS else DIGITS.get(figure, 1)}f}"


def league_places(players: pd.DataFrame) -> pd.DataFrame:
    """Among those who have played regularly. The others have no place."""
    regulars = players[players["games_share"] >= REGULAR_SHARE].filter(RANKED)
    return regulars.rank(method="min", ascending=False).reindex(players.index)
