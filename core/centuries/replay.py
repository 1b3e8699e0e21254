"""The chance of a hundred at any moment: through a real knock, or in a typed situation."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from ..errors import LabError
from ..sources.cache import Dataset
from .features import CENTURY, derive, with_knocks
from .models import mean_chance
from .scoring import FULL_INNINGS
from .settings import Situation
from .study import CenturyRun


def _chances(run: CenturyRun, rows: pd.DataFrame) -> np.ndarray:
    """Where the laws settle it, the model is not asked."""
    is_possible = (
        rows["has_balls"] & rows["has_runs"] & (rows["is_out"] == 0) & (rows["wickets"] < 10)
    )
    estimate = mean_chance(list(run.best_models.values()), rows) * is_possible
    return np.where(rows["runs"] >= CENTURY, 1.0, estimate)


def replay(dataset: Dataset, run: CenturyRun, knock: int) -> pd.DataFrame:
    states = dataset["states"]
    rows = with_knocks(states[states["knock"] == knock], dataset)
    return rows.assign(chance=_chances(run, rows))


def calculate(run: CenturyRun, situation: Situation) -> float:
    balls_bowled = FULL_INNINGS - situation.balls_left
    contradictions = {
        "The batter has more runs than his team.": situation.runs > situation.team_runs,
        "He has more runs in boundaries than in all.": situation.boundary_runs > situation.runs,
        "He has faced more balls than were bowled.": situation.balls_faced > balls_bowled,
        "That is more than six runs a ball.": situation.runs > 6 * situation.balls_faced,
        "The target has already been reached.": 0 < situation.target <= situation.team_runs,
    }
    for message, holds in contradictions.items():
        if holds:
            raise LabError(message)
    # Recent form is runs a knock, which for an ordinary batter follows his average.
    form = run.typical["recent_form"] * situation.career_average / run.typical["career_average"]
    known = (
        dict(run.typical)
        | asdict(situation)
        | {
            "target": situation.target or np.nan,
            "recent_form": form,
            "innings_balls": FULL_INNINGS,
            "balls_bowled": balls_bowled,
            "is_out": 0,
        }
    )
    return float(_chances(run, derive(pd.DataFrame([known])))[0])
