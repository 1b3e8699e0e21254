"""A logistic regression whose curves can only go up."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import lsq_linear
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

MOST_STEPS = 30
SMALL_STEP = 1e-3
# The rows are weighted a block at a time, which saves a copy of them all.
BLOCKS = 10


def ramps(values: np.ndarray, knots: Sequence[float]) -> np.ndarray:
    """A column for each gap between knots, climbing from 0 to 1 across it.

    With no negative weight, any sum of them is a linear spline that never falls.
    """
    return np.asarray(np.clip((values[:, None] - np.array(knots[:-1])) / np.diff(knots), 0, 1))


class RisingLogistic(ClassifierMixin, BaseEstimator):
    """Only the first `free` columns may have negative weights. `penalty` is 1 / C."""

    def __init__(self, *, free: int = 0, penalty: float = 1.0) -> None:
        self.free = free
        self.penalty = penalty

    def fit(self, features: np.ndarray, truth: ArrayLike) -> Self:
        """Newton's method, with each step solved as least squares within the bounds."""
        self.classes_, truth = np.unique(truth, return_inverse=True)
        centre = features.mean(axis=0)
        inputs = np.column_stack([np.ones(len(features)), features])
        inputs[:, 1:] -= centre
        weights, lowest = np.zeros(inputs.shape[1]), np.zeros(inputs.shape[1])
        lowest[: 1 + self.free] = -np.inf
        penalties = np.array([0] + [self.penalty] * features.shape[1])
        for _ in range(MOST_STEPS):
            chances = expit(inputs @ weights)
            slope = inputs.T @ (chances - truth) + penalties * weights
            blocks = (np.array_split(rows, BLOCKS) for rows in (inputs, chances * (1 - chances)))
            curvature = sum((rows.T * weight) @ rows for rows, weight in zip(*blocks, strict=True))
            root = np.linalg.cholesky(curvature + np.diag(penalties))
            goal = root.T @ weights - np.linalg.solve(root, slope)
            previous = weights
            weights = lsq_linear(root.T, goal, (lowest, np.inf), "bvls").x.clip(lowest)
            if np.abs(weights - previous).max() < SMALL_STEP:
                break
        self.coef_ = weights[1:]
        self.intercept_ = weights[0] - centre @ self.coef_
        return self

    def predict_proba(self, features: np.ndarray) -> np.ndarray:
        chances = expit(features @ self.coef_ + self.intercept_)
        return np.column_stack([1 - chances, chances])
