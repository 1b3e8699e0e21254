"""Forward selection: start with no features, and add the most useful one at each step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..evaluation.intervals import interval_by_groups
from ..evaluation.metrics import Ranking, average_precision
from ..evaluation.verdict import LUCK_OF_TRAINING
from ..models.conditions import training_conditions
from ..progress import Progress, silent
from .candidates import Candidates, Encoded
from .quick_model import QuickModel

MOST_STEPS = 8
# A step is enough if no later one gains more than this.
SMALL_GAIN = 0.005


@dataclass(frozen=True, eq=False)
class Search:
    # A row for each step: the `feature` added, its `score`, and that score's `low` and `high`.
    table: pd.DataFrame
    # The average precision of guessing.
    guessing: float

    @property
    def enough(self) -> int:
        """The fewest steps that come close to the best score. 0 if that may be only guessing."""
        scores = self.table["score"]
        if not self.table["low"][scores.idxmax()] > self.guessing:
            return 0
        return int(np.argmax(scores >= scores.max() - SMALL_GAIN)) + 1


def choose(cases: Encoded) -> Iterator[tuple[str, np.ndarray]]:
    """Each step's feature, and the weights of the model that has all the features so far."""
    chosen: list[str] = []
    model = QuickModel(cases, [])
    for _ in range(min(MOST_STEPS, len(cases.columns))):
        trials = {name: model.switch(name) for name in cases.columns if name not in chosen}
        # Akaike's criterion: a category has many weights, and pays for each of them.
        best = max(trials, key=lambda name: trials[name].statistic - 2 * trials[name].degrees)
        chosen = [*chosen, best]
        model = QuickModel(cases, chosen)
        yield best, model.weights


def _out_of_fold(cases: Encoded, train: Callable[[Encoded], Sequence[np.ndarray]]) -> np.ndarray:
    """`train` gives some models' weights. Each model gets a row, with a score for every case."""
    scores = None
    for fold in np.unique(cases.folds):
        is_unseen = cases.folds == fold
        weights = np.array(train(cases.only(~is_unseen)))
        if scores is None:
            scores = np.empty((len(weights), len(cases.truth)))
        scores[:, is_unseen] = weights @ cases.matrix[is_unseen].T
    return np.asarray(scores)


@training_conditions()
def best_features(
    make_candidates: Callable[[Any], Candidates], settings: Any, progress: Progress = silent
) -> Search:
    """A search flatters itself, so each fold makes its own, and is scored on cases it never saw."""
    progress(0.0, "Searching for the best few features")
    candidates = make_candidates(settings)
    cases, done = candidates.encoded, 0

    def search(seen: Encoded) -> list[np.ndarray]:
        nonlocal done
        done += 1
        progress(done / (len(candidates.splits) + 1), "Searching for the best few features")
        return [weights for _, weights in choose(seen)]

    features = [feature for feature, _ in choose(cases)]
    rankings = [Ranking(cases.truth, step) for step in _out_of_fold(cases, search)]
    scores = [
        interval_by_groups(ranking.average_precision, cases.groups, LUCK_OF_TRAINING).within(0, 1)
        for ranking in rankings
    ]
    table = pd.DataFrame(scores).rename(columns={"value": "score"})
    table *= candidates.best_possible
    table.insert(0, "feature", features)
    return Search(table, candidates.best_possible * float(cases.truth.mean()))


def selection_bias(candidates: Candidates) -> float:
    """How much cross-validation flatters the features in use, if they are the search's own.

    The search saw every fold, so those features have had a look at their own test. The bias is
    their score, minus the score when each fold chooses its own features in the same way.
    """
    cases, in_use = candidates.encoded, list(candidates.in_use)
    if len(in_use) > MOST_STEPS or len(in_use) == len(cases.columns):
        return 0.0
    steps = _steps_of(in_use, cases)
    if not steps:
        return 0.0

    def both_ways(seen: Encoded) -> list[np.ndarray]:
        its_own = [feature for feature, _ in islice(choose(seen), steps[-1] + 1)]
        choices = in_use, [its_own[step] for step in steps]
        return [QuickModel(seen, features).weights for features in choices]

    flattered, honest = (average_precision(cases.truth, s) for s in _out_of_fold(cases, both_ways))
    return max(0.0, candidates.best_possible * (flattered - honest))


def _steps_of(features: Sequence[str], cases: Encoded) -> list[int]:
    """The steps at which the search adds these features. Empty unless it adds them all."""
    steps = []
    for step, (feature, _) in enumerate(choose(cases)):
        if feature in features:
            steps.append(step)
        if len(steps) == len(features):
            return steps
    return []
