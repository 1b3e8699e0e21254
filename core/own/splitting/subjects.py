"""Rows that belong together: copies, and the rows of one subject, such as a patient's visits."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...errors import quote
from ..reading.columns import NAMED_ID
from ..reading.labelled import Labelled

SUBJECT_HEADING = re.compile(
    r"(?i)(?<![a-z])(subj(ect)?|patient|participant|person|respondent|student|customer"
    r"|client|user|employee|player|speaker|animal|household)[\W_]*(id|name|no|nr|num(ber)?)?\W*$"
)
# The end of bed_B00_1, P07-visit2, S3v1 or scan_12_04.png.
LAST_COUNTER = r"(\w)(?:[\W_]+[a-z]*\d+\)?|_[a-z])(?:\.[a-z]\w{1,3})?$|(\d)[a-z]+\d*$"
# A column with fewer values is an ordinary category, unless its heading says otherwise.
MANY_SUBJECTS = 15
# No subject has more than this share of the rows, and at least this share are repeats.
LARGEST_SHARE, FEWEST_REPEATS = 0.25, 0.05
# Where more rows than this would match another by chance, equal rows are not taken for copies.
CHANCE_MATCHES = 0.05


@dataclass(frozen=True, eq=False)
class Subjects:
    column: str
    # Each row's subject. It is missing where the cell is blank.
    names: pd.Series
    # Whether the table itself says that these are subjects.
    is_plain: bool
    is_part_of_the_id: bool = False

    @property
    def are_many(self) -> bool:
        return bool(self.names.nunique() >= MANY_SUBJECTS)

    @property
    def source(self) -> str:
        without = " without its last counter" if self.is_part_of_the_id else ""
        return quote(self.column) + without


def repeating_columns(labelled: Labelled) -> list[Subjects]:
    """Every column whose values could name subjects. A type that the user gave rules one out."""
    found = []
    for name, column in labelled.columns.items():
        if column.type in ("date", "text") or (name in labelled.retyped and column.type != "id"):
            continue
        if _repeats(column.values):
            has_a_plain_heading = SUBJECT_HEADING.search(name) or NAMED_ID.search(name)
            is_plain = bool(has_a_plain_heading) or name in labelled.retyped
            found.append(Subjects(name, column.values, is_plain))
        elif column.type == "id":
            stems = column.values.str.replace(LAST_COUNTER, r"\1\2", regex=True)
            if _repeats(stems):
                found.append(Subjects(name, stems, is_plain=True, is_part_of_the_id=True))
    return [subjects for subjects in found if subjects.is_plain or subjects.are_many]


def _repeats(names: pd.Series) -> bool:
    sizes = names.value_counts()
    is_mostly_filled = sizes.sum() >= len(names) / 2
    is_spread = sizes.max() <= LARGEST_SHARE * len(names)
    return bool(is_mostly_filled and is_spread and len(sizes) <= (1 - FEWEST_REPEATS) * sizes.sum())


def plain_subjects(labelled: Labelled, without: str = "") -> Subjects | None:
    """Those of the first column that plainly names many subjects."""
    plain = (found for found in repeating_columns(labelled) if found.is_plain and found.are_many)
    return next((found for found in plain if found.column != without), None)


def copy_groups(labelled: Labelled, rows: pd.Index, without: str = "") -> pd.Series:
    """A number for each row, which the rows with the same features share."""
    # Over all usable columns, so that ticking a feature does not change the split.
    facts = labelled.usable.drop(columns=without, errors="ignore").loc[rows]
    shares = (facts[name].value_counts(normalize=True, dropna=False) for name in facts)
    if len(rows) * np.prod([(share**2).sum() for share in shares]) > CHANCE_MATCHES:
        return pd.Series(range(len(rows)), rows)
    return pd.Series(pd.factorize(pd.util.hash_pandas_object(facts, index=False))[0], rows)


def kept_together(copies: pd.Series, subjects: Subjects | None) -> pd.Series:
    """For each row, the first row of its group, which holds its copies and its subject's rows."""
    groups = copies
    if subjects:
        names = subjects.names[copies.index].dropna()
        # A graph that joins each set of copies to its subjects.
        ends = copies[names.index], len(copies) + pd.factorize(names)[0]
        graph = coo_array((np.ones(len(names)), ends), shape=(2 * len(copies),) * 2)
        groups = pd.Series(connected_components(graph, directed=False)[1][copies], copies.index)
        if groups.nunique() < names.nunique() / 2:
            # These rows match by chance, and would join everyone into one group.
            return kept_together(pd.Series(range(len(copies)), copies.index), subjects)
    return groups.index.to_series().groupby(groups).transform("min")


def deal_out(groups: pd.Series, truth: pd.Series, seed: int) -> pd.Series:
    """Number the groups so that folds dealt in turn share out each class."""
    classes = truth.groupby(groups).agg(["min", "max"]).sum(axis=1)
    order = classes.sample(frac=1, random_state=seed).sort_values(ascending=False, kind="stable")
    return groups.map(pd.Series(range(len(order)), order.index))


def stretches(times: pd.Series, count: int) -> pd.Series:
    """A number for each row's stretch of time. Rows of one moment share a stretch."""
    return (times.rank(method="min") - 1) * count // len(times)
