"""95% bootstrap intervals that resample whole groups, such as seasons or matches."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

RESAMPLES, MOST_GROUPS = 400, 10_000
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


def bootstrap(statistic: Callable[[np.ndarray], float], groups: ArrayLike) -> Interval:
    """`statistic` gets a weight for each case. The draws are fixed, so comparisons are paired."""
    codes, distinct = pd.factorize(np.asarray(groups))
    generator, size = np.random.default_rng(0), len(distinct)
    if size > MOST_GROUPS:
        # Random bundles of groups give the same interval as the groups do, and far sooner.
        codes, size = generator.permutation(size)[codes] % MOST_GROUPS, MOST_GROUPS
    counts = (
        np.bincount(generator.integers(size, size=size), None, size) for _ in range(RESAMPLES)
    )
    draws = np.array([statistic(times.astype(float)[codes]) for times in counts])
    defined = draws[~np.isnan(draws)]
    low, high = (
        np.percentile(defined, [2.5, 97.5]) if len(defined) and size > 1 else (np.nan, np.nan)
    )
    return Interval(float(statistic(np.ones(len(codes)))), float(low), float(high))


def ratio_interval(numerators: ArrayLike, denominators: ArrayLike, groups: ArrayLike) -> Interval:
    """The interval of sum(numerators) / sum(denominators)."""
    codes = pd.factorize(np.asarray(groups))[0]
    above = np.bincount(codes, np.asarray(numerators, dtype=float))
    below = np.bincount(codes, np.asarray(denominators, dtype=float))

    def statistic(weights: np.ndarray) -> float:
        total = weights @ below
        return float(weights @ above / total) if total else np.nan

    return bootstrap(statistic, np.arange(len(above)))


def mean_interval(values: ArrayLike, groups: ArrayLike | None = None) -> Interval:
    size = len(np.asarray(values))
    return ratio_interval(values, np.ones(size), np.arange(size) if groups is None else groups)
