"""The line that a model's scores lie on: probabilities, or units of their own."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .metrics import THRESHOLD_STEPS

# Scores are crowded at zero when nine in ten lie in the lowest hundredth of their scale.
CROWDED_SHARE, CROWDED_PART = 0.9, 0.01
MOST_POWERS_OF_TEN = 12


@dataclass(frozen=True)
class Scale:
    name: str
    low: float
    high: float
    step: float
    digits: int
    # Where scores are crowded at zero, the steps grow by a fixed factor from this one on.
    first_step: float | None = None

    @property
    def is_probability(self) -> bool:
        return self.name == "Probability"

    @property
    def is_logarithmic(self) -> bool:
        return self.first_step is not None

    @property
    def thresholds(self) -> np.ndarray:
        """The places at which the slider stops."""
        if self.first_step:
            growing = np.geomspace(self.first_step, self.high, THRESHOLD_STEPS)
            rounded = [float(f"{value:.3g}") for value in growing[:-1]]
            return np.unique([0, *rounded, self.high])
        steps = round((self.high - self.low) / self.step)
        return np.round(self.low + np.arange(steps + 1) * self.step, self.digits)

    @property
    def middle(self) -> float:
        """The threshold until one is chosen."""
        return float(self.thresholds[len(self.thresholds) // 2])

    def along(self, threshold: Any) -> Any:
        """How far along the line a threshold is drawn, from 0 to 1."""
        return np.interp(threshold, self.thresholds, np.linspace(0, 1, len(self.thresholds)))

    def at(self, position: float) -> float:
        """A link holds a number from 0 to 1, and so says nothing of a visitor's own units."""
        if self.is_probability:
            return position
        return float(self.thresholds[round(position * (len(self.thresholds) - 1))])

    def position_of(self, threshold: float) -> float:
        return threshold if self.is_probability else round(float(self.along(threshold)), 6)


PROBABILITY = Scale("Probability", 0, 1, 1 / THRESHOLD_STEPS, 3)


def scale_of(scores: np.ndarray) -> Scale:
    low, high = float(scores.min()), float(scores.max())
    scale = PROBABILITY if low >= 0 and high <= 1 else _in_round_steps(low, high)
    is_small = (scores > 0) & (scores < CROWDED_PART * scale.high)
    if low < 0 or not is_small.any() or np.mean(is_small | (scores == 0)) < CROWDED_SHARE:
        return scale
    smallest = max(np.quantile(scores[is_small], 0.01), scale.high / 10**MOST_POWERS_OF_TEN)
    return replace(scale, low=0, first_step=10.0 ** math.floor(math.log10(smallest)))


def _in_round_steps(low: float, high: float) -> Scale:
    """The last step lies above every score."""
    power = math.floor(math.log10((high - low or 1) / (THRESHOLD_STEPS / 2)))
    step, digits = 10.0**power, max(-power, 0)
    ends = math.floor(low / step), math.floor(high / step) + 1
    return Scale(
        "Score", round(ends[0] * step, digits), round(ends[1] * step, digits), step, digits
    )
