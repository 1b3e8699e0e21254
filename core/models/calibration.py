"""Turn scores into probabilities."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

SMALLEST_SCORE = 1e-3
FLATTEST_SLOPE = 0.05


def fit_calibration(
    scores: np.ndarray, truth: np.ndarray, weights: np.ndarray | None = None
) -> Pipeline:
    """Platt scaling on the log-odds, from stock parts so that a saved model opens anywhere."""
    bounds = {"a_min": SMALLEST_SCORE, "a_max": 1 - SMALLEST_SCORE}
    to_log_odds = [FunctionTransformer(np.clip, kw_args=bounds), FunctionTransformer(logit)]
    line = LogisticRegression(C=100)
    calibration = make_pipeline(*to_log_odds, line)
    calibration.fit(scores[:, None], truth, logisticregression__sample_weight=weights)
    if line.coef_.item() < FLATTEST_SLOPE:
        # By chance, a weak model can look upside down. It keeps its order, near the base rate.
        centre = np.average(logit(scores.clip(SMALLEST_SCORE, 1 - SMALLEST_SCORE)), weights=weights)
        line.coef_[:] = FLATTEST_SLOPE
        line.intercept_[:] = logit(np.average(truth, weights=weights)) - FLATTEST_SLOPE * centre
    return calibration


def through_the_origin() -> LogisticRegression:
    """With no intercept, swapping two sides' signs gives exactly the opposite probability."""
    return LogisticRegression(fit_intercept=False, solver="newton-cholesky")


def slope_through_the_origin(scores: np.ndarray, truth: ArrayLike) -> float:
    """What turns a lead of one side into log-odds. It is positive, so no pick is reversed."""
    return max(float(through_the_origin().fit(scores[:, None], truth).coef_.item()), 1e-6)
