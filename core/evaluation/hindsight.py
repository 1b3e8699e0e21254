"""A threshold chosen on the very cases that it is judged on, and what it is really worth."""

from dataclasses import astuple, dataclass

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold

from .metrics import Counts, Goal, best_of, count
from .predictions import Predictions

FOLDS, REPEATS = 5, 4


@dataclass(frozen=True)
class Hindsight:
    threshold: float
    # The goal's value on these cases, and the estimate for as many new ones.
    here: float
    # None where a class has too few cases to fill the folds.
    cross_validated: float | None


def in_hindsight(predictions: Predictions, model: str, goal: Goal) -> Hindsight:
    truth, scores = predictions.truth, predictions.scores(model)
    thresholds = predictions.scale(model).thresholds

    def best_for(rows: np.ndarray) -> float:
        return best_of(thresholds, goal(count(truth[rows], scores[rows], thresholds)))

    threshold = best_for(np.arange(len(truth)))
    here = float(goal(count(truth, scores, threshold)))
    if min(truth.sum(), (~truth).sum()) < FOLDS:
        return Hindsight(threshold, here, None)
    # Each fold is cut at the threshold that was best for the other folds.
    folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
    each = [
        astuple(count(truth[judged], scores[judged], best_for(others)))
        for others, judged in folds.split(scores, truth)
    ]
    return Hindsight(threshold, here, float(goal(Counts(*np.sum(each, axis=0) / REPEATS))))
