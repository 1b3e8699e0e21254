"""Choose a threshold by what mistakes cost, and see what one chosen in hindsight is worth."""

from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..models.cross_fitting import group_splits
from .metrics import Counts, Goal, best_cuts, count
from .predictions import Predictions

FOLDS, REPEATS = 5, 4


@dataclass(frozen=True)
class Costs:
    miss: float
    wrong_pick: float

    def total(self, predictions: Predictions, model: str, threshold: Any) -> Any:
        """On the held-out cases."""
        return -self.goal(predictions.counts(model, threshold))

    def describe(self, counts: Counts) -> str:
        return (
            f"Misses: {counts.misses:,}, which cost {self.miss:g} each. "
            f"Wrong picks: {counts.wrong_picks:,}, which cost {self.wrong_pick:g} each."
        )

    def goal(self, counts: Counts) -> Any:
        """Minus the cost, because a goal is something to raise."""
        return -(self.miss * counts.misses + self.wrong_pick * counts.wrong_picks)

    def cheapest_threshold(self, predictions: Predictions, model: str) -> float | None:
        found = predictions.best_thresholds(model, [self.goal])
        return found[0] if found else None

    @property
    def break_even(self) -> float:
        """Where a perfectly calibrated model should be cut."""
        return self.wrong_pick / (self.miss + self.wrong_pick)


@dataclass(frozen=True)
class Hindsight:
    threshold: float
    # The goal's value on these cases, and the estimate for as many new ones.
    here: float
    # None where a class has too few cases to fill the folds.
    cross_validated: float | None


def in_hindsight(predictions: Predictions, model: str, goal: Goal) -> Hindsight:
    truth, scores = predictions.everyone(model)
    top = predictions.scale(model).high

    def best_for(rows: np.ndarray) -> float:
        return best_cuts(truth[rows], scores[rows], [goal], top)[0]

    threshold = best_for(np.arange(len(truth)))
    here = float(goal(count(truth, scores, threshold)))
    has_positives = pd.Series(truth).groupby(predictions.groups).max()
    if min(has_positives.sum(), pd.unique(predictions.groups[~truth]).size) < FOLDS:
        return Hindsight(threshold, here, None)
    # Each fold of whole groups is cut at the threshold that was best for the other folds.
    each = []
    for repeat in range(REPEATS):
        order = has_positives.sample(frac=1, random_state=repeat).sort_values(kind="stable").index
        for others, judged in group_splits(np.argsort(order)[predictions.groups], FOLDS):
            each.append(astuple(count(truth[judged], scores[judged], best_for(others))))
    return Hindsight(threshold, here, float(goal(Counts(*np.sum(each, axis=0) / REPEATS))))
