"""What a threshold does to a set of scores. A case is picked when its score reaches it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

THRESHOLD_STEPS = 1000
THRESHOLDS = np.arange(THRESHOLD_STEPS + 1) / THRESHOLD_STEPS
# The score of a real positive that never reached a model. No threshold picks it.
NEVER_PICKED = -np.inf
METRIC_NAMES = {
    "precision": "Precision",
    "recall": "Recall",
    "f_beta": "F-beta",
    "specificity": "Specificity",
    "accuracy": "Accuracy",
}


def ratio(numerator: Any, denominator: Any) -> Any:
    """NaN, meaning undefined, where there is nothing to divide by."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.divide(numerator, denominator)


@dataclass(frozen=True)
class Counts:
    """A confusion matrix: four numbers, or four arrays with an entry for each threshold.

    In the standard terms, they are the true positives, the false positives, the false negatives
    and the true negatives.
    """

    hits: Any
    wrong_picks: Any
    misses: Any
    right_passes: Any

    @property
    def picks(self) -> Any:
        return self.hits + self.wrong_picks

    @property
    def positives(self) -> Any:
        return self.hits + self.misses

    @property
    def negatives(self) -> Any:
        return self.wrong_picks + self.right_passes

    def f_beta(self, beta: float) -> Any:
        weighted_hits = (1 + beta**2) * self.hits
        return ratio(weighted_hits, weighted_hits + (beta**2 * self.misses + self.wrong_picks))

    def metrics(self, beta: float = 1.0) -> dict[str, Any]:
        return {
            "precision": ratio(self.hits, self.picks),
            "recall": ratio(self.hits, self.positives),
            "f_beta": self.f_beta(beta),
            "specificity": ratio(self.right_passes, self.negatives),
            "accuracy": ratio(self.hits + self.right_passes, self.positives + self.negatives),
        }


def count(truth: ArrayLike, scores: ArrayLike, threshold: Any) -> Counts:
    """The confusion matrix at one threshold, or at each of an array of them."""
    is_positive, values = np.asarray(truth, dtype=bool), np.asarray(scores)
    positives, negatives = np.sort(values[is_positive]), np.sort(values[~is_positive])
    misses = np.searchsorted(positives, threshold)
    right_passes = np.searchsorted(negatives, threshold)
    return Counts(len(positives) - misses, len(negatives) - right_passes, misses, right_passes)


# What a threshold is chosen for. Higher is better.
Goal = Callable[[Counts], Any]


def f_beta_goal(beta: float) -> Goal:
    return lambda counts: np.fmax(counts.f_beta(beta), 0)


def best_of(thresholds: np.ndarray, values: np.ndarray) -> float:
    """Of equally good thresholds the middle one, which leaves room on both sides for new cases."""
    best = thresholds[values == values.max()]
    return float(best[(len(best) - 1) // 2])


def between(low: float, high: float) -> float:
    """A short number above `low` that does not pass `high`: the middle, with few digits."""
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next((value for value in rounded if low < value < high), float(high))


def best_cuts(
    truth: ArrayLike, scores: ArrayLike, goals: Sequence[Goal], top: float
) -> list[float]:
    """For each goal, the best of all thresholds up to `top`."""
    values = np.asarray(scores)
    # Lowering the threshold gains nothing until it reaches a positive, so only those are tried.
    cuts = np.unique(np.append(values[np.asarray(truth, dtype=bool)], top))
    cuts, scored = cuts[cuts > NEVER_PICKED], values[values > NEVER_PICKED]
    counts = count(truth, values, cuts)
    best = (best_of(cuts, goal(counts)) for goal in goals)
    # Any threshold down to the score below picks the same cases.
    return [between(scored[scored < cut].max(), cut) if cut > scored.min() else cut for cut in best]


def best_threshold(truth: ArrayLike, scores: ArrayLike, beta: float = 1.0) -> float:
    return best_of(THRESHOLDS, f_beta_goal(beta)(count(truth, scores, THRESHOLDS)))


def top_picks(scores: ArrayLike, picks: int) -> np.ndarray:
    """True for the `picks` highest scores.

    Equal scores draw lots. The rows' order must not decide, since it may hint at the truth.
    """
    values = np.asarray(scores)
    # With one fixed seed, every season would draw nearly the same lots.
    shuffled = np.random.default_rng([len(values), picks]).permutation(len(values))
    best_first = shuffled[np.argsort(-values[shuffled], kind="stable")]
    picked = np.zeros(len(values), dtype=bool)
    picked[best_first[:picks]] = True
    return picked


def case_losses(truth: ArrayLike, scores: ArrayLike) -> dict[str, np.ndarray]:
    """Scores that are means over cases, one entry a case."""
    is_positive, values = np.asarray(truth, dtype=bool), np.asarray(scores)
    chance_of_truth = np.where(is_positive, values.clip(min=0), 1 - values)
    return {
        "accuracy": ((values >= 0.5) == is_positive).astype(float),
        "brier": (1 - chance_of_truth) ** 2,
        "log_loss": -np.log(np.maximum(chance_of_truth, 1e-15)),
    }


class Ranking:
    """Cases sorted once, so that AUC and average precision cost one pass with any weights."""

    def __init__(self, truth: ArrayLike, scores: ArrayLike) -> None:
        values = np.asarray(scores, dtype=float)
        is_positive = np.asarray(truth, dtype=bool)
        # Only a positive's score is a turn in the curves. The cases between two turns are one step.
        turns = np.unique(-values[is_positive])
        steps = np.searchsorted(turns, -values) + np.searchsorted(turns, -values, "right")
        self._steps = 2 * len(turns) + 1
        # Each step has two counters: one for its negatives, and then one for its positives.
        self._places = 2 * steps + is_positive
        self._can_be_picked = -turns > NEVER_PICKED

    def _cumulative(self, weights: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """The hits and the wrong picks so far, as the threshold comes down step by step."""
        sums = np.bincount(self._places, weights, 2 * self._steps).reshape(-1, 2)
        return np.append(0, np.cumsum(sums[:, 1])), np.append(0, np.cumsum(sums[:, 0]))

    def auc(self, weights: np.ndarray | None = None) -> float:
        hits, wrong_picks = self._cumulative(weights)
        return float(ratio(np.trapezoid(hits, wrong_picks), hits[-1] * wrong_picks[-1]))

    def average_precision(self, weights: np.ndarray | None = None) -> float:
        hits, wrong_picks = self._cumulative(weights)
        # Every second step is a turn. Its precision counts once for each positive found there.
        at_turns = hits[2::2]
        found = np.diff(hits[::2])
        precision = at_turns / np.maximum(at_turns + wrong_picks[2::2], 1e-300)
        return float(ratio(found @ (precision * self._can_be_picked), hits[-1]))


def average_precision(truth: ArrayLike, scores: ArrayLike) -> float:
    """The mean of the precisions, with the threshold at each positive's score in turn."""
    thresholds = np.sort(np.asarray(scores)[np.asarray(truth, dtype=bool)])
    counts = count(truth, scores, thresholds[thresholds > NEVER_PICKED])
    return float(ratio(np.sum(counts.hits / counts.picks), len(thresholds)))


def average_precisions(truth: ArrayLike, scores: pd.DataFrame) -> dict[str, float]:
    return {name: average_precision(truth, scores[name]) for name in scores}


def reliability(truth: ArrayLike, scores: ArrayLike) -> pd.DataFrame:
    """Mean probability against the share that came true, in bins of equal width."""
    cases = pd.DataFrame({"predicted": np.asarray(scores), "observed": np.asarray(truth)})
    bins = 10 if len(cases) >= 1000 else 5
    by_bin = cases.groupby(np.minimum(cases["predicted"] * bins, bins - 1).astype(int))
    return by_bin.mean().assign(cases=by_bin.size()).reset_index(drop=True)
