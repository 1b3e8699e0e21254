"""A user's one table, from a file, or from two files that share a column of ids."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import TypeAlias

import joblib
import pandas as pd

from ...disk import digest
from ...errors import LabError, quote
from ...formats import counted, listed
from ...tables.any_table import Sheet, read_any_table
from ...tables.grids import File, opened
from ...tables.limits import Row
from ...tables.table import Table, clean_text, heading_key
from .columns import ID_HEADING, plain_values

# One table, or the scores and then the truth.
Content: TypeAlias = File | tuple[File, ...]
# From each sheet's header, the name of the one to read.
ChooseSheet: TypeAlias = Callable[[dict[str, Row]], str]
# As in [0.3, 0.7], which is how a list of each class's probability is saved.
LIST_OF_NUMBERS = r"\[\s*(?:[-+.\de]+[,;\s]*){2,10}\]"
# As in tensor(0.3) or np.float64(0.3).
WRAPPED = r"^(?:tensor|array|np\.\w+)\((\[.*\]|[^,]*).*\)$"


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    # The sheet that was read comes first.
    sheets: list[str]
    notes: list[str]
    digest: str


def read_content(content: Content, sheet: str = "", choose: ChooseSheet | None = None) -> Reading:
    files = content if isinstance(content, tuple) else (content,)
    if not 1 <= len(files) <= 2:
        raise LabError("Give one table, or two: the scores and the truth.")
    first, *second = (_read(opened(file), sheet, choose) for file in files)
    table, notes = _with_lists_split(first.table), []
    if first.others:
        others = listed([quote(name) for name in first.others])
        notes.append(f"The sheet {quote(first.name)} was used, and {others} left out.")
    if first.strays:
        cells = listed([f"row {row} ({quote(text)})" for row, text in first.strays.items()])
        notes.append(f"What stands beside the table was left out: {cells}.")
    if second:
        table, about_the_join = _joined(table, _with_lists_split(second[0].table))
        notes += about_the_join
    stamps = [f if isinstance(f, bytes) else joblib.hash(f).encode() for f in files]
    return Reading(table, [first.name, *first.others], notes, digest(*stamps, first.name.encode()))


def sheet_with(heading: str) -> ChooseSheet:
    def choose(headers: dict[str, Row]) -> str:
        keys = {name: map(heading_key, header) for name, header in headers.items()}
        return next((name for name in keys if heading_key(heading) in keys[name]), "")

    return choose


def _read(file: File, sheet: str, choose: ChooseSheet | None) -> Sheet:
    """A frame already knows its header, its types and its blanks, so none of them is guessed."""
    if isinstance(file, bytes):
        return read_any_table(file, sheet=sheet, choose=choose)
    frame = file.reset_index(drop=not any(file.index.names), allow_duplicates=True)
    names = [clean_text(str(name)) or f"Unnamed {n}" for n, name in enumerate(frame, start=1)]
    if frame.empty or len(set(names)) < len(names):
        raise LabError("The frame needs rows, and a different name for each column.")
    # Numbered as in a spreadsheet, where the header is row 1.
    frame = frame.set_axis(names, axis=1).set_axis(frame.index + 2)
    types = dict.fromkeys(frame.select_dtypes("number"), "number")
    types |= dict.fromkeys(frame.select_dtypes("category"), "category")
    table = Table(pd.DataFrame(), {}, frozenset(), 0, types=types, has_exact_blanks=True)
    table = replace(table, numeric=frozenset(frame.select_dtypes("number")))
    return Sheet(_with_cells(table, frame.astype("str").fillna("")), "", [])


def _with_cells(table: Table, cells: pd.DataFrame) -> Table:
    return replace(table, cells=cells.astype("str"), headings={name: name for name in cells})


def _with_lists_split(table: Table) -> Table:
    """A column of lists becomes a column for each place in them, counted from 0."""
    for name, cells in table.cells.items():
        if cells.iloc[:1].str.match(WRAPPED).all():
            cells = cells.str.replace(WRAPPED, r"\1", regex=True)
            table = table.with_column(name, cells)
        written = cells[cells != ""] if "[" in "".join(cells.iloc[:20]) else cells[:0]
        if len(written) and written.str.fullmatch(LIST_OF_NUMBERS).all():
            parts = cells.str.strip("[] ").str.split(r"[,;\s]+", expand=True, regex=True)
            parts = parts.fillna("").add_prefix(f"{name}[").add_suffix("]")
            table = _with_cells(table, table.cells.drop(columns=name).join(parts))
    return table


def _joined(first: Table, second: Table) -> tuple[Table, list[str]]:
    """The rows that both tables have, numbered as in the first."""
    ours, theirs = _ids(first, second)
    names = quote(ours.name) + ("" if ours.name == theirs.name else f" and {quote(theirs.name)}")
    notes = [f"The two files were joined on {names}."]
    for ids, others, which in ((ours, theirs, "first"), (theirs, ours, "second")):
        if ids.duplicated().any():
            row = ids.duplicated().idxmax()
            raise LabError(
                f"Row {row} of the {which} file repeats {quote(ids[row])} in {quote(ids.name)}, so "
                "the files cannot be joined. Each id must stand once."
            )
        if len(alone := ids[~ids.isin(others)]):
            notes.append(
                f"Left out, because only the {which} file has their ids: "
                f"{counted(len(alone), 'row')} ({listed([quote(text) for text in alone])})."
            )
    ours = ours[ours.isin(theirs)]
    rows = pd.Series(theirs.index, theirs)[ours]
    left = first.cells.loc[ours.index]
    right = second.cells.loc[rows].set_axis(ours.index).drop(columns=theirs.name)
    for name, other in product(left.columns, right.columns):
        if heading_key(name) != heading_key(other):
            continue
        if left[name].equals(right[other]) and len(left.columns) > 2:
            right = right.drop(columns=other)
        # Scores have more values than the truth has. Between equals, the scores' file is first.
        elif left[name].nunique() >= right[other].nunique():
            left = left.rename(columns={name: f"{name} (predicted)"})
        else:
            right = right.rename(columns={other: f"{other} (predicted)"})
    joined = replace(first, numeric=first.numeric | second.numeric)
    return _with_cells(joined, left.join(right)), notes


def _ids(first: Table, second: Table) -> tuple[pd.Series, pd.Series]:
    """The column of each table that names the same rows as the other's does."""

    def candidates(table: Table) -> list[pd.Series]:
        varied = [
            name for name in table.cells if table.cells[name].nunique() > len(table.cells) / 2
        ]
        return [plain_values(table.text(name)).dropna() for name in varied[:8]]

    def merits(pair: tuple[pd.Series, pd.Series]) -> tuple[bool, ...]:
        one, other = (str(ids.name) for ids in pair)
        # A column of row numbers matches any other, so it is the last choice.
        has_headings = not (one.startswith("Unnamed") or other.startswith("Unnamed"))
        are_ids = bool(ID_HEADING.search(one) and ID_HEADING.search(other))
        return has_headings, are_ids, heading_key(one) == heading_key(other)

    pairs = [
        (ours, theirs)
        for ours, theirs in product(candidates(first), candidates(second))
        if any(merits((ours, theirs))[1:]) or ours.name == first.cells.columns[0]
        if ours.isin(theirs).sum() > min(len(ours), len(theirs)) / 2
    ]
    if not pairs:
        raise LabError(
            "The two files cannot be joined, because no column of ids has the same values in both."
        )
    return max(pairs, key=merits)
