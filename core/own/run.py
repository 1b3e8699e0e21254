"""What the jobs on a user's own files give back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from warnings import warn

import pandas as pd
from sklearn.pipeline import Pipeline

from ..errors import LabError, quote
from ..evaluation.predictions import Words
from ..evaluation.rule import Rule
from ..formats import listed
from ..models.hybrid import HybridClassifier
from ..runs.run import Run
from ..tables.any_table import Source, as_file
from .fitted import LOGISTIC, Fitted
from .new_rows import NewFiles, groups_of_new_rows, score_new_rows
from .pipeline import stock_pipeline
from .reading.files import Content
from .reading.labelled import Labelled
from .settings import TableSettings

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

    def usual_threshold(self, model: str) -> float | None:
        """Where positives are rare, 0.5 would pick almost nobody."""
        return self.predictions.suggested_threshold(model, 1) if self.fitted else None

    def predict(
        self,
        table: Source | Sequence[Source] | None = None,
        threshold: float | None = None,
        *,
        model: str = "hybrid",
        at_most: int | None = None,
        by: str = "",
        group_thresholds: Mapping[str, float] | None = None,
        new_sheet: str = "",
        new_date_order: str = "",
    ) -> pd.DataFrame:
        """A row for each new row, in order: its number and ids, `probability` and `picked`.

        With no table, it scores the rows whose label is blank. The threshold is by default the one
        with the best F1 in training. `group_thresholds` gives their own to some of the groups that
        `by_group(by)` lists. `at_most` limits the picks. `.attrs["rule"]` says all that in words.
        New categories and far-out figures give a warning, and are in `.attrs["notes"]`.
        """
        tables = [] if table is None else table if isinstance(table, (list, tuple)) else [table]
        files = {_name_of(one, place): as_file(one) for place, one in enumerate(tables, start=1)}
        new = self.new_files(files, new_sheet, new_date_order)
        rows = score_new_rows(self.fitted_or_refused(), new)
        rule = self._rule(self._named(model), threshold, by, group_thresholds or {}, at_most)
        groups = groups_of_new_rows(*self.to_group(new, by)) if rule.group_thresholds else None
        decided = rows.decided(model, rule, groups)
        decided.attrs.update(notes=rows.notes, rule=str(rule))
        for note in rows.notes:
            warn(note, stacklevel=2)
        return decided

    def _rule(
        self,
        model: str,
        threshold: float | None,
        by: str,
        own: Mapping[str, float],
        at_most: int | None,
    ) -> Rule:
        if bool(by) != bool(own):
            raise LabError("Give both the column of the groups, and some groups' thresholds.")
        groups = {name.casefold(): name for name in self.by_group(by).index} if by else {}
        if unknown := [quote(name) for name in own if str(name).casefold() not in groups]:
            known = listed([quote(name) for name in groups.values()], 40)
            raise LabError(f"{quote(by)} has no group {listed(unknown)}. It has {known}.")
        own = {groups[str(name).casefold()]: value for name, value in own.items()}
        if threshold is not None:
            return Rule(threshold, by, own, at_most)
        return Rule(self.usual_threshold(model) or 0.0, by, own, at_most, is_suggested=True)

    def as_pipeline(self, model: str = "hybrid") -> Pipeline:
        """The hybrid or "logistic" as stock scikit-learn, for a frame with the table's headings."""
        if model not in ("hybrid", LOGISTIC):
            raise LabError(f"Only the models hybrid and {LOGISTIC} can be taken as a pipeline.")
        return stock_pipeline(self.fitted_or_refused(), model)

    def fitted_or_refused(self) -> Fitted:
        if not self.fitted:
            raise LabError("These are saved scores, so there is no model to use. Train one first.")
        return self.fitted

    def new_files(self, files: Mapping[str, Content], sheet: str, date_order: str) -> NewFiles:
        """With no files, the rows of the run's own table whose label is blank."""
        TableSettings.specs()["date_order"].checked(date_order)
        if files:
            return NewFiles(tuple(files.items()), sheet, date_order)
        if self.content is None:
            raise LabError("Give a table of new rows.")
        return NewFiles(
            (("", self.content),),
            getattr(self.settings, "sheet", ""),
            date_order,
            only_unlabelled=True,
        )

    def to_group(self, new: NewFiles, heading: str) -> tuple[Any, ...]:
        """The arguments of `groups_of_new_rows`."""
        tested_rows = self.predictions.largest_test_of("hybrid").keys[0]
        return self.fitted, new, (self.content, self.settings), tested_rows, heading


def _name_of(table: Source | bytes, place: int) -> str:
    return str(table) if isinstance(table, (str, Path)) else f"table {place}"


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


def predictions_table(
    labelled: Labelled, ids: pd.DataFrame, scores: pd.DataFrame, groups: pd.Series
) -> pd.DataFrame:
    """For the rows that `scores` has: the row's number, the user's ids, the truth, the scores.

    Where some rows belong together, a last column has their `groups`.
    """
    rows, taken = scores.index, ["row", "truth", GROUP, *scores]
    ids = ids.loc[rows].rename(columns=lambda name: free_name(name, taken))
    parts = [rows.to_series(name="row"), ids, labelled.label.truth[rows].rename("truth"), scores]
    if groups.duplicated().any():
        parts.append(groups.rename(GROUP))
    return pd.concat(parts, axis=1).reset_index(drop=True)
