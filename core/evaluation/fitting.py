"""Cross-fitting on whole groups: out-of-fold scores, and a calibrated model made of the folds."""

import math
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

import joblib
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import config_context
from sklearn.base import BaseEstimator, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from ..disk_cache import FITS
from ..progress import Progress, silent
from .calibration import fit_calibration

Split = tuple[np.ndarray, np.ndarray]
INTERRUPTED = "Training interrupted by user"
IMBALANCE_REMEDIES = {"none": "None", "weights": "Class weights", "undersample": "Undersampling"}
# A row is easy if it ranks below all but this share of the positive cases.
POSITIVES_AMONG_EASY = 0.02
EASY_ROWS_APART = 8
# Fewer rows than this train quickly enough, and a model needs them all.
FEWEST_AFTER_THINNING = 2000


@contextmanager
def training_conditions() -> Iterator[None]:
    """One thread, for the same figures on any machine. Iteration caps are deliberate.

    We hand weights to a pipeline's step by its name, which metadata routing would refuse.
    """
    routing_off = config_context(enable_metadata_routing=False)
    with threadpool_limits(1), routing_off, warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        # scikit-learn's network turns Ctrl-C into a warning, and returns half trained.
        warnings.filterwarnings("error", INTERRUPTED)
        try:
            yield
        except UserWarning as warning:
            if INTERRUPTED in str(warning):
                raise KeyboardInterrupt from None
            raise


def group_splits(groups: ArrayLike, folds: int) -> list[Split]:
    """Deal whole groups into folds in turn, so that every fold spans every era."""
    distinct, codes = np.unique(np.asarray(groups), return_inverse=True)
    return [
        (np.flatnonzero(codes % folds != fold), np.flatnonzero(codes % folds == fold))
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
        progress(fold / len(splits), f"fold {fold + 1} of {len(splits)}")
        parts.append(pd.DataFrame(score(fold, seen, unseen)))
    return pd.concat(parts).iloc[np.argsort(np.concatenate([unseen for _, unseen in splits]))]


def chance(model: Any, features: Any) -> np.ndarray:
    """The probability of the positive class."""
    return np.asarray(model.predict_proba(features)[:, 1], dtype=float)


@dataclass(frozen=True)
class FoldAverage:
    """The mean of the fold models, calibrated. It saves refitting, and scores better."""

    fold_models: Sequence[BaseEstimator]
    calibration: Pipeline

    def predict(self, features: Any) -> np.ndarray:
        mean = np.mean([chance(model, features) for model in self.fold_models], axis=0)
        return chance(self.calibration, mean[:, None])


def case_weights(
    truth: np.ndarray, imbalance: str, given: np.ndarray | None = None
) -> np.ndarray | None:
    """With a remedy, both classes weigh the same at every stage. Calibration would else undo it."""
    if imbalance == "none":
        return None if given is None else given / given.mean()
    weights, classes = np.ones(len(truth)) if given is None else given, truth.astype(int)
    class_totals = np.bincount(classes, weights)
    return np.asarray(weights / class_totals[classes] * len(truth) / 2)


def _undersampled(rows: np.ndarray, truth: np.ndarray, seed: int) -> np.ndarray:
    """All of the rarer class, and as many of the other."""
    rare, common = sorted((rows[truth[rows] == label] for label in (0, 1)), key=len)
    sample = np.random.default_rng(seed).choice(common, len(rare), replace=False)
    return np.sort(np.concatenate([rare, sample]))


def thinned(rows: np.ndarray, matrix: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """`rows` without most of the easy ones, which a linear model of those rows alone picks out.

    An easy row is dropped whatever its own label, so similar rows keep their share of positives.
    Weak features make few rows easy, and then few are dropped.
    """
    if len(rows) <= FEWEST_AFTER_THINNING:
        return rows
    features, labels = matrix[rows].astype(float), truth[rows]
    scores = Ridge(alpha=10).fit(features, labels).predict(features)
    limit = min(
        np.quantile(scores[labels == 1], POSITIVES_AMONG_EASY),
        np.sort(scores)[-FEWEST_AFTER_THINNING],
    )
    return np.asarray(rows[(scores >= limit) | (rows % EASY_ROWS_APART == 0)])


def _weight_keyword(model: BaseEstimator) -> str | None:
    """What `fit` calls the rows' weights, if it takes any. A pipeline hands them to its end."""
    if isinstance(model, Pipeline):
        # A sampler of imbalanced-learn adds or removes rows, so the weights would no longer match.
        if any(hasattr(step, "fit_resample") for _, step in model.steps):
            return None
        name, last_step = model.steps[-1]
        keyword = _weight_keyword(last_step)
        return keyword and f"{name}__{keyword}"
    if isinstance(model, CalibratedClassifierCV) and isinstance(model.estimator, Pipeline):
        return None  # It would weight its own calibration, and not the pipeline.
    return "sample_weight" if has_fit_parameter(model, "sample_weight") else None


def _declines_weights(model: BaseEstimator) -> bool:
    """True after the model's `set_fit_request(sample_weight=False)`."""
    if isinstance(model, Pipeline):
        return _declines_weights(model[-1])
    try:
        return model.get_metadata_routing().fit.requests.get("sample_weight") is False
    except (AttributeError, NotImplementedError):
        return False  # Some models, such as AdaBoost, take no such requests.


def cross_fit(
    estimator: BaseEstimator,
    features: Any,
    labels: np.ndarray,
    splits: Sequence[Split],
    progress: Progress = silent,
    imbalance: str = "none",
    weights: np.ndarray | None = None,
) -> tuple[FoldAverage, np.ndarray]:
    """The averaged model, and each training case's calibrated out-of-fold probability.

    The estimator sees the labels as they are. Of the two, the one that sorts last is positive.
    """
    work = (estimator, features, labels, splits, imbalance, weights)
    if (disk_cache := FITS.get()) is None:
        return _fit_folds(*work, progress)
    # Runs that differ in one model's settings share the other models.
    key = joblib.hash(work)
    if kept := disk_cache.get(key):
        return cast(tuple[FoldAverage, np.ndarray], pickle.loads(kept))
    fitted = _fit_folds(*work, progress)
    disk_cache.put(key, pickle.dumps(fitted))
    return fitted


def _fit_folds(
    estimator: BaseEstimator,
    features: Any,
    labels: np.ndarray,
    splits: Sequence[Split],
    imbalance: str,
    weights: np.ndarray | None,
    progress: Progress,
) -> tuple[FoldAverage, np.ndarray]:
    truth = np.unique(labels, return_inverse=True)[1]
    fold_models = []

    def score(fold: int, rows: np.ndarray, unseen: np.ndarray) -> np.ndarray:
        model = clone(estimator)
        # With one seed for all, the folds' random choices would coincide and average nothing out.
        seeds = {
            name: (seed * len(splits) + fold) % 2**32
            for name, seed in model.get_params().items()
            if name.endswith("random_state") and isinstance(seed, int)
        }
        model.set_params(**seeds)
        if imbalance == "undersample":
            rows = _undersampled(rows, truth, seed=sum(seeds.values()))
        row_weights = None if weights is None else weights[rows]
        if imbalance == "weights":
            row_weights = case_weights(truth[rows], imbalance, row_weights)
        _fit_rows(model, features, labels, rows, row_weights)
        fold_models.append(model)
        return chance(model, _safe_indexing(features, unseen))

    scores = out_of_fold(score, splits, progress)[0].to_numpy()
    calibration = fit_calibration(scores, truth, case_weights(truth, imbalance, weights))
    return FoldAverage(fold_models, calibration), chance(calibration, scores[:, None])


def _fit_rows(
    model: BaseEstimator,
    features: Any,
    labels: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray | None,
) -> None:
    weighting = {}
    if weights is not None and _declines_weights(model):
        weights = None
    if weights is not None and (keyword := _weight_keyword(model)):
        weighting[keyword] = weights
    elif weights is not None:
        # A model that takes no weights gets each row about as often as its weight says.
        copies = np.diff(np.round(np.cumsum(weights / weights.mean())), prepend=0)
        rows = np.repeat(rows, copies.astype(int))
    network = model[-1] if isinstance(model, Pipeline) else model
    if isinstance(network, MLPClassifier) and network.batch_size != "auto":
        # A last batch of a row or two would spoil every epoch, so the batches are evened out.
        batches = math.ceil(len(rows) / network.batch_size)
        network.set_params(batch_size=math.ceil(len(rows) / batches))
    model.fit(_safe_indexing(features, rows), labels[rows], **weighting)
