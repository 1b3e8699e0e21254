"""The model behind the calculator and the replay, whose chance never falls as the score rises."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from ...evaluation.signed import SignedLogisticRegression
from ...progress import Progress
from ..features import CENTURY
from ..models import FOLDS, boosted_trees, cross_validate, least_loss, mean_chance, standardise

# More of a curved or a rising feature never lowers the chance. Everything that depends on the
# batter's runs is among them and grows with his runs, so the chance rises with the score.
# The curved ones bend at these knots: the hundredth ball remaining matters less than the tenth.
CURVED_FEATURES = {
    "closeness": [-np.log(needed) for needed in (100, 75, 50, 30, 15, 7, 3, 1)],
    "balls_left": [1, 2, 4, 8, 20],
    "room": [-4, -1, -0.3, 0.3, 1, 2, 3.5],
    "room_at_pace": [-4, -1, -0.3, 0.2, 0.7, 1.3, 2],
    "chase_room": [0, 0.3, 0.6, 1, 1.5, 2, 3],
    "support": [-4.7, -3, -2, -1, 0, 1.5],
    "wickets_in_hand": [1, 2, 3, 5, 10],
}
RISING_FEATURES = [
    *("strike_rate", "run_rate", "career_average", "career_strike_rate", "conversion"),
    *("recent_form", "bowling_form"),
]
FREE_FEATURES = ["is_chasing", "boundary_rate"]
LEARNT_FROM = ["date", "century", "is_settled", *CURVED_FEATURES, *RISING_FEATURES, *FREE_FEATURES]
# Lightens the penalty on the curves, which carry most of the signal.
CURVE_WEIGHT = 25


def ramps(values: np.ndarray, knots: Sequence[float]) -> np.ndarray:
    """A column for each gap between knots, climbing from 0 to 1 across it.

    With no negative weight, any sum of them is a linear spline that never falls.
    """
    return np.asarray(np.clip((values[:, None] - np.array(knots[:-1])) / np.diff(knots), 0, 1))


def _curves(rows: pd.DataFrame) -> np.ndarray:
    columns = [ramps(rows[name].to_numpy(), knots) for name, knots in CURVED_FEATURES.items()]
    return CURVE_WEIGHT * np.hstack(columns)


def monotone_models(seed: int) -> dict[str, BaseEstimator]:
    curves = make_column_transformer(
        (standardise(), FREE_FEATURES + RISING_FEATURES),
        (FunctionTransformer(_curves), list(CURVED_FEATURES)),
    )
    rising = [*RISING_FEATURES, *CURVED_FEATURES]
    signs = [0] * len(FREE_FEATURES) + [1] * len(rising)
    ramp_count = sum(len(knots) - 1 for knots in CURVED_FEATURES.values())
    column_signs = [0] * len(FREE_FEATURES) + [1] * (len(RISING_FEATURES) + ramp_count)
    # Centred columns let the fit converge in far fewer steps.
    centre = StandardScaler(with_std=False, copy=False)
    return {
        "splines": make_pipeline(curves, centre, SignedLogisticRegression(column_signs, C=1 / 500)),
        "boosting": boosted_trees(
            FREE_FEATURES + rising, rounds=80, learning_rate=0.1, seed=seed, signs=signs
        ),
    }


@dataclass(frozen=True, eq=False)
class MonotoneModel:
    members: Sequence[BaseEstimator]

    def chance(self, rows: pd.DataFrame) -> np.ndarray:
        """The mean of the members, unless the laws have settled it."""
        estimate = mean_chance(self.members, rows)
        return np.where(rows["is_settled"], rows["runs"] >= CENTURY, estimate)


def fit_monotone(
    fifties: pd.DataFrame, balls: pd.DataFrame, seed: int, progress: Progress
) -> MonotoneModel:
    """Learn from `balls` in folds, and keep the kinds that do best on the unseen `fifties`."""
    fitted: dict[str, list[BaseEstimator]] = {}

    def score(fold: int, _: pd.DataFrame, seen: pd.DataFrame, unseen: pd.DataFrame) -> pd.DataFrame:
        scores = unseen[["century"]].copy()
        for name, model in monotone_models(seed * FOLDS + fold).items():
            fitted.setdefault(name, []).append(model.fit(seen, seen["century"]))
            scores[name] = MonotoneModel([model]).chance(unseen)
        return scores

    chosen = least_loss(cross_validate(score, fifties, balls, progress))
    return MonotoneModel([model for name in chosen for model in fitted[name]])
