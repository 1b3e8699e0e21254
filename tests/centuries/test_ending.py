import numpy as np
import pytest

from core.centuries import data
from core.centuries.replay.chances import calculate, live_model
from core.centuries.settings import Situation

LATE = {"balls_faced": 100, "boundary_runs": 40, "team_runs": 280, "wickets": 4}


@pytest.fixture(scope="module")
def chance(mirror):
    model = live_model(data.load())
    return lambda runs, **more: calculate(model, Situation(runs=runs, **LATE, **more))


def test_the_last_ball_follows_what_set_batters_did(chance):
    said = [chance(runs, balls_left=1) for runs in (99, 98, 97, 96)]
    assert said == pytest.approx([0.75, 0.45, 0.28, 0.26], abs=0.03)
    assert chance(99, balls_left=1, on_strike=False) < 0.01


@pytest.mark.parametrize("balls_left", [1, 5, 60])
def test_with_the_scores_level_94_and_95_need_the_same_six(chance, balls_left):
    level = {"target": 281, "balls_left": balls_left}
    assert (
        chance(94, **level) == pytest.approx(chance(95, **level), abs=0.001)
        and chance(93, **level) == 0
    )
    assert (
        chance(95, **level) < chance(96, **level) == pytest.approx(chance(98, **level), abs=0.001)
    )


def test_one_more_ball_makes_no_jump(chance):
    said = np.array([chance(88, balls_left=balls) for balls in range(4, 18)])
    assert np.abs(np.diff(said)).max() < 0.13
