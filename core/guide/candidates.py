"""The training cases with every feature on offer, whether it is in use or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..models.cross_fitting import Split

# A large table is sampled, and its rarest categories are left out, so that a hint stays quick.
MOST_ROWS, MOST_CELLS = 20_000, 1_500_000
MOST_CATEGORIES, MOST_CATEGORY_COLUMNS = 50, 400
FEWEST_OF_A_CLASS = 50
# In standard deviations. One wild value must not decide a test.
FURTHEST_OUT = 5


@dataclass(frozen=True, eq=False)
class Encoded:
    """Cases as numbers. The matrix's first column is all ones, for the intercept."""

    matrix: np.ndarray
    # Each feature's columns. A category has several.
    columns: dict[str, slice]
    truth: np.ndarray
    groups: np.ndarray
    folds: np.ndarray

    def only(self, rows: np.ndarray) -> "Encoded":
        matrix = np.asfortranarray(self.matrix[rows])
        return Encoded(matrix, self.columns, self.truth[rows], self.groups[rows], self.folds[rows])

    def columns_of(self, features: Sequence[str]) -> np.ndarray:
        """With the intercept's."""
        return np.r_[0, *(self.columns[feature] for feature in features)]


@dataclass(frozen=True, eq=False)
class Candidates:
    # A column for each feature. One that does not hold numbers is a category.
    table: pd.DataFrame
    truth: pd.Series
    # Cases that share a group, such as a season, are not independent.
    groups: pd.Series
    # The folds of the run's own cross-validation.
    splits: Sequence[Split]
    in_use: Sequence[str]
    # The names on screen. A feature without one is shown by its own.
    names: Mapping[str, str]
    # The real positives whom a filter removed. They count as misses.
    unscored: int = 0

    @property
    def best_possible(self) -> float:
        """The average precision of a perfect model, which still misses the unscored."""
        positives = float(self.truth.sum())
        return positives / (positives + self.unscored)

    @cached_property
    def encoded(self) -> Encoded:
        numbers = self.table.select_dtypes(["number", "bool"])
        categories = self.table.drop(columns=numbers.columns)
        each = min(MOST_CATEGORIES, MOST_CATEGORY_COLUMNS // max(categories.shape[1], 1))
        rows = self._sample(numbers.shape[1] + categories.nunique().clip(upper=each).sum())

        standardised = _standardised(numbers.iloc[rows])
        blocks = {name: standardised[:, [place]] for place, name in enumerate(numbers)}
        blocks |= {name: _one_hot(categories[name].iloc[rows], each) for name in categories}
        columns, start = {}, 1
        for name in self.table:
            end = start + blocks[name].shape[1]
            columns[name] = slice(start, end)
            start = end
        matrix = np.vstack([np.ones(len(rows)), *(blocks[name].T for name in self.table)]).T

        folds = np.empty(len(self.table), dtype=int)
        for fold, (_, unseen) in enumerate(self.splits):
            folds[unseen] = fold
        truth, groups = self.truth.to_numpy(bool), self.groups.factorize()[0]
        return Encoded(matrix, columns, truth[rows], groups[rows], folds[rows])

    def _sample(self, width: int) -> np.ndarray:
        """The places of the rows to use. A rare class needs more of them."""
        rarer_share = self.truth.value_counts(normalize=True).min()
        count = max(min(MOST_ROWS, MOST_CELLS / max(width, 1)), FEWEST_OF_A_CLASS / rarer_share)
        return np.sort(np.random.default_rng(0).permutation(len(self.table))[: int(count)])


def _standardised(numbers: pd.DataFrame) -> np.ndarray:
    """A blank counts as the mean."""
    values = np.ma.masked_invalid(numbers.to_numpy(float), copy=False)
    scaled = (values - values.mean(axis=0)) / values.std(axis=0)
    return np.asarray(scaled.filled(0).clip(-FURTHEST_OUT, FURTHEST_OUT))


def _one_hot(values: pd.Series, most: int) -> np.ndarray:
    codes = values.factorize(use_na_sentinel=False)[0]
    commonest = np.argsort(-np.bincount(codes), kind="stable")[:most]
    return np.asarray(codes[:, None] == commonest, dtype=float)
