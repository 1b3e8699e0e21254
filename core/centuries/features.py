"""Snapshots of a knock, and what was known at each."""

import numpy as np
import pandas as pd

from ..sources.cache import Dataset
from .building.scoring import FULL_INNINGS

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
    "runs_a_wicket_against": "Runs that they allow this team for each wicket",
}
# More runs left in a chase than this, for each that the batter needs, is no constraint.
AMPLE_CHASE = 20
BLOCK_ROWS = 15_000
TRAINING_MILESTONES = (10, 30, 50, 70, 90)


def derive(rows: pd.DataFrame) -> pd.DataFrame:
    """Add the figures that follow from a state and its knock."""
    needed = (CENTURY - rows["runs"]).clip(lower=1)
    balls_left = (rows["innings_balls"] - rows["balls_bowled"]).clip(lower=0)
    runs_to_win = rows["target"] - rows["team_runs"]
    # The winning hit may be a six with one run wanted.
    has_runs = ~(runs_to_win + 5 < needed) & ~(runs_to_win <= 0)
    # Runs a ball, leaning on his career until he has faced a few overs.
    pace = (rows["runs"] + 0.4 * rows["career_strike_rate"].fillna(80)) / (rows["balls_faced"] + 40)
    wickets_in_hand = (10 - rows["wickets"]).clip(lower=1)
    is_over = (rows["is_out"] == 1) | (rows["wickets"] >= 10) | (balls_left == 0)
    room = np.log((balls_left + 1) / needed)
    # He faces about half of the balls, and the next one only if he is on strike.
    his_balls = (balls_left - 1).clip(lower=0) / 2 + rows.get("on_strike", 0.5)
    chase_room = np.log(
        ((runs_to_win.clip(lower=0) + 5) / needed).fillna(AMPLE_CHASE).clip(upper=AMPLE_CHASE)
    )
    return rows.assign(
        balls_left=balls_left,
        is_chasing=rows["target"].notna().astype(int),
        has_balls=6 * balls_left >= needed,
        has_runs=has_runs,
        # Too few balls settle nothing while any remain, because a no-ball is bowled again.
        is_settled=(rows["runs"] >= CENTURY) | is_over | ~has_runs,
        run_rate=6 * (rows["team_runs"] + 25) / (rows["balls_bowled"] + 30),
        # For the study's models.
        to_go=needed,
        capped_room=room.clip(-1.5, 3),
        capped_chase_room=chase_room.clip(-0.5, np.log(5)),
        knock_strike_rate=100 * (rows["runs"] + 8) / (rows["balls_faced"] + 10),
        boundary_share=(rows["boundary_runs"] + 4) / (rows["runs"] + 10),
        # For the live model. Each grows with the batter's runs, or does not depend on them.
        closeness=-np.log(needed),
        his_balls=his_balls,
        room=np.log((his_balls + 0.1) / needed),
        room_at_pace=np.log((his_balls + 0.1) * pace / needed),
        usual_reach=np.log(rows["career_average"] / needed),
        chase_room=chase_room,
        wickets_in_hand=wickets_in_hand,
        # Squared, because each further partner is also a better batter.
        support=np.log(wickets_in_hand**2 / needed),
        strike_rate=100 * pace,
        boundary_rate=(rows["boundary_runs"] + 4) / (rows["balls_faced"] + 10),
    )


def with_strike(states: pd.DataFrame) -> pd.DataFrame:
    """Adds what he `scored` off each ball, and whether he is `on_strike` for the next one."""
    scored = states["runs"] - states.groupby("knock")["runs"].shift(fill_value=0)
    return states.assign(
        scored=scored, on_strike=(scored % 2 == 0) != (states["balls_bowled"] % 6 == 0)
    )


def with_knocks(
    states: pd.DataFrame, dataset: Dataset, only: list[str] | None = None
) -> pd.DataFrame:
    """An innings is left out if we cannot tell what its batters knew of its length or its target.

    With `only`, many rows are worked out in blocks, and just those columns are kept.
    """
    knocks = dataset["knocks"]
    # Sorted and filtered while the table is still narrow, which saves two large copies.
    keys = states[["knock"]].join(knocks[["date", "match_id", "is_unclear"]], on="knock")
    order = keys[~keys["is_unclear"]].sort_values(["date", "match_id"], kind="stable").index

    def work_out(block: np.ndarray) -> pd.DataFrame:
        rows = derive(states.loc[block].astype(np.int32).join(knocks, on="knock"))
        return rows[only].copy() if only else rows

    return pd.concat(map(work_out, np.array_split(order, 1 + len(order) // BLOCK_ROWS)))


def _first_reaching(states: pd.DataFrame, runs: int) -> pd.DataFrame:
    return states.loc[states.loc[states["runs"] >= runs, "knock"].drop_duplicates().index]


def snapshots(dataset: Dataset, milestone: int) -> pd.DataFrame:
    """The ball on which each batter first reached the milestone, unless he was out on it."""
    reached = _first_reaching(dataset["states"], milestone)
    return with_knocks(reached[reached["is_out"] == 0], dataset)


def moments(dataset: Dataset, only: list[str] | None = None) -> pd.DataFrame:
    """Some milestones and a sample of balls at every score, while a hundred was still open.

    Rare situations are sampled more closely. The choice looks only at the ball itself, never at
    how the knock ended, so the share of hundreds in any situation stays true.
    """
    states = with_strike(dataset["states"])
    runs, is_tail = states["runs"], states["wickets"] >= 7
    is_last_over = states["balls_bowled"] >= FULL_INNINGS - 6
    every = np.select(
        [is_last_over & (runs >= 70), runs >= 95, is_tail & (runs >= 40), runs >= 80, runs >= 30],
        np.array([1, 2, 3, 8, 20], np.int8),
        default=60,
    )
    # Adding the knock's number starts each knock's count at a different ball.
    sampled = states[(states["balls_faced"] + states["knock"]) % every == 0]
    reached = [_first_reaching(states, score) for score in TRAINING_MILESTONES]
    rows = with_knocks(pd.concat([sampled, *reached], ignore_index=True), dataset, only)
    return rows[~rows["is_settled"]]
