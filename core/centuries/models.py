"""The article's logistic regression, and stronger models trained across many scores."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

from ..evaluation.fitting import chance
from .features import CURVED_FEATURES, STRAIGHT_FEATURES

MODEL_NAMES = {
    "logistic": "Logistic regression",
    "splines": "Splines",
    "boosting": "Gradient boosting",
    "best": "Best",
    "balls_remaining": "Balls remaining",
    "always_yes": "Always yes",
}
# What `best` may be: the mean of these models.
CANDIDATES = (("splines",), ("boosting",), ("splines", "boosting"))
# Lightens the penalty on the curves, which carry most of the signal.
CURVE_WEIGHT = 8


def _standardise() -> Pipeline:
    return make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())


def logistic(features: Sequence[str]) -> Pipeline:
    columns = make_column_transformer((_standardise(), list(features)))
    return make_pipeline(columns, LogisticRegression(solver="newton-cholesky"))


def stronger_models(seed: int) -> dict[str, BaseEstimator]:
    curves = make_column_transformer(
        (SplineTransformer(n_knots=4, degree=2), CURVED_FEATURES),
        (_standardise(), STRAIGHT_FEATURES),
    ).set_params(transformer_weights={"splinetransformer": CURVE_WEIGHT})
    boosting = HistGradientBoostingClassifier(
        max_iter=120,
        learning_rate=0.05,
        max_depth=3,
        min_samples_leaf=60,
        max_features=0.4,
        max_bins=32,
        early_stopping=False,
        random_state=seed,
    )
    columns = make_column_transformer((_standardise(), CURVED_FEATURES + STRAIGHT_FEATURES))
    return {
        "splines": make_pipeline(curves, LogisticRegression(C=0.02, solver="newton-cholesky")),
        "boosting": make_pipeline(columns, boosting),
    }


def mean_chance(models: Sequence[BaseEstimator], rows: pd.DataFrame) -> np.ndarray:
    return np.asarray(np.mean([chance(model, rows) for model in models], axis=0))
