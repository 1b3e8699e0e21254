"""The label: the column that says which rows are positive."""

from dataclasses import dataclass
from difflib import get_close_matches

import pandas as pd

from ...errors import LabError, quote
from ...formats import listed
from ...tables.table import Table
from .columns import plain_values, values_of

MOST_CLASSES = 100
POSITIVE_WORDS = ("1", "yes", "y", "true", "t", "positive", "pos", "+")
NEGATIVE_WORDS = ("0", "-1", "no", "n", "false", "f", "negative", "neg", "-")


@dataclass(frozen=True, eq=False)
class Label:
    name: str
    positive: str
    classes: list[str]
    # 1 or 0, for each row that has a label.
    truth: pd.Series

    @property
    def meaning(self) -> str:
        return f"A row is positive when {quote(self.name)} is {quote(self.positive)}."


def read_label(table: Table, name: str, positive: str) -> Label:
    labels = values_of(table, name)
    # A spreadsheet's error is no class.
    labels = labels.mask(labels.str.fullmatch(r"#\S+[!?]")).dropna()
    counts = labels.value_counts()
    classes = list(counts.index)
    if len(classes) < 2:
        raise LabError(f"Column {quote(name)} has only one class, or none. Two are needed.")
    if len(classes) > MOST_CLASSES:
        raise LabError(
            f"Column {quote(name)} has {len(classes):,} different values. A label can have "
            f"{MOST_CLASSES} at most."
        )
    _refuse_slips(name, labels, counts)
    wanted = usual_positive(classes)
    if positive:
        # Read among the classes, where a minus is a value and not a blank.
        wanted = plain_values(
            pd.Series([positive, *classes], dtype="str"), table.has_exact_blanks
        ).iloc[0]
    if wanted not in classes:
        problem = f"has no {quote(positive)}" if positive else "needs its positive value named"
        found = listed([quote(value) for value in classes], 8)
        raise LabError(f"Column {quote(name)} {problem}. It has {found}.")
    return Label(name, str(wanted), classes, (labels == wanted).astype(int))


def _refuse_slips(name: str, labels: pd.Series, counts: pd.Series) -> None:
    """A lone "yse" among many of "yes" would be counted as a no."""
    common = counts.index[counts >= 10].tolist()
    if len(common) > 2:
        return
    for stray in counts.index[counts <= 2]:
        if stray.isalpha() and (meant := get_close_matches(stray, common, 1, cutoff=0.65)):
            raise LabError(
                f"Row {labels.eq(stray).idxmax()}, column {quote(name)}: {quote(stray)} looks "
                f"like a typing mistake for {quote(meant[0])}. Correct it, or leave it blank."
            )


def usual_positive(classes: list[str]) -> str | None:
    """Only where the values themselves say which it is."""
    known = [word for word in POSITIVE_WORDS if word in classes]
    return known[0] if known and len(classes) == 2 else None
