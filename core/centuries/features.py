"""Snapshots of a knock, and what was known at each."""

import numpy as np
import pandas as pd

from ..sources.cache import Dataset

CENTURY = 100
ARTICLE_FEATURES = {
    "runs": "Batter's runs",
    "balls_faced": "Balls faced",
    "team_runs": "Team's runs",
    "wickets": "Wickets down",
    "balls_left": "Balls remaining",
    "is_chasing": "Chasing",
    "partnership": "Partnership",
    "partner_runs": "Partner's runs",
    "average_against": "Average against this opponent",
    "economy_against": "Their economy against this team",
    "runs_a_wicket_against": "Their runs a wicket against this team",
}
# These bend: the hundredth ball remaining matters less than the tenth.
CURVED_FEATURES = ["to_go", "room", "chase_room"]
STRAIGHT_FEATURES = [
    *("is_chasing", "wickets", "strike_rate", "run_rate", "boundary_share"),
    *("career_average", "career_strike_rate", "conversion", "recent_form"),
    *("era_run_rate", "bowling_form"),
]
# More runs left in a chase than this, for each that the batter needs, is no constraint.
AMPLE_CHASE = 5


def derive(rows: pd.DataFrame) -> pd.DataFrame:
    """Add the figures that follow from a state and its knock."""
    needed = (CENTURY - rows["runs"]).clip(lower=1)
    balls_left = (rows["innings_balls"] - rows["balls_bowled"]).clip(lower=0)
    runs_to_win = rows["target"] - rows["team_runs"]
    return rows.assign(
        balls_left=balls_left,
        is_chasing=rows["target"].notna().astype(int),
        has_balls=6 * balls_left >= needed,
        # The winning hit may be a six with one run wanted.
        has_runs=~(runs_to_win + 5 < needed) & ~(runs_to_win <= 0),
        to_go=needed,
        room=np.log((balls_left + 1) / needed).clip(-1.5, 3),
        chase_room=np.log((runs_to_win.clip(lower=0) + 5) / needed)
        .fillna(np.inf)
        .clip(-0.5, np.log(AMPLE_CHASE)),
        strike_rate=100 * (rows["runs"] + 8) / (rows["balls_faced"] + 10),
        run_rate=6 * (rows["team_runs"] + 25) / (rows["balls_bowled"] + 30),
        boundary_share=(rows["boundary_runs"] + 4) / (rows["runs"] + 10),
    )


def with_knocks(states: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    rows = derive(states.astype(np.int32).join(dataset["knocks"], on="knock"))
    return rows.sort_values(["date", "match_id"], kind="stable")


def snapshots(dataset: Dataset, milestone: int) -> pd.DataFrame:
    """The ball on which each batter first reached the milestone, unless he was out on it."""
    states = dataset["states"]
    reached = states[states["runs"] >= milestone].drop_duplicates("knock")
    return with_knocks(reached[reached["is_out"] == 0], dataset)
