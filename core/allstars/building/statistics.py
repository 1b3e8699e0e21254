"""The statistics of a player's line, and the arithmetic that ties them together."""

import numpy as np
import pandas as pd

# Column: (Basketball-Reference's heading, Kaggle's, the most one player could average).
COUNTING = {
    "minutes": ("MP", "mp", 70),
    "field_goals": ("FG", "fg", 40),
    "field_goal_attempts": ("FGA", "fga", 65),
    "threes": ("3P", "x3p", 20),
    "three_attempts": ("3PA", "x3pa", 35),
    "twos": ("2P", "x2p", 40),
    "two_attempts": ("2PA", "x2pa", 65),
    "free_throws": ("FT", "ft", 40),
    "free_throw_attempts": ("FTA", "fta", 45),
    "offensive_rebounds": ("ORB", "orb", 25),
    "defensive_rebounds": ("DRB", "drb", 35),
    "rebounds": ("TRB", "trb", 45),
    "assists": ("AST", "ast", 30),
    "steals": ("STL", "stl", 12),
    "blocks": ("BLK", "blk", 17),
    "turnovers": ("TOV", "tov", 15),
    "fouls": ("PF", "pf", 7),
    "points": ("PTS", "pts", 100),
}
# Column: (Basketball-Reference's heading, made, attempted).
SHOOTING = {
    "field_goal_pct": ("FG%", "field_goals", "field_goal_attempts"),
    "three_pct": ("3P%", "threes", "three_attempts"),
    "two_pct": ("2P%", "twos", "two_attempts"),
    "effective_pct": ("eFG%", "field_goals", "field_goal_attempts"),
    "free_throw_pct": ("FT%", "free_throws", "free_throw_attempts"),
}
# Column: (Basketball-Reference's heading, Kaggle's).
ADVANCED = {
    "efficiency": ("PER", "per"),
    "true_shooting": ("TS%", "ts_percent"),
    "usage": ("USG%", "usg_percent"),
    "assist_rate": ("AST%", "ast_percent"),
    "rebound_rate": ("TRB%", "trb_percent"),
    "offensive_win_shares": ("OWS", "ows"),
    "defensive_win_shares": ("DWS", "dws"),
    "win_shares": ("WS", "ws"),
    "win_shares_48": ("WS/48", "ws_48"),
    "offensive_plus_minus": ("OBPM", "obpm"),
    "plus_minus": ("BPM", "bpm"),
    "vorp": ("VORP", "vorp"),
}
CUMULATIVE = ["offensive_win_shares", "defensive_win_shares", "win_shares", "vorp"]
# Each is a whole and its two parts.
SUMS = (
    ("field_goals", "twos", "threes"),
    ("field_goal_attempts", "two_attempts", "three_attempts"),
    ("rebounds", "offensive_rebounds", "defensive_rebounds"),
)
# In place of the team, on the row that adds up a traded player's season.
COMBINED_TEAM = r"TOT|\dTM"


def completed(averages: pd.DataFrame) -> pd.DataFrame:
    """Add what follows from the rest, such as twos from field goals and threes, and round."""
    box = dict(averages.items())
    for share, (_, made, attempted) in SHOOTING.items():
        if made not in box and share in box and attempted in box and share != "effective_pct":
            box[made] = box[share].fillna(0) * box[attempted]
    for whole, part, rest in SUMS:
        if whole not in box and part in box and rest in box:
            box[whole] = box[part] + box[rest]
        elif part not in box and whole in box and rest in box:
            box[part] = (box[whole] - box[rest]).clip(lower=0)
    for share, (_, made, attempted) in SHOOTING.items():
        is_effective = share == "effective_pct"
        needed = {made, attempted, "threes"} if is_effective else {made, attempted}
        if share not in box and needed <= set(box):
            hits = box[made] + 0.5 * box["threes"] if is_effective else box[made]
            tries = box[attempted].where(box[attempted] > 0)
            box[share] = (hits / tries).clip(upper=1.5 if is_effective else 1).round(3)
    # Rounded as the site rounds, so that totals and per-game tables agree.
    counts = {name: np.floor(box[name] * 10 + 0.5 + 1e-9) / 10 for name in COUNTING if name in box}
    return pd.DataFrame(counts | {name: box[name] for name in SHOOTING if name in box})
