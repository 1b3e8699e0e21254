"""The line that a model's scores lie on: probabilities, or units of their own."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .metrics import THRESHOLD_STEPS, between

# Scores are crowded at zero when nine in ten lie in the lowest hundredth of their scale.
CROWDED_SHARE, CROWDED_PART = 0.9, 0.01
MOST_POWERS_OF_TEN = 12
# An end of the probabilities is stretched when over this share of them lie within its last step.
CROWDED_END_SHARE, MOST_STOPS_AN_END = 0.1, 250


@dataclass(frozen=True)
class Scale:
    name: str
    low: float
    high: float
    step: float
    digits: int
    # Where scores are crowded at zero, the steps grow by a fixed factor from this one on.
    first_step: float | None = None
    # More stops, where many probabilities lie within the first step or the last.
    crowded_ends: tuple[float, ...] = ()

    @property
    def is_probability(self) -> bool:
        return self.name == "Probability"

    @property
    def is_logarithmic(self) -> bool:
        return self.first_step is not None

    @property
    def is_even(self) -> bool:
        return not (self.first_step or self.crowded_ends)

    @cached_property
    def thresholds(self) -> np.ndarray:
        """The marks along the line, which are drawn evenly apart."""
        if self.first_step:
            growing = np.geomspace(self.first_step, self.high, THRESHOLD_STEPS)
            rounded = [float(f"{value:.3g}") for value in growing[:-1]]
            return np.unique([0, *rounded, self.high])
        steps = round((self.high - self.low) / self.step)
        even = np.round(self.low + np.arange(steps + 1) * self.step, self.digits)
        return np.union1d(even, self.crowded_ends)

    @property
    def middle(self) -> float:
        """The threshold until one is chosen."""
        return 0.5 if self.crowded_ends else float(self.thresholds[len(self.thresholds) // 2])

    def along(self, threshold: Any) -> Any:
        """How far along the line a threshold is drawn, from 0 to 1."""
        return np.interp(threshold, self.thresholds, np.linspace(0, 1, len(self.thresholds)))

    def at(self, position: float) -> float:
        """A link holds a number from 0 to 1, and so says nothing of a visitor's own units."""
        if self.is_probability:
            return position
        exact = np.interp(position, np.linspace(0, 1, len(self.thresholds)), self.thresholds)
        return round(float(exact), 12 - math.ceil(math.log10(self.high - self.low)))

    def position_of(self, threshold: float) -> float:
        return threshold if self.is_probability else float(self.along(threshold))


PROBABILITY = Scale("Probability", 0, 1, 1 / THRESHOLD_STEPS, 3)


def scale_of(scores: np.ndarray) -> Scale:
    low, high = float(scores.min()), float(scores.max())
    scale = PROBABILITY if low >= 0 and high <= 1 else _in_round_steps(low, high)
    is_small = (scores > 0) & (scores < CROWDED_PART * scale.high)
    if low < 0 or not is_small.any() or np.mean(is_small | (scores == 0)) < CROWDED_SHARE:
        return _with_stretched_ends(scores) if scale.is_probability else scale
    smallest = max(np.quantile(scores[is_small], 0.01), scale.high / 10**MOST_POWERS_OF_TEN)
    return replace(scale, low=0, first_step=10.0 ** math.floor(math.log10(smallest)))


def _with_stretched_ends(scores: np.ndarray) -> Scale:
    step, stops = PROBABILITY.step, list[float]()
    for start in (0, 1 - step):
        inside = scores[(scores > start) & (scores < start + step)]
        if len(inside) > CROWDED_END_SHARE * len(scores):
            values = np.unique([start, *inside, start + step])
            values = values[:: len(values) // MOST_STOPS_AN_END + 1]
            stops += map(between, values[:-1], values[1:])
    return replace(PROBABILITY, crowded_ends=tuple(stops))


def _in_round_steps(low: float, high: float) -> Scale:
    """The last step lies above every score."""
    power = math.floor(math.log10((high - low or 1) / (THRESHOLD_STEPS / 2)))
    step, digits = 10.0**power, max(-power, 0)
    ends = math.floor(low / step), math.floor(high / step) + 1
    return Scale(
        "Score", round(ends[0] * step, digits), round(ends[1] * step, digits), step, digits
    )
