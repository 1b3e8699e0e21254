"""A fitted model as a file that opens without this project."""

import io

import joblib
import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator

from .hybrid import HybridClassifier
from .shortcuts import WithShortcuts


def stock_hybrid(classifier: HybridClassifier, matrix: np.ndarray) -> StackingClassifier:
    """The same model from scikit-learn's own parts, so that it opens without this project."""
    # Every part is frozen: "fitting" on two rows only wires them together.
    wiring = matrix[[0, 0]], np.array([0, 1])

    def stack(parts: dict[str, BaseEstimator], top: BaseEstimator) -> StackingClassifier:
        frozen = [(name, FrozenEstimator(model)) for name, model in parts.items()]
        return StackingClassifier(frozen, FrozenEstimator(top), cv="prefit").fit(*wiring)

    calibrated = {}
    for name, model in classifier.estimators_.items():
        plain = map(_unwrapped, model.fold_models)
        folds = [(f"fold_{n}", FrozenEstimator(fold)) for n, fold in enumerate(plain)]
        mean = VotingClassifier(folds, voting="soft").fit(*wiring)
        calibrated[name] = stack({"mean": mean}, model.calibration)
    return stack(calibrated, classifier.network_)


def _unwrapped(model: BaseEstimator) -> BaseEstimator:
    return model.estimator_ if isinstance(model, WithShortcuts) else model


def as_joblib(model: BaseEstimator) -> bytes:
    file = io.BytesIO()
    joblib.dump(model, file, compress=3)
    return file.getvalue()
