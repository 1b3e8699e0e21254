"""A fitted hybrid from inside: its network, and where its models disagree."""

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPClassifier

from ..memo import once_for_each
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
