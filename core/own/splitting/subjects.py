"""Rows that belong together: copies, and the rows of one subject, such as a patient's visits.

A model can recognise a subject by its figures, so a subject's rows must stay on one side. What
tells a subject from an ordinary category, such as a region, is that its rows are much alike.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...errors import quote
from ..reading.columns import ID_HEADING, Column
from ..reading.labelled import Labelled

SUBJECT_HEADING = re.compile(
    r"(?i)^name$|(?<![a-z])(subj(ect)?|patient|participant|person|respondent|student|customer"
    r"|client|user|employee|player|speaker|animal|household)[\W_]*(id|name|no|nr|num(ber)?)?\W*$"
)
# The end of bed_B00_1, P07-visit2, S3v1 or scan_12_04.png.
LAST_COUNTER = r"(\w)(?:[\W_]+[a-z]*\d+\)?|_[a-z])(?:\.[a-z]\w{1,3})?$|(\d)[a-z]+\d*$"
FEWEST_SUBJECTS, MANY_SUBJECTS = 8, 25
# No subject has more than this share of the rows, and at least this share are repeats.
LARGEST_SHARE, FEWEST_REPEATS = 0.25, 0.05
ROWS_COMPARED = 2000
# Where more rows than this would match another by chance, equal rows are not taken for copies.
CHANCE_MATCHES = 0.05
# Likeness runs from 0, for rows that are as unlike as any two, to 1, for equal rows.
SOME, MUCH, VERY_MUCH = 0.2, 0.45, 0.7


@dataclass(frozen=True, eq=False)
class Subjects:
    column: str
    # Each row's subject. It is missing where the cell is blank.
    names: pd.Series
    is_part_of_the_id: bool = False
    # With no id, a figure that stays the same, such as a height, can still tell who is who.
    is_a_measurement: bool = False

    @property
    def source(self) -> str:
        without = " without its last counter" if self.is_part_of_the_id else ""
        return quote(self.column) + without


class Likeness(NamedTuple):
    """How alike two rows of one subject are."""

    features: float
    label: float
    # Whether some column, such as the visit's number, repeats across subjects but never in one.
    has_visits: bool

    @property
    def is_some(self) -> bool:
        return max(self.features, self.label) >= SOME


def copy_groups(labelled: Labelled, rows: pd.Index, without: str = "") -> pd.Series:
    """A number for each row, which its copies share."""
    # Over all usable columns, so that ticking a feature does not change the split.
    usable = (c for c in labelled.columns.values() if not c.problem and c.name != without)
    facts = pd.DataFrame({column.name: column.values[rows] for column in usable}, rows, copy=False)
    shares = (facts[name].value_counts(normalize=True, dropna=False) for name in facts)
    if len(rows) * np.prod([(share**2).sum() for share in shares]) > CHANCE_MATCHES:
        return pd.Series(range(len(rows)), rows)
    return pd.Series(pd.factorize(_hashes(facts))[0], rows)


def _hashes(rows: pd.DataFrame) -> pd.Series:
    return pd.util.hash_pandas_object(rows, index=False)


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


def find_subjects(labelled: Labelled, truth: pd.Series, without: str = "") -> Subjects | None:
    """Judged on the rows that `truth` has. Of several columns, the one with the likest rows."""
    columns = labelled.columns.values()
    # Ranks, so that no wild value counts for much.
    ranks = {
        c.name: c.values[truth.index].rank(pct=True).astype(np.float32)
        for c in columns
        if not c.problem
    }
    facts = pd.DataFrame(ranks, truth.index).fillna(0)
    categories = [column.name for column in columns if column.type == "category"]
    # Copies of a row are alike in any column.
    distinct_rows = facts.index[~_hashes(facts).duplicated()] if ranks else facts.index
    found = {}
    for column in columns:
        # What the user has called a category or a number is no subject.
        if column.name == without or (column.name in labelled.retyped and column.type != "id"):
            continue
        is_named = column.type == "id" or bool(SUBJECT_HEADING.search(column.name))
        for subjects in _readings(column):
            names = subjects.names[truth.index if is_named else distinct_rows].dropna()
            if len(names) >= len(distinct_rows) / 2 and _repeats(names):
                likeness = _likeness(names, facts, categories, truth)
                if _is_a_subject(column.name, names, likeness, is_named):
                    found[subjects] = (
                        is_named and likeness.is_some,
                        not subjects.is_a_measurement,
                        likeness.features + likeness.label,
                    )
    return max(found, key=found.__getitem__, default=None)


def _readings(column: Column) -> Iterator[Subjects]:
    """The ways in which a column could name subjects."""
    values = column.values
    if column.type in ("id", "category", "number"):
        has_decimals = column.type == "number" and bool((values % 1).any())
        yield Subjects(column.name, values, is_a_measurement=has_decimals)
    if column.type == "id":
        stems = values.str.replace(LAST_COUNTER, r"\1\2", regex=True)
        if stems.nunique() < values.nunique() / 2 and not _repeats(values.dropna()):
            yield Subjects(column.name, stems, is_part_of_the_id=True)


def _repeats(names: pd.Series) -> bool:
    sizes = names.value_counts()
    return bool(
        len(sizes) >= FEWEST_SUBJECTS
        and sizes.max() <= LARGEST_SHARE * len(names)
        and len(names) - len(sizes) >= FEWEST_REPEATS * len(names)
    )


def _is_a_subject(heading: str, names: pd.Series, likeness: Likeness, is_named: bool) -> bool:
    sizes = names.value_counts()
    if is_named:
        # Two people can share a name, so without a clear heading their rows must be alike.
        is_clear = ID_HEADING.search(heading) or SUBJECT_HEADING.search(heading)
        is_one_of_many = bool(is_clear) and len(sizes) >= MANY_SUBJECTS
        return is_one_of_many or likeness.is_some or likeness.has_visits
    if sizes.mean() < 1.8:
        return False
    # Regions and postcodes differ in size, where subjects are measured about equally often.
    if len(sizes) >= MANY_SUBJECTS and sizes.std() <= 0.7 * sizes.mean():
        # No real measurement decides the label for one number, but not for the next.
        is_a_code = names.dtype == float and sizes.mean() >= 3 and likeness.label >= MUCH
        if likeness.features >= MUCH or is_a_code:
            return True
    return likeness.features >= VERY_MUCH or (likeness.has_visits and likeness.is_some)


def _likeness(
    names: pd.Series, facts: pd.DataFrame, categories: list[str], truth: pd.Series
) -> Likeness:
    rows, same_subject, next_subject = _rows_to_compare(names)
    first, is_category = facts.loc[rows].to_numpy(), facts.columns.isin(categories)
    gaps = [first - facts.loc[others].to_numpy() for others in (same_subject, next_subject)]
    within, between = (np.where(is_category, gap != 0, gap**2).mean(axis=0) for gap in gaps)
    each = (1 - pd.Series(within, facts.columns) / between).clip(lower=0).dropna()
    # The column itself is no evidence, and nor is a second name for the same thing.
    aliases = [
        n for n in each.index[each == 1] if facts[n][names.index].nunique() == names.nunique()
    ]
    equal_within, equal_between = ((gap == 0).mean(axis=0) for gap in gaps)
    other_label_within, other_label_between = (
        np.mean(truth[rows].to_numpy() != truth[others].to_numpy())
        for others in (same_subject, next_subject)
    )
    return Likeness(
        features=float(np.nan_to_num(each.drop(aliases).mean())),
        # The small constant keeps a handful of unlike neighbours from counting as evidence.
        label=float((other_label_between - other_label_within) / (other_label_between + 0.05)),
        has_visits=bool(((equal_within == 0) & (equal_between >= 0.03)).any()),
    )


def _rows_to_compare(names: pd.Series) -> list[pd.Index]:
    """Some rows, each with another row of its own subject and with a row of the next subject.

    People of one age are alike too, but no more so than those a year apart. That is why a number
    is compared with the next number. Names are put in a random order.
    """
    generator = np.random.default_rng(0)
    codes, distinct = pd.factorize(names, sort=True)
    if names.dtype != float:
        codes = generator.permutation(len(distinct))[codes]
    order, sizes = np.argsort(codes, kind="stable"), np.bincount(codes)
    codes, starts = codes[order], np.cumsum(sizes) - sizes
    first = generator.choice(np.flatnonzero(sizes[codes] > 1), ROWS_COMPARED)
    own = codes[first]
    following = np.where(own + 1 < len(sizes), own + 1, own - 1)
    second = starts[own] + (first - starts[own] + generator.integers(1, sizes[own])) % sizes[own]
    third = starts[following] + generator.integers(sizes[following])
    return [names.index[order[places]] for places in (first, second, third)]
