"""Columns that tell the label too well, as one that is written after the outcome would."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...errors import quote
from ...evaluation.metrics import Ranking
from ...formats import listed
from ...models.cross_fitting import group_splits
from ..features import MOST_CATEGORIES
from ..question import Answer, QuestionError
from .quick_forest import FOLDS, MATTERS, MOST_ROWS, quick_auc

# What a column's ROC AUC by itself can be.
TELLING, STRONG, VERY_STRONG, PERFECT = 0.8, 0.9, 0.96, 0.999


@dataclass(frozen=True, eq=False)
class Leaks:
    # Each column's ROC AUC by itself.
    alone: pd.Series
    # Those that say the same as the label, in other words.
    restating: list[str]
    # Those that look like records of the outcome.
    suspects: list[str] = field(default_factory=list)
    # A measurement on which the score hangs, and the ROC AUC of all the other columns.
    doubtful: str = ""
    others: float = np.nan

    @property
    def names(self) -> list[str]:
        return [*self.restating, *self.suspects, *filter(None, [self.doubtful])]

    def question(self) -> QuestionError:
        name = quote(self.doubtful)
        return QuestionError(
            f"Is {name} known before the outcome?",
            f"By itself it has a ROC AUC of {self.alone[self.doubtful]:.2f}. The other columns "
            f"together have {self.others:.2f}. If it is known only afterwards, it is a leak, and "
            "the scores would be too good.",
            [
                Answer("Yes, so use it", {"use": [self.doubtful]}),
                Answer("No, so leave it out", {"ignore": [self.doubtful]}),
            ],
        )

    def warning(self, names: list[str]) -> str:
        named = listed([f"{quote(name)} ({self.alone[name]:.2f})" for name in names], 12)
        subject = "One column has" if len(names) == 1 else "Each of these columns has"
        return (
            f"These scores may come from a leak. {subject} a very high ROC AUC by itself: {named}. "
            "If a column is known only after the outcome, leave it out, or the scores will be too "
            "good."
        )


def find_leaks(table: pd.DataFrame, truth: pd.Series, groups: pd.Series, classes: int) -> Leaks:
    """A strong column is suspect only if the other columns do clearly worse.

    `classes` is the label's number of values. A column of numbers with more is a measurement.
    """
    truth = truth.sample(frac=1, random_state=0).groupby(truth).head(MOST_ROWS // 2)
    table, groups = table.loc[truth.index], groups[truth.index]
    counts, is_number = table.nunique(), table.dtypes.eq("float64")
    is_measurement = is_number & (counts > classes)
    folds = groups.factorize(sort=True)[0] % FOLDS
    by_value = _aucs(table.apply(lambda values: _as_scores(values, truth, folds)), truth)
    by_blanks = _aucs(_blanks(table, truth, is_measurement), truth)
    alone = pd.concat([by_value, by_blanks], axis=1).max(axis=1).sort_values(ascending=False)

    has_few_values = ~is_measurement & (counts <= MOST_CATEGORIES)
    restates = (by_blanks >= PERFECT) | (has_few_values & (by_value >= PERFECT))
    restating = list(table.columns[restates])
    telling = [name for name in alone.index[alone >= TELLING] if name not in restating]
    # What is written after an outcome is mostly a record: a flag, a reason, or a filled-in cell.
    records = [name for name in telling if not is_measurement[name] or by_blanks[name] >= TELLING]
    strong = [name for name in telling if alone[name] >= STRONG]
    measurement = [name for name in strong if name not in records][:1]
    has_telling_blanks = by_blanks[records].max() >= TELLING
    if not (strong or has_telling_blanks):
        return Leaks(alone, restating)

    others = table.drop(columns=[*restating, *records, *measurement])
    without = quick_auc(others, truth, group_splits(folds, FOLDS)).value
    needed = [name for name in strong if alone[name] - without >= MATTERS]
    doubtful = [name for name in measurement if name in needed and alone[name] >= VERY_STRONG]
    suspects = []
    if has_telling_blanks or set(needed) & set(records):
        # Beside a leak, the other telling columns are likely to be leaks too.
        beside = {*records, *(name for name in measurement if name in needed)} - set(doubtful)
        suspects = [name for name in telling if name in beside]
    return Leaks(alone, restating, suspects, next(iter(doubtful), ""), without)


def _as_scores(values: pd.Series, truth: pd.Series, folds: np.ndarray) -> pd.Series:
    """A measurement's rank, or a category's share of positives in the other folds."""
    if values.dtype == float and values.nunique() > MOST_CATEGORIES:
        ranks = values.rank(pct=True).fillna(0.5)
        return ranks if ranks[truth == 1].mean() >= ranks.mean() else -ranks
    codes = values.factorize(use_na_sentinel=False)[0]
    in_all, in_its_fold = truth.groupby(codes), truth.groupby([codes, folds])
    positives = in_all.transform("sum") - in_its_fold.transform("sum")
    cases = in_all.transform("size") - in_its_fold.transform("size")
    return (positives / cases).fillna(truth.mean())


def _blanks(table: pd.DataFrame, truth: pd.Series, is_measurement: pd.Series) -> pd.DataFrame:
    """Which cells are blank, turned so that a higher value means positive.

    An amount such as a refund is 0 for all of one class, and then 0 counts as blank too.
    """
    is_zero = table.eq(0) & is_measurement
    is_blank = table.isna() | (is_zero & is_zero.groupby(truth).all().any())
    return is_blank ^ (is_blank[truth == 1].mean() < is_blank.mean())


def _aucs(scores: pd.DataFrame, truth: pd.Series) -> pd.Series:
    return pd.Series({name: Ranking(truth, scores[name]).auc() for name in scores}, dtype=float)
