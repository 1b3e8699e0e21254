"""Cross-fitting: train a copy of a model for each fold, and score each row out of its fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing

from ..progress import Progress, silent
from .calibration import fit_calibration
from .fitting import chance, fit_rows
from .imbalance import case_weights, undersampled

# One fold: the places of the rows to train on, and of those to score.
Split = tuple[np.ndarray, np.ndarray]


def group_splits(groups: ArrayLike, folds: int) -> list[Split]:
    """Deal whole groups into folds in turn, so that every fold spans every era."""
    distinct, group_numbers = np.unique(np.asarray(groups), return_inverse=True)
    fold_of_row = group_numbers % folds
    return [
        (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
        for fold in range(min(folds, len(distinct)))
    ]


def out_of_fold(
    score: Callable[[int, np.ndarray, np.ndarray], Any],
    splits: Sequence[Split],
    progress: Progress = silent,
) -> pd.DataFrame:
    """Each row's scores from the fold that did not train on it, in the rows' own order.

    `score(fold, seen, unseen)` trains on the rows at `seen`, and scores those at `unseen`.
    """
    parts = []
    for fold, (seen, unseen) in enumerate(splits):
        progress(fold / len(splits), f"Fold {fold + 1} of {len(splits)}")
        parts.append(pd.DataFrame(score(fold, seen, unseen)))
    scored_rows = np.concatenate([unseen for _, unseen in splits])
    return pd.concat(parts).iloc[np.argsort(scored_rows)]


@dataclass(frozen=True)
class FoldAverage:
    """The mean of the fold models, calibrated. It saves refitting, and scores better."""

    fold_models: Sequence[BaseEstimator]
    calibration: Pipeline

    def predict(self, features: Any) -> np.ndarray:
        mean = np.mean([chance(model, features) for model in self.fold_models], axis=0)
        return chance(self.calibration, mean[:, None])


def cross_fit(
    estimator: BaseEstimator,
    X: Any,
    y: Any,
    splits: Sequence[Split],
    progress: Progress = silent,
    imbalance: str = "none",
    sample_weight: np.ndarray | None = None,
) -> tuple[FoldAverage, np.ndarray]:
    """The averaged model, and each training row's calibrated out-of-fold probability.

    The estimator sees the labels as they are. Of the two, the one that sorts last is positive.
    """
    _, truth = np.unique(y, return_inverse=True)
    fold_models = []

    def train_and_score(fold: int, seen: np.ndarray, unseen: np.ndarray) -> np.ndarray:
        seeds = _seeds_for(estimator, fold, len(splits))
        model = clone(estimator).set_params(**seeds)
        if imbalance == "undersample":
            seen = undersampled(seen, truth, seed=sum(seeds.values()))
        weights = None if sample_weight is None else sample_weight[seen]
        if imbalance == "weights":
            weights = case_weights(truth[seen], imbalance, weights)
        fit_rows(model, X, y, seen, weights)
        fold_models.append(model)
        return chance(model, _safe_indexing(X, unseen))

    scores = out_of_fold(train_and_score, splits, progress)[0].to_numpy()
    calibration = fit_calibration(scores, truth, case_weights(truth, imbalance, sample_weight))
    return FoldAverage(fold_models, calibration), chance(calibration, scores[:, None])


def _seeds_for(estimator: BaseEstimator, fold: int, folds: int) -> dict[str, int]:
    """Give each fold its own seed. Equal random choices would leave nothing to average out."""
    return {
        name: (seed * folds + fold) % 2**32
        for name, seed in estimator.get_params().items()
        if name.endswith("random_state") and isinstance(seed, int)
    }
