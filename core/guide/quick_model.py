"""One logistic regression, and what switching any one feature would do to it.

Refitting for each feature would be slow. One step of Newton's method from the fitted model comes
close. For a feature that is added, that is the score test. For one that is removed, it is the Wald
test.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from .candidates import Encoded


@dataclass(frozen=True, eq=False)
class Trial:
    # How much the feature helps the fit. For noise it follows the chi-squared distribution,
    statistic: float
    # with this many degrees of freedom.
    degrees: int
    # The model's weights after the switch.
    weights: np.ndarray


class QuickModel:
    def __init__(self, cases: Encoded, features: Sequence[str]) -> None:
        self._cases, self._features = cases, features
        self._used = cases.columns_of(features)
        inputs = cases.matrix[:, self._used]
        # One weight for each column of the whole matrix. It is 0 for a feature that is not in use.
        self.weights = np.zeros(cases.matrix.shape[1])
        self.weights[self._used] = _fit(inputs, cases.truth)

        probability = expit(inputs @ self.weights[self._used])
        self.errors = cases.truth - probability
        self.variance = probability * (1 - probability)
        self._slopes = self.errors @ cases.matrix
        # The loss's curvature, between the columns in use and all the columns.
        self._curvature = (inputs.T * self.variance) @ cases.matrix
        # The L2 penalty adds 1 to the curvature of each weight, but not of the intercept.
        penalty = np.diag(self._used > 0)
        self._covariance = np.linalg.inv(self._curvature[:, self._used] + penalty)

    def switch(self, feature: str) -> Trial:
        columns = self._cases.columns[feature]
        return self._remove(columns) if feature in self._features else self._add(columns)

    def _add(self, columns: slice) -> Trial:
        new, slope = self._cases.matrix[:, columns], self._slopes[columns]
        # The features in use already hold a part of the new one, and only the rest can help.
        overlap = self._covariance @ self._curvature[:, columns]
        curvature = (new.T * self.variance) @ new + np.eye(len(slope))
        step = np.linalg.solve(curvature - self._curvature[:, columns].T @ overlap, slope)
        weights = self.weights.copy()
        weights[columns] = step
        weights[self._used] -= overlap @ step
        return Trial(float(slope @ step), len(slope), weights)

    def _remove(self, columns: slice) -> Trial:
        is_its = (self._used >= columns.start) & (self._used < columns.stop)
        its_weights = self.weights[columns]
        step = np.linalg.solve(self._covariance[np.ix_(is_its, is_its)], its_weights)
        weights = self.weights.copy()
        weights[self._used] -= self._covariance[:, is_its] @ step
        weights[columns] = 0
        return Trial(float(its_weights @ step), len(its_weights), weights)


def _fit(inputs: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The intercept, and then the weights."""
    if inputs.shape[1] == 1 or truth.all() or not truth.any():
        base_rate = (truth.sum() + 0.5) / (len(truth) + 1)
        return np.r_[logit(base_rate), np.zeros(inputs.shape[1] - 1)]
    model = LogisticRegression(solver="newton-cholesky").fit(inputs[:, 1:], truth)
    return np.r_[model.intercept_, model.coef_[0]]
