"""95% intervals that keep whole groups together, such as seasons or matches.

They are jackknife intervals: each group is left out in turn, and the spread of the results gives
the standard error. Student's t then widens the interval where the groups are few.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from .metrics import ratio

MOST_BUNDLES = 50
COULD_BE_CHANCE = "If an interval includes 0, the difference could be chance"


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return self.text(3)

    def text(self, digits: int) -> str:
        if np.isnan(self.value):
            return "undefined"
        if np.isnan(self.low):
            # One group alone says nothing of how much groups vary.
            return f"{self.value:z.{digits}f}"
        return f"{self.value:z.{digits}f} ({self.low:z.{digits}f} to {self.high:z.{digits}f})"

    def within(self, lowest: float, highest: float) -> "Interval":
        return Interval(*map(float, np.clip(self, lowest, highest)))


def bundled(groups: ArrayLike) -> tuple[np.ndarray, int]:
    """Each case's bundle, and their number. Many groups are dealt into fewer, to save time."""
    codes, distinct = pd.factorize(np.asarray(groups))
    # At random, because a table's rows may follow a pattern.
    places = np.random.default_rng(0).permutation(len(distinct))
    return places[codes] % MOST_BUNDLES, min(len(distinct), MOST_BUNDLES)


def _interval(value: float, without_each: np.ndarray, widening: float = 1) -> Interval:
    count = len(without_each)
    variance = widening * (count - 1) * np.var(without_each)
    margin = float(stdtrit(count - 1, 0.975) * np.sqrt(variance))
    return Interval(float(value), float(value) - margin, float(value) + margin)


def jackknife(
    statistic: Callable[[np.ndarray], float], count: int, widening: float = 1
) -> Interval:
    """`statistic` gets a weight for each of `count` groups. `widening` multiplies the variance."""
    without_each = np.array([statistic(weights) for weights in 1 - np.eye(count)])
    return _interval(statistic(np.ones(count)), without_each, widening)


def interval_by_groups(
    statistic: Callable[[np.ndarray], float], groups: ArrayLike, widening: float = 1
) -> Interval:
    """`statistic` gets a weight for each case."""
    bundles, count = bundled(groups)
    return jackknife(lambda weights: statistic(weights[bundles]), count, widening)


def ratio_interval(numerators: ArrayLike, denominators: ArrayLike, groups: ArrayLike) -> Interval:
    """The interval of sum(numerators) / sum(denominators)."""
    codes = pd.factorize(np.asarray(groups))[0]
    above, below = (np.bincount(codes, np.asarray(t, float)) for t in (numerators, denominators))
    without_each = ratio(above.sum() - above, below.sum() - below)
    return _interval(ratio(above.sum(), below.sum()), without_each)


def mean_interval(values: ArrayLike, groups: ArrayLike | None = None) -> Interval:
    size = len(np.asarray(values))
    return ratio_interval(values, np.ones(size), np.arange(size) if groups is None else groups)
