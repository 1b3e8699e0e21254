"""95% intervals that keep whole groups together, such as seasons or matches."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from .metrics import ratio

RESAMPLES, MOST_GROUPS = 400, 10_000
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


@lru_cache(maxsize=4)
def _times_drawn(groups: int) -> np.ndarray:
    """A row for each resample. The draws are fixed, so comparisons are paired."""
    generator = np.random.default_rng(0)
    draws = (generator.integers(groups, size=groups) for _ in range(RESAMPLES))
    return np.array([np.bincount(drawn, None, groups).astype(np.uint8) for drawn in draws])


def _numbered(groups: ArrayLike) -> tuple[np.ndarray, int]:
    codes, distinct = pd.factorize(np.asarray(groups))
    if len(distinct) <= MOST_GROUPS:
        return codes, len(distinct)
    # Random bundles of groups give the same interval as the groups do, and far sooner.
    return np.random.default_rng(0).permutation(len(distinct))[codes] % MOST_GROUPS, MOST_GROUPS


def _interval(value: float, draws: np.ndarray, groups: int) -> Interval:
    defined = draws[~np.isnan(draws)]
    ends = np.percentile(defined, [2.5, 97.5]) if len(defined) and groups > 1 else [np.nan] * 2
    return Interval(float(value), *map(float, ends))


def bootstrap(statistic: Callable[[np.ndarray], float], groups: ArrayLike) -> Interval:
    """`statistic` gets a weight for each case."""
    codes, size = _numbered(groups)
    draws = np.array([statistic(times.astype(float)[codes]) for times in _times_drawn(size)])
    return _interval(statistic(np.ones(len(codes))), draws, size)


def ratio_interval(numerators: ArrayLike, denominators: ArrayLike, groups: ArrayLike) -> Interval:
    """The interval of sum(numerators) / sum(denominators)."""
    codes, size = _numbered(groups)
    above, below = (np.bincount(codes, np.asarray(t, float)) for t in (numerators, denominators))
    draws = ratio(*(np.einsum("dg,g->d", _times_drawn(size), sums) for sums in (above, below)))
    return _interval(ratio(above.sum(), below.sum()), draws, size)


def mean_interval(values: ArrayLike, groups: ArrayLike | None = None) -> Interval:
    size = len(np.asarray(values))
    return ratio_interval(values, np.ones(size), np.arange(size) if groups is None else groups)


def bundled(groups: ArrayLike) -> tuple[np.ndarray, int]:
    """Each case's bundle, and their number. Many groups are dealt into fewer, to save time."""
    codes, distinct = pd.factorize(np.asarray(groups))
    return codes % MOST_BUNDLES, min(len(distinct), MOST_BUNDLES)


def jackknife(
    statistic: Callable[[np.ndarray], float], count: int, widening: float = 1
) -> Interval:
    """Leave out each of `count` groups in turn. `statistic` gets a weight for each group.

    The variance is multiplied by `widening`.
    """
    value = statistic(np.ones(count))
    without_each = [statistic(weights) for weights in 1 - np.eye(count)]
    variance = widening * (count - 1) * np.var(without_each)
    margin = float(stdtrit(count - 1, 0.975) * np.sqrt(variance))
    return Interval(value, value - margin, value + margin)
