"""Logistic regression in which a weight can be told its sign."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

LIMITS = {1: (0, None), -1: (None, 0), 0: (None, None)}


class SignedLogisticRegression(ClassifierMixin, BaseEstimator):
    """scikit-learn's L2 logistic regression, plus `signs`: 1, -1 or 0 (free) for each column."""

    def __init__(self, signs: Sequence[int] | None = None, C: float = 1.0) -> None:
        self.signs = signs
        self.C = C

    def fit(
        self, features: np.ndarray, truth: np.ndarray, sample_weight: np.ndarray | None = None
    ) -> Self:
        features, truth = np.asarray(features, dtype=float), np.asarray(truth, dtype=float)
        sample_weight = np.ones(len(truth)) if sample_weight is None else sample_weight
        signs = [0] * features.shape[1] if self.signs is None else self.signs

        def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            weights, intercept = parameters[:-1], parameters[-1]
            log_odds = features @ weights + intercept
            errors = sample_weight * (expit(log_odds) - truth)
            log_loss = sample_weight @ (np.logaddexp(0, log_odds) - truth * log_odds)
            penalty = weights @ weights / (2 * self.C)
            return log_loss + penalty, np.append(errors @ features + weights / self.C, errors.sum())

        found = minimize(
            loss_and_gradient,
            np.zeros(len(signs) + 1),
            jac=True,
            method="L-BFGS-B",
            bounds=[LIMITS[sign] for sign in (*signs, 0)],
            options={"ftol": 1e-7, "maxiter": 300},
        )
        self.coef_, self.intercept_ = found.x[None, :-1], found.x[-1:]
        self.classes_ = np.array([0, 1])
        return self

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        chance = expit(np.asarray(features, dtype=float) @ self.coef_[0] + self.intercept_[0])
        return np.column_stack([1 - chance, chance])

    def predict(self, features: np.ndarray) -> np.ndarray:
        return np.asarray(self.predict_proba(features).argmax(axis=1))
