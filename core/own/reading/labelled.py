"""A user's table with its label found and every other column read. Both jobs start here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ...disk import digest
from ...errors import LabError, quote
from ...formats import counted, listed
from ...progress import Progress, silent
from ...tables.table import Table
from ..settings import TableSettings
from .columns import TYPES, Column, find_column, read_column
from .files import Content, read_content, sheet_with
from .label import Label, read_label

LONGEST_NAME = 60


@dataclass(frozen=True, eq=False)
class Labelled:
    # Only the rows that have a label.
    table: Table
    label: Label
    columns: dict[str, Column]
    # The columns whose type the user gave.
    retyped: list[str]
    # What was left out on the way.
    notes: list[str]
    file_digest: str
    unlabelled_rows: int

    def find(self, names: Iterable[str]) -> list[str]:
        """The table's own spelling of the columns that a user has named."""
        found = list(dict.fromkeys(find_column(self.table, name) for name in names))
        if self.label.name in found:
            raise LabError(f"{quote(self.label.name)} is the label, so it can have no other use.")
        return found

    @cached_property
    def usable(self) -> pd.DataFrame:
        """The columns that a model could take."""
        values = {name: c.values for name, c in self.columns.items() if not c.problem}
        return pd.DataFrame(values, self.table.cells.index, copy=False)

    @cached_property
    def ids(self) -> pd.DataFrame:
        """The columns of ids and names, as they were written."""
        names = [name for name, column in self.columns.items() if column.type == "id"]
        return pd.DataFrame({name: self.table.text(name) for name in names}, self.table.cells.index)

    def ids_with(self, column: str) -> pd.DataFrame:
        """With the column that names each row's subject or group, if there is one."""
        ids = self.ids.copy()
        if column:
            ids[column] = self.table.text(column)
        return ids

    @cached_property
    def _unique_id(self) -> pd.Series | None:
        """pandas' unnamed row numbers tell us no more than the file's own."""
        named = (ids for name, ids in self.ids.items() if not name.startswith("Unnamed"))
        return next((ids for ids in named if ids.is_unique), None)

    @cached_property
    def row_names(self) -> pd.Series:
        """What each row is called on screen. No two are alike."""
        if (ids := self._unique_id) is not None:
            names = ids.mask(ids.str.isdigit(), f"{ids.name} " + ids).str[:LONGEST_NAME]
            if names.is_unique:
                return names
        numbers = self.table.cells.index.to_series().astype("str")
        for name, ids in self.ids.items():
            if not name.startswith("Unnamed"):
                return ids.str[:LONGEST_NAME] + " (row " + numbers + ")"
        return "Row " + numbers

    def as_written(self) -> pd.DataFrame:
        return pd.DataFrame({name: self.plain(column) for name, column in self.columns.items()})

    def plain(self, column: Column) -> pd.Series:
        """Numbers and dates as such, and each category as this table first spells it."""
        if column.type == "date" and column.values.dtype == float:
            return (column.values * 86_400).round().astype("datetime64[s]")
        if column.values.dtype == float or column.values.isna().all():
            return column.values
        first = self.table.text(column.name).groupby(self.columns[column.name].values).first()
        return column.values.map(first).fillna(column.values)

    @property
    def population(self) -> str:
        """Equal for two tables only if they hold the same cases, with the same truth."""
        which = self.file_digest if self._unique_id is None else ""
        cases = sorted(self.row_names + self.label.truth.astype("str"))
        return digest(which.encode(), "\n".join(cases).encode())


def read_labelled(
    content: Content, settings: TableSettings, progress: Progress = silent
) -> Labelled:
    reading = read_content(content, settings.sheet, sheet_with(settings.label))
    progress(0.7, "Reading the columns")
    table, notes = reading.table, list(reading.notes)
    label = read_label(table, find_column(table, settings.label), settings.positive)
    if len(label.classes) > 2:
        notes.append(
            f"{quote(label.positive)} is the positive class, and the other "
            f"{len(label.classes) - 1} classes are all negative."
        )
    has_label = table.cells.index.to_series().isin(label.truth.index)
    notes += note_on_rows_left_out(~has_label, "no label")
    # A note or a row of units below the header must not decide what a column holds.
    table = table.only(has_label)
    types = _given_types(table, settings)
    columns = {
        name: read_column(table, name, types.get(name, ""), settings.date_order)
        for name in table.cells
        if name != label.name
    }
    return Labelled(
        table, label, columns, list(types), notes, reading.digest, int((~has_label).sum())
    )


def _given_types(table: Table, settings: TableSettings) -> dict[str, str]:
    types = {}
    for pair in settings.types:
        name, _, kind = pair.rpartition("=")
        if not name or kind not in TYPES:
            raise LabError(
                f"Write {quote(pair)} as COLUMN=TYPE. The types are {listed(list(TYPES))}."
            )
        types[find_column(table, name)] = kind
    return types


def note_on_rows_left_out(is_left_out: pd.Series, having: str) -> list[str]:
    rows = list(is_left_out.index[is_left_out])
    if not rows:
        return []
    verb, word = ("was", "row") if len(rows) == 1 else ("were", "rows")
    return [f"{counted(len(rows), 'row')} with {having} {verb} left out: {word} {listed(rows)}."]


def note_on_columns_left_out(reasons: dict[str, str]) -> list[str]:
    """Columns that share a reason share a sentence."""
    notes = []
    for reason in dict.fromkeys(reasons.values()):
        names = [quote(name) for name in reasons if reasons[name] == reason]
        subject = f"{names[0]} was" if len(names) == 1 else f"Each of {listed(names, 12)} was"
        notes.append(f"{subject} left out, because {reason}.")
    return notes
