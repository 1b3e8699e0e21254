"""What the jobs on a user's own files give back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from warnings import warn

import pandas as pd

from ..errors import LabError
from ..evaluation.hybrid import HybridClassifier
from ..evaluation.predictions import Words
from ..runs.run import Run
from ..tables.any_table import Source, content_of
from .fitted import Fitted
from .reading.files import Content, File
from .reading.labelled import Labelled

WORDS = Words(case="row", positive="positive", negative="negative", group="group")
BASELINE, GROUP = "base_rate", "group"


@dataclass(frozen=True, eq=False, repr=False)
class OwnRun(Run):
    # A row for each column of the table: its `type`, whether it is `used`, and the `reason` if not.
    columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    fitted: Fitted | None = None
    # Those of the notes that say why the scores may not be trusted.
    warnings: list[str] = field(default_factory=list, kw_only=True)
    # Features that may be leaks.
    suspects: list[str] = field(default_factory=list, kw_only=True)
    # Why an entry in a challenge could not be marked, by its name.
    refused: dict[str, str] = field(default_factory=dict)
    unlabelled_rows: int = field(default=0, kw_only=True)
    # The table itself. A worker does not send it back, so whoever has it adds it.
    content: Content | None = field(default=None, kw_only=True)

    @property
    def hybrid(self) -> HybridClassifier | None:
        return self.fitted.hybrid if self.fitted else None

    def predict(
        self,
        table: Source | None = None,
        threshold: float = 0.5,
        *,
        model: str = "hybrid",
        at_most: int | None = None,
    ) -> pd.DataFrame:
        """A row for each new row, in order: its number and ids, `probability` and `picked`.

        With no table, it scores the rows whose label is blank. `at_most` limits the picks to the
        likeliest. New categories and far-out figures give a warning, and are in `.attrs["notes"]`.
        """
        rows = self.fitted_or_refused().score_new_rows(*self.to_score(table))
        for note in rows.notes:
            warn(note, stacklevel=2)
        decided = rows.decided(model, threshold, at_most)
        decided.attrs["notes"] = rows.notes
        return decided

    def fitted_or_refused(self) -> Fitted:
        if not self.fitted:
            raise LabError("These are saved scores, so there is no model to use. Train one first.")
        return self.fitted

    def to_score(self, table: Source | bytes | None) -> tuple[Content, str, bool]:
        """The arguments of `Fitted.score_new_rows`."""
        if table is None and self.content is not None:
            return self.content, getattr(self.settings, "sheet", ""), True
        if table is None:
            raise LabError("Give a table of new rows.")
        return as_file(table), "", False


def as_file(table: Source | bytes) -> File:
    return table if isinstance(table, (pd.DataFrame, bytes)) else content_of(table)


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
