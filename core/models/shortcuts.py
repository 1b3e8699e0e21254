"""A wrapper that lets a model train while the visitor waits. The paper has nothing like it."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import Ridge

from .fitting import fit_rows

# A row is easy if it ranks below all but this share of the positive cases.
POSITIVES_AMONG_EASY = 0.02
# We keep one easy row in this many, so that the model still sees what they look like.
EASY_ROWS_APART = 8
# Fewer rows than this train quickly enough, and a model needs them all.
FEWEST_AFTER_THINNING = 2000


class WithShortcuts(ClassifierMixin, BaseEstimator):
    """Train a classifier faster, on a matrix of finite numbers and labels of 0 and 1.

    It uses single precision, and skips scikit-learn's checks of the input. With `drop_easy_rows`,
    it also leaves out most of the rows that are plainly negative.
    """

    def __init__(self, estimator: BaseEstimator, *, drop_easy_rows: bool = True) -> None:
        self.estimator = estimator
        self.drop_easy_rows = drop_easy_rows

    def fit(self, X: Any, y: Any, sample_weight: np.ndarray | None = None) -> Self:
        matrix, labels = np.asarray(X, dtype=np.float32), pd.Series(y)
        self.estimator_ = clone(self.estimator)
        with config_context(assume_finite=True, skip_parameter_validation=True):
            rows = thinned(matrix, labels) if self.drop_easy_rows else np.arange(len(labels))
            weights = None if sample_weight is None else sample_weight[rows]
            fit_rows(self.estimator_, matrix, labels.to_numpy(), rows, weights)
        self.classes_ = self.estimator_.classes_
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        return np.asarray(self.estimator_.predict_proba(np.asarray(X, dtype=np.float32)))


def thinned(matrix: np.ndarray, labels: pd.Series) -> np.ndarray:
    """The places of the rows to keep. A linear model picks out the easy ones.

    An easy row is dropped whatever its own label, so similar rows keep their share of positives.
    Weak features make few rows easy, and then few are dropped.
    """
    if len(labels) <= FEWEST_AFTER_THINNING:
        return np.arange(len(labels))
    features, truth = matrix.astype(float), labels.to_numpy()
    scores = Ridge(alpha=10).fit(features, truth).predict(features)
    below_the_positives = np.quantile(scores[truth == 1], POSITIVES_AMONG_EASY)
    leaves_enough_rows = np.sort(scores)[-FEWEST_AFTER_THINNING]
    is_easy = scores < min(below_the_positives, leaves_enough_rows)
    # The index numbers the rows of the whole table, so every fold keeps the same easy ones.
    is_kept_anyway = labels.index % EASY_ROWS_APART == 0
    return np.flatnonzero(~is_easy | is_kept_anyway)
