"""Did a change make a model better, or could the difference be chance?

A model is judged by how it ranks the cases, with average precision. The threshold plays no part.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..formats import capitalised, counted
from ..memo import once_for_each
from .intervals import Interval, bundled, jackknife
from .metrics import ratio
from .predictions import Predictions

# Other seasons would give another difference, and so would training again. All the seasons of a
# fold share its models' luck, so their spread shows only the first. Nadeau and Bengio (2003) add
# the second as a multiple of it: 1 + 3/2 for three folds, and a little less for more.
LUCK_OF_TRAINING = 2.5
FEWEST_GROUPS = 2

Scorer = Callable[[np.ndarray], float]


@dataclass(frozen=True)
class Verdict:
    before: float
    after: float
    # The ends of the change's 95% interval.
    low: float
    high: float
    # As in "in cross-validation on 44 seasons".
    where: str
    # The part of the change that comes from choosing features on these same cases.
    selection_bias: float = 0.0

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def interval(self) -> Interval:
        return Interval(self.change, self.low, self.high)

    @property
    def is_real(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def word(self) -> str:
        return "better" if self.low > 0 else "worse" if self.high < 0 else "could be chance"

    def opening(self, change: str) -> str:
        """`change` is a phrase such as "adding “Points”"."""
        if self.is_real:
            return f"{capitalised(change)} is {self.word}:"
        return f"The effect of {change} could be chance:"

    @property
    def movement(self) -> str:
        """As in "rose from 0.80 to 0.83". A real change gets the digits that it needs to show."""
        digits = 2
        while self.is_real and f"{self.before:.{digits}f}" == f"{self.after:.{digits}f}":
            digits += 1
        before, after = f"{self.before:.{digits}f}", f"{self.after:.{digits}f}"
        if before == after:
            return f"stayed at {after}"
        return f"{'rose' if self.change > 0 else 'fell'} from {before} to {after}"

    @property
    def reason(self) -> str:
        return f"average precision {self.movement}, {self.where}"

    def sentence(self, change: str) -> str:
        return f"{self.opening(change)} {self.reason}."


def judge(runs: tuple[Predictions, Predictions], models: tuple[str, str]) -> Verdict | None:
    """The change in average precision from the first to the second, on the groups that both have.

    It is measured in cross-validation, which has far more cases, unless a model has none.
    """
    tested = [run.largest_test_of(model) for run, model in zip(runs, models, strict=True)]
    is_cross_validated = tested[0] is not runs[0] and tested[1] is not runs[1]
    first, second = tested if is_cross_validated else runs
    shared = first.named_groups[1].intersection(second.named_groups[1]).sort_values()
    if len(shared) < FEWEST_GROUPS:
        return None

    bundles, count = bundled(np.arange(len(shared)))
    bundle_of = pd.Series(bundles, shared)
    before, after = _scorer(first, models[0], bundle_of), _scorer(second, models[1], bundle_of)
    change = _change(before, after, count)
    if np.isnan(change.low):
        return None
    # The interval must also hold the change without the search's flattery.
    bias = second.selection_bias - first.selection_bias if is_cross_validated else 0.0
    low, high = change.low - max(bias, 0), change.high - min(bias, 0)

    words = second.words
    groups = counted(len(shared), words.group if second.has_groups else words.case)
    where = f"in cross-validation on {groups}"
    if not is_cross_validated:
        is_trained = any(run.training is not None for run in runs)
        where = f"on {groups} held out" + ", as this model has no cross-validation" * is_trained
    return Verdict(before(np.ones(count)), after(np.ones(count)), low, high, where, bias)


@once_for_each
def against_each(predictions: Predictions, model: str) -> dict[str, Verdict]:
    """The change from one of a run's models to each of the others."""
    others = [other for other in predictions.models if other != model]
    verdicts = {other: judge((predictions, predictions), (model, other)) for other in others}
    return {other: verdict for other, verdict in verdicts.items() if verdict}


def _change(before: Scorer, after: Scorer, count: int) -> Interval:
    """With few positives, a lucky group lifts both scores in proportion, and so the gap too.

    The gap as a share of the scores is steadier, so the interval is worked out on that.
    """

    def share(weights: np.ndarray) -> float:
        old, new = before(weights), after(weights)
        return float(ratio(new - old, new + old))

    total = before(np.ones(count)) + after(np.ones(count))
    return Interval(*(total * end for end in jackknife(share, count, LUCK_OF_TRAINING)))


def _scorer(predictions: Predictions, model: str, bundle_of: pd.Series) -> Scorer:
    """Average precision, given a weight for each bundle of groups. Other groups weigh nothing."""
    codes, names = predictions.named_groups
    bundles = bundle_of.reindex(names, fill_value=-1).to_numpy()[codes]
    ranking = predictions.ranking(model)
    return lambda weights: ranking.average_precision(np.append(weights, 0)[bundles])
