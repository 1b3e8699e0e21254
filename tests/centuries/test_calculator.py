"""What any fan would expect of the calculator, on the real matches."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.centuries import data
from core.centuries.features import derive
from core.centuries.replay.chances import calculate, live_model
from core.centuries.settings import Situation
from core.errors import LabError

LATE = Situation(runs=90, balls_faced=100, boundary_runs=40, team_runs=280, wickets=4)
OPENING = Situation(runs=0, balls_faced=0, boundary_runs=0, team_runs=0, wickets=0, balls_left=300)


@pytest.fixture(scope="module")
def model(mirror):
    return live_model(data.load())


@pytest.fixture(scope="module")
def situations():
    """Half are chases, and many are near the end of the innings or of the match."""
    random, count = np.random.default_rng(0), 20_000
    runs = np.where(random.random(count) < 0.5, 98 - random.integers(0, 20, count), 0)
    runs = np.where(runs > 0, runs, random.integers(0, 99, count))
    team_runs = runs + random.integers(0, 200, count)
    to_win = random.choice([3, 10, 40, 200], count) * random.random(count)
    columns = {
        "runs": runs,
        "balls_faced": (runs * random.uniform(0.7, 1.6, count)).astype(int),
        "boundary_runs": runs // 8 * 4,
        "team_runs": team_runs,
        "wickets": random.integers(1, 10, count),
        "balls_bowled": 299 - (random.choice([15, 60, 200], count) * random.random(count)) // 1,
        "target": np.where(random.random(count) < 0.5, team_runs + 1 + to_win // 1, np.nan),
        "career_average": random.integers(10, 60, count),
        "career_strike_rate": random.integers(55, 130, count),
    }
    return pd.DataFrame(columns).assign(innings_balls=300, is_out=0, on_strike=0)


@pytest.mark.parametrize(
    ("column", "step"),
    [
        *[("runs", 1), ("balls_bowled", -1), ("wickets", -1), ("target", 1), ("on_strike", 1)],
        *[("career_average", 1), ("career_strike_rate", 1), ("balls_faced", -1)],
    ],
)
def test_more_of_a_good_thing_never_lowers_the_chance(model, situations, column, step):
    better = situations.assign(**{column: situations[column] + step})
    gain = model.chance(derive(better)) - model.chance(derive(situations))
    assert gain.min() > -1e-9 and gain.max() > 0


def test_one_more_ball_makes_no_jump_before_the_last_two_overs(model, situations):
    early = situations.query("balls_bowled < 288")
    sooner = early.assign(balls_bowled=early["balls_bowled"] - 1)
    assert (model.chance(derive(sooner)) - model.chance(derive(early))).max() < 0.1


def test_the_last_ball_follows_what_set_batters_did(model):
    last_ball = replace(LATE, balls_left=1)
    said = [calculate(model, replace(last_ball, runs=runs)) for runs in (99, 98, 97, 96)]
    assert said == pytest.approx([0.78, 0.42, 0.26, 0.25], abs=0.06)
    assert calculate(model, replace(last_ball, runs=99, on_strike=False)) < 0.01


def test_with_the_scores_level_he_needs_a_boundary(model):
    level = replace(LATE, target=281, balls_left=60)
    said = {runs: calculate(model, replace(level, runs=runs)) for runs in range(93, 100)}
    assert said[93] == 0 < said[94] <= said[95] < 0.15 < said[96] == said[98] < 0.4 < said[99]


def test_a_weak_opener_has_little_chance(model):
    assert calculate(model, replace(OPENING, career_average=15, career_strike_rate=65)) < 0.02


@pytest.mark.parametrize(
    ("figures", "reason"),
    [
        ({"career_average": 99}, "Career average: our data goes from"),
        ({"career_average": 1}, "Career average: our data goes from"),
        ({"career_strike_rate": 159}, "Career strike rate: our data goes from"),
        ({"target": 590}, "our data goes from 0 to"),
        ({"team_runs": 450}, "No team in our data"),
        ({"runs": 90, "balls_faced": 16, "boundary_runs": 84}, "No batter in our data"),
    ],
)
def test_figures_that_the_data_has_never_seen_are_refused(model, figures, reason):
    with pytest.raises(LabError, match=reason):
        calculate(model, Situation(**figures))
