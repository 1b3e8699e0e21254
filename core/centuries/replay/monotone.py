"""The model behind the calculator and the replay. More of a good thing never lowers its chance.

It is a logistic regression on curves that can only rise. Each feature rises with the batter's runs,
his skill, the balls and the wickets that remain, and the runs that the team still needs.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from ...models.signed import SignedLogisticRegression

# Each feature's curve bends at these knots: the hundredth ball left matters less than the tenth.
KNOTS = {
    "closeness": [-np.log(needed) for needed in (100, 75, 50, 30, 15, 7, 3, 1)],
    "his_balls": [0, 0.5, 1, 2, 4, 10],
    "room": [-5, -2, -1, -0.4, 0.3, 1.3, 3],
    "room_at_pace": [-5, -2, -1, -0.5, 0, 0.6, 1.3],
    "chase_room": [0, 0.3, 0.6, 1, 1.5, 2, 3],
    "support": [-4.7, -3, -2, -1, 0, 1.5],
    "wickets_in_hand": [1, 2, 3, 5, 10],
    "usual_reach": [-3, -2, -1.6, -1.2, -0.8, 0, 1],
    "career_average": [5, 20, 35, 65],
    "strike_rate": [40, 160],
    "run_rate": [2, 9],
    "boundary_rate": [0, 1],
}
LEARNT_FROM = ["date", "century", "is_settled", *KNOTS]


def ramps(values: np.ndarray, knots: Sequence[float]) -> np.ndarray:
    """A column for each gap between knots, climbing from 0 to 1 across it.

    With no negative weight, any sum of them is a linear spline that never falls.
    """
    return np.asarray(np.clip((values[:, None] - np.array(knots[:-1])) / np.diff(knots), 0, 1))


def _curves(rows: pd.DataFrame) -> np.ndarray:
    return np.hstack([ramps(rows[name].to_numpy(float), knots) for name, knots in KNOTS.items()])


def monotone_model() -> Pipeline:
    never_negative = [1] * sum(len(knots) - 1 for knots in KNOTS.values())
    return make_pipeline(
        FunctionTransformer(_curves),
        SimpleImputer(keep_empty_features=True),
        # Centred columns let the fit converge in far fewer steps.
        StandardScaler(with_std=False),
        SignedLogisticRegression(never_negative),
    )
