"""Choose a threshold by what each kind of mistake costs."""

from dataclasses import dataclass
from typing import Any

from .metrics import Counts
from .predictions import Predictions


@dataclass(frozen=True)
class Costs:
    miss: float
    wrong_pick: float

    def total(self, predictions: Predictions, model: str, threshold: Any) -> Any:
        """On the held-out cases. A positive that was never scored is a miss at any threshold."""
        never_scored = self.miss * len(predictions.unscored)
        return never_scored - self.goal(predictions.counts(model, threshold))

    def describe(self, predictions: Predictions, model: str, threshold: float) -> str:
        counts, removed = predictions.counts(model, threshold), len(predictions.unscored)
        text = (
            f"Misses: {counts.misses + removed:,}, which cost {self.miss:g} each. "
            f"Wrong picks: {counts.wrong_picks:,}, which cost {self.wrong_pick:g} each."
        )
        return f"{text} {predictions.about_the_unscored(model, threshold)}".strip()

    def goal(self, counts: Counts) -> Any:
        """Minus the cost, because a goal is something to raise."""
        return -(self.miss * counts.misses + self.wrong_pick * counts.wrong_picks)

    def cheapest_threshold(self, predictions: Predictions, model: str) -> float | None:
        found = predictions.best_thresholds(model, [self.goal])
        return found[0] if found else None

    @property
    def break_even(self) -> float:
        """Where a perfectly calibrated model should be cut."""
        return self.wrong_pick / (self.miss + self.wrong_pick)
