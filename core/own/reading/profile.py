"""What the page needs to know of a table to offer choices. The table itself stays in the worker."""

import re
from dataclasses import dataclass
from functools import cache

import pandas as pd
from sklearn.datasets import load_breast_cancer, make_moons

from ...formats import csv_bytes
from ...progress import Progress, silent
from ...tables.table import heading_key
from .columns import UNCLEAR_DATES, plain_values, read_column
from .files import Content, read_content
from .label import MOST_CLASSES, POSITIVE_WORDS

# Beside one of these, a column named "label" holds the predicted label.
TRUTH_HEADINGS = re.compile("y?true(label|class)?|(ground)?truth|gold|actual|obs(erved)?")
LABEL_HEADINGS = re.compile(
    "label|target|class|y|outcome|result|status|diagnosis"
    "|survived|passed|default|churn|attrition|fraud|spam|approved|admit(ted)?|species"
)


@dataclass(frozen=True)
class Profile:
    # The sheet that was read comes first.
    sheets: list[str]
    types: dict[str, str]
    # For each column with few values: those values, the likeliest positive first.
    classes: dict[str, list[str]]
    # A cell from each column, and the columns whose dates could be day first or month first.
    examples: dict[str, str]
    unclear_dates: list[str]

    @property
    def likely_label(self) -> str:
        def likeliness(name: str) -> tuple[bool, ...]:
            key = heading_key(name)
            return (
                bool(TRUTH_HEADINGS.fullmatch(key)),
                bool(LABEL_HEADINGS.fullmatch(key)),
                "pred" not in key,
                len(self.classes[name]) == 2,
            )

        return max(reversed(self.classes), key=likeliness)


def profile(content: Content, sheet: str = "", progress: Progress = silent) -> Profile:
    progress(0.0, "Reading your table")
    found = read_content(content, sheet)
    table, classes = found.table, {}
    for name in table.cells:
        if table.cells[name].nunique() <= 3 * MOST_CLASSES:
            counts = plain_values(table.text(name)).value_counts(ascending=True)
            if 2 <= len(counts) <= MOST_CLASSES:
                first = next((w for w in POSITIVE_WORDS if w in counts.index), counts.index[0])
                classes[name] = [first, *counts.index.drop(first)]
    types, unclear = {}, []
    for name in table.cells:
        column = read_column(table, name)
        types[name] = column.type
        if column.problem == UNCLEAR_DATES:
            unclear.append(name)
    examples = {name: next(filter(None, table.cells[name]), "") for name in table.cells}
    return Profile(found.sheets, types, classes, examples, unclear)


@cache
def sample() -> bytes:
    """Wolberg, Street and Mangasarian's breast-cancer table (CC BY 4.0), from scikit-learn."""
    tumours = load_breast_cancer(as_frame=True)
    return csv_bytes(tumours.data.assign(diagnosis=tumours.target_names[tumours.target]))


@cache
def two_moons() -> bytes:
    """Invented points in two half circles, which no straight line can separate."""
    points, moon = make_moons(600, noise=0.28, random_state=0)
    return csv_bytes(pd.DataFrame(points.round(3), columns=["across", "upwards"]).assign(moon=moon))
