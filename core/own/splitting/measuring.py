"""Would a split by single rows flatter the model? We measure that, and ask if we cannot tell why.

A quick forest is tested on rows at random, and then on whole subjects or on the latest rows.
"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import quote
from ...evaluation.intervals import Interval
from ...models.cross_fitting import Split, group_splits
from ..question import Answer, QuestionError
from ..reading.labelled import Labelled
from .leaks import find_leaks
from .quick_forest import FOLDS, MATTERS, MOST_ROWS, quick_auc
from .subjects import Subjects, copy_groups, deal_out, repeating_columns, stretches

# Of each kind, only the likeliest columns are measured, since each takes about half a second.
MOST_MEASURED = 2
# A sample keeps so many rows of a subject, or of a stretch of time, so that they stay alike.
ROWS_TOGETHER = 30
BIRTH_HEADING = re.compile(r"(?i)birth|born|dob")


@dataclass(frozen=True)
class Figures:
    """The quick forest's ROC AUC, tested both ways."""

    by_rows: float
    apart: Interval

    @property
    def fall(self) -> float:
        """0 where it could be chance."""
        return self.by_rows - self.apart.value if self.apart.high < self.by_rows else 0

    @property
    def matters(self) -> bool:
        return self.fall >= MATTERS

    @property
    def calls_for_caution(self) -> bool:
        """Near 1 there is little room to fall, so three times the errors counts too."""
        return self.matters or self.fall >= max(MATTERS / 10, 2 * (1 - self.by_rows))

    def note(self, apart: str) -> str:
        return (
            "Single rows, held out at random, would make the model look too good. A quick model "
            f"has a ROC AUC of {self.by_rows:.2f} on those, but {self.apart.value:.2f} on {apart}. "
            f"So the scores here are for {apart}, and they are the ones to trust."
        )


@dataclass(frozen=True, eq=False)
class Caution:
    """What to hold out in place of single rows: whole subjects, or the latest dates."""

    subjects: Subjects | None = None
    date_column: str = ""
    # Both figures, where they differ.
    note: str = ""


def choose_caution(labelled: Labelled, left_out: list[str]) -> Caution:
    """Raises a question where the split matters, and the table does not settle it."""
    # Copies of a row stay together anyway, and would make every column look like a subject's.
    copies = copy_groups(labelled, labelled.label.truth.index)
    truth = labelled.label.truth[~copies.duplicated()]
    rows = truth.index.to_series()
    repeating, dates = repeating_columns(labelled), _date_columns(labelled)
    plain = [subjects for subjects in repeating if subjects.is_plain]
    unclear = _most_alike([subjects for subjects in repeating if not subjects.is_plain], truth)
    neighbours = Subjects("", stretches(rows, len(rows) // ROWS_TOGETHER + 1), is_plain=False)
    may_be_in_order = not dates and neighbours.are_many and bool(_most_alike([neighbours], truth))
    if not (plain or dates or unclear or may_be_in_order):
        return Caution()

    # A leak would score well both ways, and hide the difference.
    leaks = find_leaks(labelled.usable, truth, rows, len(labelled.label.classes)).names
    named = [subjects.column for subjects in repeating]
    features = labelled.usable.drop(columns=[name for name in leaks if name not in named])
    settled = {}
    for subjects in plain[:MOST_MEASURED]:
        figures = _with_subjects_apart(features, truth, subjects.names)
        settled[Caution(subjects, note=figures.note("new subjects"))] = figures
    for name in dates:
        figures = _with_the_latest_apart(features, truth, labelled.columns[name].values)
        settled[Caution(date_column=name, note=figures.note("the latest rows"))] = figures
    if cautious := [caution for caution, figures in settled.items() if figures.calls_for_caution]:
        return max(cautious, key=lambda caution: settled[caution].fall)

    in_use = features.drop(columns=[name for name in left_out if name in named], errors="ignore")
    for subjects in unclear:
        if (figures := _with_subjects_apart(in_use, truth, subjects.names)).matters:
            raise _question_on_subjects(subjects.column, figures)
    if may_be_in_order:
        figures = _with_subjects_apart(in_use, truth, neighbours.names)
        if figures.matters:
            raise _question_on_order(figures)
    # Whole subjects cost nothing, and their intervals are right.
    return Caution(next((subjects for subjects in plain if subjects.are_many), None))


def _date_columns(labelled: Labelled) -> list[str]:
    """Those that could say when a row was recorded. One that orders the table comes first."""
    dates = {
        name: column.values.dropna()
        for name, column in labelled.columns.items()
        if column.type == "date" and not column.problem and not BIRTH_HEADING.search(name)
        if column.values.isna().mean() < 0.05
    }
    return sorted(dates, key=lambda name: not dates[name].is_monotonic_increasing)[:MOST_MEASURED]


def _most_alike(candidates: list[Subjects], truth: pd.Series) -> list[Subjects]:
    """Those whose rows share their label most often, if that is more often than by chance."""
    likeness = {subjects: _likeness(subjects, truth) for subjects in candidates}
    alike = [subjects for subjects in candidates if likeness[subjects] > MATTERS / 2]
    return sorted(alike, key=likeness.__getitem__, reverse=True)[:MOST_MEASURED]


def _likeness(subjects: Subjects, truth: pd.Series) -> float:
    """The correlation between the labels of two rows that have the same value."""
    names = subjects.names[truth.index].dropna()
    labels = truth[names.index]
    # People of one age are alike too, but no more so than those a year apart.
    is_measurement = names.dtype == float and subjects.column
    near = stretches(names, 10) if is_measurement else np.zeros(len(names))
    errors = labels - labels.groupby(near).transform("mean")
    sums, sizes = errors.groupby(names).sum(), names.value_counts()
    products = (sums**2).sum() - (errors**2).sum()
    return float(products / max((sizes * (sizes - 1)).sum(), 1) / truth.var())


def _sample(groups: pd.Series) -> pd.Index:
    """Some groups, each with enough of its rows."""
    shuffled = groups.sample(frac=1, random_state=0)
    kept = shuffled.groupby(shuffled).head(max(ROWS_TOGETHER, MOST_ROWS // groups.nunique()))
    sizes = kept.value_counts().sample(frac=1, random_state=0)
    return kept.index[kept.isin(sizes.index[sizes.cumsum() <= MOST_ROWS])]


def _with_subjects_apart(features: pd.DataFrame, truth: pd.Series, names: pd.Series) -> Figures:
    rows = _sample(names[truth.index].dropna())
    splits = group_splits(deal_out(names[rows], truth[rows], seed=0), FOLDS)
    return _both_ways(features.loc[rows], truth[rows], splits)


def _with_the_latest_apart(features: pd.DataFrame, truth: pd.Series, times: pd.Series) -> Figures:
    times = times[truth.index].dropna()
    rows = _sample(stretches(times, len(times) // ROWS_TOGETHER + 1))
    is_latest = (stretches(times[rows], 4) == stretches(times[rows], 4).max()).to_numpy()
    split = np.flatnonzero(~is_latest), np.flatnonzero(is_latest)
    return _both_ways(features.loc[rows], truth[rows], [split])


def _both_ways(features: pd.DataFrame, truth: pd.Series, apart: list[Split]) -> Figures:
    """The rows come in a random order."""
    by_rows = group_splits(range(len(truth)), FOLDS)
    return Figures(quick_auc(features, truth, by_rows).value, quick_auc(features, truth, apart))


def _question_on_subjects(column: str, figures: Figures) -> QuestionError:
    return QuestionError(
        f"Will new rows have the same values of {quote(column)} as this table, or new ones?",
        f"A quick model has a ROC AUC of {figures.by_rows:.2f} if they have the same ones, and "
        f"{figures.apart.value:.2f} if they have new ones. For example, a hospital sees the same "
        "regions every year, but new patients. Choose what is true, and not the higher score.",
        [
            Answer("The same ones", {"holdout_as": "rows"}),
            Answer("New ones", {"holdout_column": column, "holdout_as": "groups"}),
        ],
    )


def _question_on_order(figures: Figures) -> QuestionError:
    return QuestionError(
        "Were these rows recorded one after another, so that new rows will come after them?",
        f"Rows that stand close together are alike. A quick model has a ROC AUC of "
        f"{figures.by_rows:.2f} on rows whose neighbours it has seen, and "
        f"{figures.apart.value:.2f} on other rows.",
        [
            Answer("Yes, so hold out the last rows", {"holdout_as": "last"}),
            Answer("No, new rows will lie among these", {"holdout_as": "rows"}),
        ],
    )
