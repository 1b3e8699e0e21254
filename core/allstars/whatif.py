"""Change a player's season and keep the rest of his line consistent; find seasons like his."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from .columns import ADVANCED, CUMULATIVE
from .standing import add_standing

# A statistic that can be edited: those that rise and fall in proportion to it.
PARTS = {
    "points": (
        *("field_goals", "field_goal_attempts", "threes", "three_attempts"),
        *("twos", "two_attempts", "free_throws", "free_throw_attempts"),
    ),
    "rebounds": ("offensive_rebounds", "defensive_rebounds"),
    "assists": (),
    "steals": (),
    "blocks": (),
    "games": ("starts", *CUMULATIVE),
    "team_win_pct": (),
}
BOX_SCORE = ["points", "rebounds", "assists", "steals", "blocks"]
# No formula gives these from a box score, so they move as they do across that season's players.
ESTIMATED_FROM = {
    **{name: BOX_SCORE for name in (*ADVANCED, "impact") if name != "true_shooting"},
    "team_strength": ["team_win_pct"],
    "team_rank": ["team_win_pct"],
}
LIKENESS = ["points_z", "rebounds_z", "assists_z", "games_share", "team_rank", "age"]
LIKENESS_SCALE = np.array([0.4, 0.8, 0.8, 0.15, 4, 5])


def edit_season(season_rows: pd.DataFrame, index: int, edits: Mapping[str, float]) -> pd.DataFrame:
    """The whole season with one line changed, and everyone's standing worked out again."""
    rows = season_rows.astype({"games": float})
    before = rows.loc[index].copy()
    after = before.copy()
    peers = rows[rows["games_share"] >= 0.5].nlargest(200, "points")
    for name, value in edits.items():
        after[name] = value
    for name, drivers in ESTIMATED_FROM.items():
        if name in rows and set(drivers) & set(edits):
            known = peers.dropna(subset=[name, *drivers])
            slopes = LinearRegression().fit(known[drivers], known[name]).coef_
            attendance = before["games_share"] if name in CUMULATIVE else 1
            after[name] += slopes @ (after[drivers] - before[drivers]) * attendance
    for name, value in edits.items():
        parts = [part for part in PARTS[name] if part in rows]
        if before[name]:
            after[parts] *= value / before[name]
        elif parts:
            # From nothing there are no proportions to keep, so his peers' are borrowed.
            after[parts] = peers[parts].mean() * value / peers[name].mean()
    after["team_rank"] = np.clip(after["team_rank"], 1, 15)
    changed = [name for name in rows.select_dtypes(float) if after[name] != before[name]]
    rows.loc[index, changed] = after[changed].astype(float)
    return add_standing(rows)


def similar_seasons(players: pd.DataFrame, line: pd.Series, count: int = 10) -> pd.DataFrame:
    """Other players' earlier seasons, closest first."""
    earlier = players[
        (players["season"] < line["season"])
        & (players["player_id"] != line["player_id"])
        & players["all_star"].notna()
    ]
    gaps = (earlier[LIKENESS] - line[LIKENESS].astype(float)) / LIKENESS_SCALE
    return earlier.loc[(gaps**2).mean(axis=1).nsmallest(count).index]
