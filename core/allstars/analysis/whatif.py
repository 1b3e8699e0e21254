"""Change a player's season and keep the rest of his line consistent; find seasons like his."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

from ..building.ranks import PRODUCTION_WEIGHTS, RANKS, add_ranks
from ..building.statistics import ADVANCED, CUMULATIVE
from ..features import direction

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
    "win_pct_playing": (),
}
BOX_SCORE = ["points", "rebounds", "assists", "steals", "blocks"]
# No formula gives these from a box score, so they move as they do across that season's players.
ESTIMATED_FROM = {
    **{name: BOX_SCORE for name in (*ADVANCED, "impact") if name != "true_shooting"},
    "team_strength": ["team_win_pct"],
    "team_rank": ["team_win_pct"],
}
# What `add_rates` works out from a statistic.
RATES = {
    **dict.fromkeys(PRODUCTION_WEIGHTS, "production"),
    "games": "games_share",
    "win_shares": "win_shares_pace",
    "vorp": "vorp_pace",
}
LIKENESS = ["points_z", "rebounds_z", "assists_z", "games_share", "team_rank", "age"]
LIKENESS_SCALE = np.array([0.4, 0.8, 0.8, 0.15, 4, 5])


def moved_by(statistic: str) -> set[str]:
    """Every column that an edit to this statistic can change."""
    moved = {statistic, *PARTS[statistic]}
    moved |= {name for name, drivers in ESTIMATED_FROM.items() if statistic in drivers}
    moved |= {RATES[name] for name in moved if name in RATES}
    ranks = {rank for rank, (ranked, _) in RANKS.items() if ranked in moved}
    return moved | ranks | {f"{name}_z" for name in moved}


def editable(line: pd.Series, features: Collection[str]) -> list[str]:
    """The statistics that he has a figure for, and that reach a model with these features."""
    return [name for name in PARTS if pd.notna(line.get(name)) and moved_by(name) & set(features)]


def edit_season(season_rows: pd.DataFrame, index: int, edits: Mapping[str, float]) -> pd.DataFrame:
    """The season with one line changed, and his standing in the real league worked out again.

    Raising a statistic moves every figure that follows from it the good way, or not at all.
    """
    rows = season_rows.astype({"games": float})
    before = rows.loc[index].copy()
    after = before.copy()
    peers = rows[rows["games_share"] >= 0.5].nlargest(200, "points")
    for name, value in edits.items():
        after[name] = value
    for name, drivers in ESTIMATED_FROM.items():
        if name in rows and set(drivers) & set(edits):
            attendance = before["games_share"] if name in CUMULATIVE else 1
            change = (after[drivers] - before[drivers]).astype(float).fillna(0)
            after[name] += _slopes(peers, name, drivers) @ change * attendance
    for name, value in edits.items():
        parts = [part for part in PARTS[name] if part in rows]
        if before[name]:
            # A total below zero is left alone, or playing more would count against him.
            after[parts] = [
                total * value / before[name] if total > 0 else total for total in after[parts]
            ]
        elif parts:
            # From nothing there are no proportions to keep, so his peers' are borrowed.
            after[parts] += peers[parts].mean() * value / peers[name].mean()
    after["team_rank"] = np.clip(after["team_rank"], 1, max(15, before["team_rank"]))
    changed = [name for name in rows.select_dtypes(float) if after[name] != before[name]]
    rows.loc[index, changed] = after[changed].astype(float)

    # Only what the edits can reach is taken, so that rounding never nudges anything else.
    moved = [column for column in rows if any(column in moved_by(name) for name in edits)]
    edited = season_rows.astype({"games": float})
    edited.loc[index, moved] = add_ranks(rows, yardstick=season_rows).loc[index, moved]
    return edited


def _slopes(peers: pd.DataFrame, name: str, drivers: list[str]) -> np.ndarray:
    """How a figure moves with each driver. Shot blockers pass less, but a block costs no assist."""
    known, sign = peers.dropna(subset=[name, *drivers]), direction(name)
    if known.empty:
        return np.zeros(len(drivers))
    fitted = LinearRegression(positive=True).fit(known[drivers], sign * known[name])
    return np.asarray(sign * fitted.coef_)


def similar_seasons(players: pd.DataFrame, line: pd.Series, count: int = 10) -> pd.DataFrame:
    """Other players' earlier seasons, closest first."""
    earlier = players[
        (players["season"] < line["season"])
        & (players["player_id"] != line["player_id"])
        & players["all_star"].notna()
    ]
    gaps = (earlier[LIKENESS] - line[LIKENESS].astype(float)) / LIKENESS_SCALE
    return earlier.loc[(gaps**2).mean(axis=1).nsmallest(count).index]
