"""What the jobs on a user's own files give back."""

from collections.abc import Collection
from dataclasses import dataclass, field

import pandas as pd

from ..evaluation.hybrid import HybridClassifier
from ..evaluation.predictions import Words
from ..runs.run import Run
from .reading.labelled import Labelled

WORDS = Words(case="row", positive="positive", negative="negative", group="group")
BASELINE, GROUP = "base_rate", "group"


@dataclass(frozen=True, eq=False, repr=False)
class OwnRun(Run):
    # A row for each column of the table: its `type`, whether it is `used`, and the `reason` if not.
    columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    hybrid: HybridClassifier | None = None
    # Those of the notes that say why the scores may not be trusted.
    warnings: list[str] = field(default_factory=list, kw_only=True)
    # Features that may be leaks.
    suspects: list[str] = field(default_factory=list, kw_only=True)
    # Why an entry in a challenge could not be marked, by its name.
    refused: dict[str, str] = field(default_factory=dict)


def free_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += " (2)"
    return name


def column_report(labelled: Labelled, reasons: dict[str, str]) -> pd.DataFrame:
    """`reasons` says why each unused column is left out."""
    rows = [
        (name, column.type, name not in reasons, reasons.get(name, ""))
        for name, column in labelled.columns.items()
    ]
    return pd.DataFrame(rows, columns=["column", "type", "used", "reason"]).set_index("column")


def predictions_table(labelled: Labelled, scores: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """For the rows that `scores` has: the row's number, the user's ids, the truth, the scores.

    Where some rows belong together, a last column has their `groups`.
    """
    rows, taken = scores.index, ["row", "truth", GROUP, *scores]
    ids = labelled.ids.loc[rows].rename(columns=lambda name: free_name(name, taken))
    parts = [rows.to_series(name="row"), ids, labelled.label.truth[rows].rename("truth"), scores]
    if groups.duplicated().any():
        parts.append(groups.rename(GROUP))
    return pd.concat(parts, axis=1).reset_index(drop=True)
