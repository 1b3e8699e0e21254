"""The model behind the calculator and the replay, whose chance never falls as the score rises."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ..progress import Progress
from .features import CENTURY
from .folds import FOLDS, folds
from .models import boosted_trees, least_loss, mean_chance, standardise
from .rising import RisingLogistic, ramps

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
    return {
        "splines": make_pipeline(curves, RisingLogistic(free=len(FREE_FEATURES), penalty=500)),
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
    scored = []
    for fold, (_, seen_balls, unseen) in enumerate(folds(fifties, balls, progress)):
        scores = unseen[["century"]].copy()
        for name, model in monotone_models(seed * FOLDS + fold).items():
            fitted.setdefault(name, []).append(model.fit(seen_balls, seen_balls["century"]))
            scores[name] = MonotoneModel([model]).chance(unseen)
        scored.append(scores)
    chosen = least_loss(pd.concat(scored))
    return MonotoneModel([model for name in chosen for model in fitted[name]])
