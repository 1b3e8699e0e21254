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
        """On the held-out cases."""
        return -self.goal(predictions.counts(model, threshold))

    def describe(self, predictions: Predictions, model: str, threshold: float) -> str:
        counts = predictions.counts(model, threshold)
        return (
            f"Misses: {counts.misses:,}, which cost {self.miss:g} each. "
            f"Wrong picks: {counts.wrong_picks:,}, which cost {self.wrong_pick:g} each."
        )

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
