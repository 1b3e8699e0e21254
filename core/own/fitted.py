"""The models that were trained on a user's table, and what they need to know of its columns."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer

from ..errors import quote
from ..evaluation.importance import falls_when_shuffled
from ..evaluation.intervals import Interval
from ..formats import counted, listed
from ..models.conditions import training_conditions
from ..models.fitting import chance
from ..models.hybrid import HybridClassifier
from ..progress import Progress, silent
from .features import features_by_column
from .reading.columns import Column

LOGISTIC = "logistic"
# A figure is far outside if it passes an end of the training range by this share of that range.
FAR_OUTSIDE = 0.5


@dataclass(frozen=True, eq=False)
class Feature:
    """What the training rows showed of one column."""

    type: str
    date_order: str = ""
    is_a_clock: bool = False
    categories: frozenset[str] = frozenset()
    low: float = np.nan
    high: float = np.nan
    has_blanks: bool = False

    def note_on(self, column: Column, written: pd.Series) -> list[str]:
        """What the new rows have that the training rows did not."""
        name, values = quote(column.name), column.values.dropna()
        if values.empty:
            return [f"{name} is empty."]
        notes = []
        if self.type == "category":
            odd = values[~values.isin(self.categories)]
            spelt = [quote(text) for text in written[odd.drop_duplicates().index]]
            what = f"a new category in {name}: {listed(spelt, 4)}"
        else:
            blanks = written.eq("").sum()
            if blanks and not self.has_blanks:
                rows = counted(blanks, "row")
                notes.append(f"{name} is blank in {rows}, so those scores are rough.")
            reach = FAR_OUTSIDE * (self.high - self.low)
            odd = values[~values.between(self.low - reach, self.high + reach)]
            what = f"a {self.type} in {name} that is far outside the training data"
        if len(odd):
            verb = "has" if len(odd) == 1 else "have"
            notes.append(f"{counted(len(odd), 'row')} {verb} {what}.")
        return notes


def describe_feature(column: Column, training: pd.Index) -> Feature:
    values = column.values[training]
    if column.type == "category":
        return Feature(column.type, categories=frozenset(values.dropna()))
    seen = {"low": values.min(), "high": values.max(), "has_blanks": values.hasnans}
    return Feature(column.type, column.date_order, column.is_a_clock, **seen)


@dataclass(frozen=True, eq=False)
class Fitted:
    label: str
    ids: list[str]
    features: dict[str, Feature]
    # How the table wrote its blanks and its numbers.
    has_exact_blanks: bool
    thousands_mark: str
    encoder: ColumnTransformer
    hybrid: HybridClassifier
    logistic: BaseEstimator
    # Some held-out rows, encoded, and their truth.
    sample: tuple[np.ndarray, np.ndarray]

    def scores(self, matrix: np.ndarray) -> pd.DataFrame:
        return self.hybrid.predict_each(matrix).assign(**{LOGISTIC: chance(self.logistic, matrix)})

    @training_conditions()
    def importance(self, model: str, progress: Progress = silent) -> dict[str, Interval]:
        def score(matrix: np.ndarray) -> np.ndarray:
            if model == LOGISTIC:
                return chance(self.logistic, matrix)
            return np.asarray(self.hybrid.predict_each(matrix)[model])

        return falls_when_shuffled(score, *self.sample, features_by_column(self.encoder), progress)
