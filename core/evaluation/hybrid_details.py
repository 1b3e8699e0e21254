"""A fitted hybrid from inside: its network, where its models disagree, and a stock copy."""

import io

import joblib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.neural_network import MLPClassifier

from ..memo import once_for_each
from .hybrid import HybridClassifier
from .predictions import Predictions


def weights_table(network: MLPClassifier, names: list[str]) -> pd.DataFrame:
    """A row for each hidden unit, and a last one for the output's bias."""
    table = pd.DataFrame(network.coefs_[0].T, columns=[f"From {name}" for name in names])
    table = table.assign(Bias=network.intercepts_[0], **{"To output": network.coefs_[1][:, 0]})
    table.loc[len(table), "Bias"] = network.intercepts_[1].item()
    table.insert(0, "Unit", [*(f"Hidden {n}" for n in range(1, len(table))), "Output"])
    return table


def disagreements(predictions: Predictions, models: list[str], threshold: float) -> pd.DataFrame:
    """The cases that some of `models` pick and others pass over, the most disputed first."""
    names = np.array([predictions.models[model] for model in (*models, "hybrid")])
    scores = np.column_stack([predictions.scores(model) for model in (*models, "hybrid")])
    picked, truth = scores >= threshold, predictions.truth
    rows = most_disputed(predictions, *models)
    rows = rows[picked[rows, :-1].any(axis=1) & ~picked[rows, :-1].all(axis=1)]
    return pd.DataFrame(
        {
            "Name": predictions.labels.array[rows],
            "Really": np.where(truth[rows], "Yes", "No"),
            **dict(zip(names.tolist(), scores[rows].T, strict=True)),
            "Right": [", ".join(names[picked[row] == truth[row]]) for row in rows],
        }
    )


@once_for_each
def most_disputed(predictions: Predictions, *models: str) -> np.ndarray:
    """The cases' places, from the widest spread of their scores to the narrowest."""
    spread = np.ptp([predictions.scores(model) for model in models], axis=0)
    return np.argsort(-spread, kind="stable")


def overruled(predictions: Predictions, models: list[str], threshold: float) -> list[str]:
    """The cases on which all of `models` agree, and the hybrid says the opposite."""
    *picked, hybrid = (predictions.scores(model) >= threshold for model in (*models, "hybrid"))
    return list(predictions.labels[np.not_equal(picked, hybrid).all(axis=0)])


def stock_hybrid(classifier: HybridClassifier, matrix: np.ndarray) -> StackingClassifier:
    """The same model from scikit-learn's own parts, so that it opens without this project."""
    # Every part is frozen: "fitting" on two rows only wires them together.
    wiring = matrix[[0, 0]], np.array([0, 1])

    def stack(parts: dict[str, BaseEstimator], top: BaseEstimator) -> StackingClassifier:
        frozen = [(name, FrozenEstimator(model)) for name, model in parts.items()]
        return StackingClassifier(frozen, FrozenEstimator(top), cv="prefit").fit(*wiring)

    calibrated = {}
    for name, model in classifier.estimators_.items():
        folds = [(f"fold_{n}", FrozenEstimator(fold)) for n, fold in enumerate(model.fold_models)]
        mean = VotingClassifier(folds, voting="soft").fit(*wiring)
        calibrated[name] = stack({"mean": mean}, model.calibration)
    return stack(calibrated, classifier.network_)


def as_joblib(model: BaseEstimator) -> bytes:
    file = io.BytesIO()
    joblib.dump(model, file, compress=3)
    return file.getvalue()
