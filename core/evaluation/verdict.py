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

# A difference has two sources of luck: which seasons we have, and how the training went. The spread
# between seasons shows only the first. To allow for the second, we multiply the variance by
# 1 + 3/2, which is the correction of Nadeau and Bengio (2003) for three folds.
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
        if not self.is_real:
            return "could be chance"
        return "better" if self.low > 0 else "worse"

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
    first, second = runs
    first_model, second_model = models
    is_cross_validated = first.has_folds_for(first_model) and second.has_folds_for(second_model)
    if is_cross_validated:
        first, second = first.largest_test_of(first_model), second.largest_test_of(second_model)
    shared = first.group_names.intersection(second.group_names).sort_values()
    if len(shared) < FEWEST_GROUPS:
        return None

    # The jackknife leaves out one group at a time. Very many groups go in bundles, to save time.
    bundles, count = bundled(np.arange(len(shared)))
    bundle_of = pd.Series(bundles, shared)
    before = _scorer(first, first_model, bundle_of)
    after = _scorer(second, second_model, bundle_of)
    change = _change(before, after, count)
    if np.isnan(change.low):
        return None

    # Features that a search chose on these same cases look too good, so we widen the interval.
    bias = second.selection_bias - first.selection_bias if is_cross_validated else 0.0
    low = change.low - max(bias, 0)
    high = change.high - min(bias, 0)

    groups = counted(len(shared), second.words.group if second.has_groups else second.words.case)
    if is_cross_validated:
        where = f"in cross-validation on {groups}"
    elif first.training is None and second.training is None:
        where = f"on {groups} held out"
    else:
        where = f"on {groups} held out, as this model has no cross-validation"
    every_group = np.ones(count)
    return Verdict(before(every_group), after(every_group), low, high, where, bias)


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
    value, low, high = jackknife(share, count, LUCK_OF_TRAINING)
    return Interval(total * value, total * low, total * high)


def _scorer(predictions: Predictions, model: str, bundle_of: pd.Series) -> Scorer:
    """Average precision, given a weight for each bundle of groups. Other groups weigh nothing."""
    bundle_of_group = bundle_of.reindex(predictions.group_names, fill_value=-1).to_numpy()
    bundle_of_case = bundle_of_group[predictions.group_numbers]
    ranking = predictions.ranking(model)

    def average_precision(weights: np.ndarray) -> float:
        # Bundle -1 takes the last weight, which is 0.
        return ranking.average_precision(np.append(weights, 0)[bundle_of_case])

    return average_precision
