"""Did a change make a model better, or could the difference be chance?"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ..formats import counted
from .predictions import Predictions

# Other seasons would give another difference, and so would training again. All the seasons of a
# fold share its models' luck, so their spread shows only the first. Nadeau and Bengio (2003) add
# the second as a multiple of it: 1 + 3/2 for three folds, and a little less for more.
LUCK_OF_TRAINING = 2.5
FEWEST_GROUPS = 5


@dataclass(frozen=True)
class Verdict:
    before: float
    after: float
    # The ends of the change's 95% interval.
    low: float
    high: float
    # As in "in cross-validation on 44 seasons".
    where: str

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def word(self) -> str:
        return "better" if self.low > 0 else "worse" if self.high < 0 else "could be chance"

    @property
    def opening(self) -> str:
        return f"This {self.word}." if self.word == "could be chance" else f"This is {self.word}."

    @property
    def reason(self) -> str:
        digits = 2 if abs(self.change) >= 0.02 else 3
        before, after = f"{self.before:.{digits}f}", f"{self.after:.{digits}f}"
        moved = f"{'rose' if self.change > 0 else 'fell'} from {before} to {after}"
        return f"F-beta {f'stayed at {after}' if before == after else moved}, {self.where}."


def judge(
    runs: tuple[Predictions, Predictions], models: tuple[str, str], threshold: float, beta: float
) -> Verdict | None:
    """The change in F-beta from the first to the second, paired on the groups that both have.

    It is measured in cross-validation, which has far more cases, unless a model has none.
    """
    folds = [run.cross_validated for run in runs]
    crossed = [run for run, model in zip(folds, models, strict=True) if run and model in run.models]
    is_cross_validated = len(crossed) == len(runs)
    sides = crossed if is_cross_validated else runs
    before, after = (
        _sums_by_group(side, model, threshold, beta, places)
        for side, model, places in zip(sides, models, _shared_groups(*sides), strict=True)
    )
    if len(before) < FEWEST_GROUPS or not (before[:, 1].any() and after[:, 1].any()):
        return None
    (old, old_pulls), (new, new_pulls) = _f_beta(before), _f_beta(after)
    variance = LUCK_OF_TRAINING * len(before) * np.var(new_pulls - old_pulls, ddof=1)
    margin = stdtrit(len(before) - 1, 0.975) * np.sqrt(variance)

    words = sides[1].words
    groups = counted(len(before), words.group if sides[1].has_groups else words.case)
    where = f"in cross-validation on {groups}" if is_cross_validated else f"on {groups} held out"
    return Verdict(old, new, float(new - old - margin), float(new - old + margin), where)


def _shared_groups(one: Predictions, other: Predictions) -> list[np.ndarray]:
    """The places, among each one's groups, of those that both have."""
    shared = one.named_groups[1].intersection(other.named_groups[1])
    return [side.named_groups[1].get_indexer(shared) for side in (one, other)]


def _sums_by_group(
    predictions: Predictions, model: str, threshold: float, beta: float, places: np.ndarray
) -> np.ndarray:
    """A row for each of those groups: the top of F-beta's fraction, and its bottom."""
    terms, codes = predictions.f_beta_terms(model, threshold, beta), predictions.named_groups[0]
    return np.column_stack([np.bincount(codes, term)[places] for term in terms])


def _f_beta(sums: np.ndarray) -> tuple[float, np.ndarray]:
    """F-beta over all groups, and how far each group pulls it up or down."""
    top, bottom = sums.T
    value = top.sum() / bottom.sum()
    return float(value), (top - value * bottom) / bottom.sum()
