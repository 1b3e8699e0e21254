"""Fit any scikit-learn classifier on some rows, whether or not it takes weights."""

import math
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.validation import has_fit_parameter


def chance(model: Any, features: Any) -> np.ndarray:
    """The probability of the positive class."""
    return np.asarray(model.predict_proba(features)[:, 1], dtype=float)


def fit_rows(
    model: BaseEstimator, X: Any, y: Any, rows: np.ndarray, weights: np.ndarray | None = None
) -> None:
    """`rows` are places in `X`, and `weights` has a weight for each of them."""
    fit_parameters = {}
    if weights is not None and not _declines_weights(model):
        if keyword := _weight_keyword(model):
            fit_parameters[keyword] = weights
        else:
            rows = _repeated_by_weight(rows, weights)
    _even_out_batches(model, len(rows))
    model.fit(_safe_indexing(X, rows), _safe_indexing(y, rows), **fit_parameters)


def _repeated_by_weight(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A model that takes no weights gets each row about as often as its weight says."""
    running_total = np.round(np.cumsum(weights / weights.mean()))
    copies = np.diff(running_total, prepend=0)
    return np.repeat(rows, copies.astype(int))


def _even_out_batches(model: BaseEstimator, rows: int) -> None:
    """A last batch of only a row or two would spoil every epoch of a neural network."""
    network = model[-1] if isinstance(model, Pipeline) else model
    if isinstance(network, MLPClassifier) and network.batch_size != "auto":
        batches = math.ceil(rows / network.batch_size)
        network.set_params(batch_size=math.ceil(rows / batches))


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
