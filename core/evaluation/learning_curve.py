"""Would more data help? Train on more and more of it, and test each time on the same cases."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..errors import LabError
from ..formats import counted
from ..models.conditions import training_conditions
from ..models.cross_fitting import group_splits
from ..progress import Progress, each, silent
from .intervals import interval_by_groups
from .metrics import Ranking, average_precisions
from .verdict import LUCK_OF_TRAINING

SHARES = (1 / 8, 1 / 4, 1 / 2, 1)
FEWEST_OF_EACH, FEWEST_GROUPS, MOST_SCORED = 8, 3, 2000
SMALL_GAIN, WIDE_GAP = 0.02, 0.1
SIDES = {"training": "Training", "held_out": "Held out"}


@dataclass(frozen=True, eq=False)
class Learner:
    """A study's training cases, and how it learns from some of them."""

    truth: ArrayLike
    # Cases that share one of these are added, or held out, together.
    groups: ArrayLike
    # Trains on the cases at the first places, and gives probabilities for those at the second.
    score: Callable[[np.ndarray, np.ndarray], pd.DataFrame]
    # The models' names on screen, the leading one first.
    models: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class LearningCurve:
    # A row for each amount: `cases`, and each model's average precision on the two SIDES.
    table: pd.DataFrame
    models: Mapping[str, str]
    reading: str


@training_conditions()
def learning_curve(learner: Learner, noun: str, progress: Progress = silent) -> LearningCurve:
    """A quarter of the training groups is the test, so the run's own holdout plays no part."""
    truth, groups = np.asarray(learner.truth, dtype=bool), np.asarray(learner.groups)
    pool, test = group_splits(groups, 4)[-1]
    order = np.random.default_rng(0).permutation(np.unique(groups[pool]))
    sizes = dict.fromkeys(max(round(share * len(order)), FEWEST_GROUPS) for share in SHARES)
    amounts = [pool[np.isin(groups[pool], order[:size])] for size in sizes if size <= len(order)]
    amounts = [seen for seen in amounts if _is_enough(truth[seen], groups[seen])]
    if len(amounts) < 2 or len(set(truth[test])) < 2:
        raise LabError("There is too little training data to try several amounts of it.")

    rows, leader, rankings = [], next(iter(learner.models)), []
    for seen, _ in each(amounts, progress, lambda seen: counted(len(seen), noun)):
        sample = seen[:: len(seen) // MOST_SCORED + 1]
        scores = learner.score(seen, np.concatenate([sample, test]))[list(learner.models)]
        parts = (sample, scores[: len(sample)]), (test, scores[len(sample) :])
        row: dict[str, float] = {"cases": len(seen), "positives": truth[seen].sum()}
        for side, (places, its_scores) in zip(SIDES, parts, strict=True):
            found = average_precisions(truth[places], its_scores)
            row |= {f"{model}_{side}": value for model, value in found.items()}
        rows.append(row)
        rankings.append(Ranking(truth[test], parts[1][1][leader]))

    table = pd.DataFrame(rows)
    before, after = rankings[-2:]
    # Single cases stand in where the test has too few groups for an interval.
    together = groups[test] if len(set(groups[test])) >= 5 else test

    def gain(weights: np.ndarray) -> float:
        return after.average_precision(weights) - before.average_precision(weights)

    luck = interval_by_groups(gain, together, LUCK_OF_TRAINING)
    margin = luck.high - luck.value
    reading = _read(table, leader, learner.models[leader], margin, noun)
    return LearningCurve(table, learner.models, reading)


def _is_enough(truth: np.ndarray, groups: np.ndarray) -> bool:
    return all(
        is_class.sum() >= FEWEST_OF_EACH and len(set(groups[is_class])) >= FEWEST_GROUPS
        for is_class in (truth, ~truth)
    )


def _read(table: pd.DataFrame, model: str, name: str, margin: float, noun: str) -> str:
    before, after = table[f"{model}_held_out"].iloc[-2:]
    fewer, most = table["cases"].iloc[-2:]
    gain, seen = after - before, table[f"{model}_training"].iloc[-1]
    if gain > margin:
        answer = "Yes." if gain > SMALL_GAIN else "Yes, but only a little."
    elif gain + margin < 2 * SMALL_GAIN:
        answer = "No, not much."
    else:
        answer = "No gain is clear, but the test is too small to rule one out."
    overfits = (
        f" On its own training data it scores {seen:.2f}, so it is still overfitting."
        if seen - after > WIDE_GAP
        else ""
    )
    return (
        f"{answer} From {fewer:,} to {counted(most, noun)}, the score of {name} on unseen "
        f"{noun}s went from {before:.3f} to {after:.3f}. Luck alone can move it by "
        f"{margin:.3f}.{overfits}"
    )
