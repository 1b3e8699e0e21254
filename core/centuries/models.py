"""The article's logistic regression, the stronger models, and the folds that choose among them."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

from ..errors import LabError
from ..evaluation.metrics import case_losses
from ..models.cross_fitting import group_splits, out_of_fold
from ..models.fitting import chance
from ..progress import Progress, part

MODEL_NAMES = {
    "logistic": "Logistic regression",
    "splines": "Splines",
    "boosting": "Gradient boosting",
    "best": "Our model",
    "balls_remaining": "Balls remaining",
    "always_yes": "Always yes",
}
# What `best` may be: the mean of these models.
CANDIDATES = (("splines",), ("boosting",), ("splines", "boosting"))
# These bend: the hundredth ball remaining matters less than the tenth.
CURVED_FEATURES = ["to_go", "capped_room", "capped_chase_room"]
STRAIGHT_FEATURES = [
    *("is_chasing", "wickets", "knock_strike_rate", "run_rate", "boundary_share"),
    *("career_average", "career_strike_rate", "conversion", "recent_form"),
    *("era_run_rate", "bowling_form"),
]
# Lightens the penalty on the curves, which carry most of the signal.
CURVE_WEIGHT = 8

TRAINING_SHARE = 0.8
FEWEST_OF_EACH = 5
TOO_FEW = "Those dates leave too few hundreds, or too few other knocks. Widen them."
FOLDS = 3


def standardise() -> Pipeline:
    return make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())


def logistic(features: Sequence[str]) -> Pipeline:
    columns = make_column_transformer((standardise(), list(features)))
    return make_pipeline(columns, LogisticRegression(solver="newton-cholesky"))


def boosted_trees(
    features: Sequence[str],
    *,
    rounds: int,
    learning_rate: float,
    seed: int,
    signs: Sequence[int] | None = None,
) -> Pipeline:
    """More of a feature whose sign is 1 never lowers the chance."""
    trees = HistGradientBoostingClassifier(
        max_iter=rounds,
        learning_rate=learning_rate,
        max_depth=3,
        min_samples_leaf=60,
        max_features=0.4,
        max_bins=32,
        monotonic_cst=signs,
        early_stopping=False,
        random_state=seed,
    )
    return make_pipeline(make_column_transformer((standardise(), list(features))), trees)


def stronger_models(seed: int) -> dict[str, BaseEstimator]:
    curves = make_column_transformer(
        (SplineTransformer(n_knots=4, degree=2), CURVED_FEATURES),
        (standardise(), STRAIGHT_FEATURES),
    ).set_params(transformer_weights={"splinetransformer": CURVE_WEIGHT})
    return {
        "splines": make_pipeline(curves, LogisticRegression(C=0.02, solver="newton-cholesky")),
        "boosting": boosted_trees(
            CURVED_FEATURES + STRAIGHT_FEATURES, rounds=120, learning_rate=0.05, seed=seed
        ),
    }


def mean_chance(models: Sequence[BaseEstimator], rows: pd.DataFrame) -> np.ndarray:
    return np.asarray(np.mean([chance(model, rows) for model in models], axis=0))


def least_loss(scores: pd.DataFrame) -> tuple[str, ...]:
    """The candidate with the least log loss. `scores` has the truth and a column a model."""

    def loss(names: tuple[str, ...]) -> float:
        mean = scores[list(names)].mean(axis=1)
        return float(case_losses(scores["century"], mean)["log_loss"].mean())

    return min(CANDIDATES, key=loss)


def split_in_time(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cut falls between two days, so a match stays on one side."""
    is_early = rows["date"] < rows["date"].quantile(TRAINING_SHARE, interpolation="higher")
    sides = rows[is_early], rows[~is_early]
    if any(
        min(side["century"].sum(), (1 - side["century"]).sum()) < FEWEST_OF_EACH for side in sides
    ):
        raise LabError(TOO_FEW)
    return sides


def cross_validate(
    score: Callable[[int, pd.DataFrame, pd.DataFrame, pd.DataFrame], pd.DataFrame],
    training: pd.DataFrame,
    sample: pd.DataFrame,
    progress: Progress,
) -> pd.DataFrame:
    """`score` gets the fold, the rows of `training` and of `sample` to learn from, and the rest.

    Folds are whole years or, where the dates span too few, whole days.
    """
    period = "Y" if training["date"].dt.year.nunique() >= FOLDS else "D"
    periods, sample_periods = (rows["date"].dt.to_period(period) for rows in (training, sample))

    def score_fold(fold: int, seen: np.ndarray, unseen: np.ndarray) -> pd.DataFrame:
        seen_sample = sample[~sample_periods.isin(periods.iloc[unseen].unique())]
        if min(training["century"].iloc[seen].nunique(), seen_sample["century"].nunique()) < 2:
            raise LabError(TOO_FEW)
        return score(fold, training.iloc[seen], seen_sample, training.iloc[unseen])

    splits = group_splits(periods.astype("int64"), FOLDS)
    return out_of_fold(score_fold, splits, part(progress, 0, 1, "Training: "))
