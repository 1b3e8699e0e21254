"""Two remedies for a rare class: give it more weight, or leave out most of the other class."""

import numpy as np

IMBALANCE_REMEDIES = {"none": "None", "weights": "Class weights", "undersample": "Undersampling"}


def case_weights(
    truth: np.ndarray, imbalance: str, sample_weight: np.ndarray | None = None
) -> np.ndarray | None:
    """Each row's weight, with a mean of 1. With a remedy, both classes weigh the same in all.

    Calibration needs these weights too, or it would undo the remedy.
    """
    if imbalance == "none":
        return None if sample_weight is None else sample_weight / sample_weight.mean()
    weights = np.ones(len(truth)) if sample_weight is None else sample_weight
    classes = truth.astype(int)
    class_totals = np.bincount(classes, weights)
    return np.asarray(weights / class_totals[classes] * len(truth) / 2)


def undersampled(rows: np.ndarray, truth: np.ndarray, seed: int) -> np.ndarray:
    """All the rows of the rarer class, and as many of the other."""
    negatives, positives = rows[truth[rows] == 0], rows[truth[rows] == 1]
    rare, common = sorted([negatives, positives], key=len)
    sample = np.random.default_rng(seed).choice(common, len(rare), replace=False)
    return np.sort(np.concatenate([rare, sample]))
