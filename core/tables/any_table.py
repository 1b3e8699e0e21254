"""Read a table whose headings we do not know beforehand."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from ..errors import LabError, quote
from ..formats import listed
from .grids import File, read_grids
from .limits import MAX_BYTES, MAX_CELLS, Grid, Row, check
from .table import (
    BLANKS,
    Block,
    Interpreter,
    Table,
    clean_text,
    repeats_header,
    table_of,
)

HEADER_WITHIN_ROWS = 200
ROWS_COMPARED = 2000
MOST_STRAY_CELLS = 5
ID_HEADING = re.compile(r"(\w+_)?id", re.IGNORECASE)
FIGURE = re.compile(r"[-+$€£(]*[.,]?\d")

# A frame, or the path of a CSV, TSV, xlsx or Parquet file.
Source: TypeAlias = pd.DataFrame | Path | str


@dataclass(frozen=True, eq=False)
class Sheet:
    """The table that was read, its name in the file, and the names of the file's other tables."""

    table: Table
    name: str
    others: list[str]
    # The cells beside the table, which were left out, by their rows.
    strays: dict[int, str] = field(default_factory=dict)


def read_any_table(
    content: File,
    *,
    sheet: str = "",
    choose: Callable[[dict[str, Row]], str] | None = None,
    interpret: Interpreter | None = None,
) -> Sheet:
    """Of several tables: the one named `sheet`, or else the largest.

    `choose` can name another. It is given each table's header, from the largest table down.
    The headings name the columns, unless `interpret` does.
    """
    grids = list(filter(_holds_a_table, read_grids(content, None)))
    if not grids:
        raise LabError(
            "The file needs a table with a header row, rows below it, and at least two columns."
        )
    names = [grid.name for grid in grids]
    grids.sort(key=lambda grid: -sum(map(len, grid.rows)))
    if choose and len(grids) > 1 and not sheet:
        sheet = choose({grid.name: grid.rows[_header_place(grid.rows)] for grid in grids})
    if sheet and len(grids) > 1:
        grids = [grid for grid in grids if grid.name.casefold() == sheet.casefold()]
        if not grids:
            found = listed([quote(name) for name in names])
            raise LabError(f"No sheet is named {quote(sheet)}. The file has {found}.")
    table, strays = _table(grids[0], interpret)
    return Sheet(table, grids[0].name, [name for name in names if name != grids[0].name], strays)


def _holds_a_table(grid: Grid) -> bool:
    wide_rows = (row for row in grid.rows if any(row[1:]))
    return len(list(islice(wide_rows, 2))) == 2


def _header_place(grid: list[Row]) -> int:
    """A title or a note fills far fewer cells than the header does."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in grid[:HEADER_WITHIN_ROWS]]
    needed = max(2, 0.6 * max(filled))
    return next((place for place, count in enumerate(filled) if count >= needed), 0)


def _table(grid: Grid, interpret: Interpreter | None) -> tuple[Table, dict[int, str]]:
    start = _header_place(grid.rows)
    header = list(grid.rows[start])
    check((len(grid.rows) - start - 1) * len(header), MAX_CELLS, "cells")
    rows = {
        number: row
        for number, row in enumerate(grid.rows[start + 1 :], start=start + 2)
        if "".join(row).strip() and not repeats_header(row, header)
    }
    width = max(place for place, cell in enumerate(header, start=1) if cell.strip() or place == 1)
    if strays := _cells_beside(rows, width, is_a_sheet=bool(grid.name)):
        header = header[:width]
        rows |= {number: rows[number][:width] for number in strays}
        rows = {number: row for number, row in rows.items() if "".join(row).strip()}
    # A spreadsheet's sum, or the end of a code block.
    if rows and rows[max(rows)][0].strip().casefold() in ("total", "totals", "```"):
        del rows[max(rows)]
    if not rows:
        raise LabError("The table has no rows below its header.")
    if _looks_like_data(header, list(map(list, islice(rows.values(), ROWS_COMPARED)))):
        raise LabError(
            f"Row {start + 1} looks like data, so a header is needed. Add a row above it that "
            "gives each column a name."
        )
    names: list[str] = []
    for number, cell in enumerate(header, start=1):
        name = clean_text(cell) or f"Unnamed {number}"
        names.append(f"{name} ({number})" if name in names else name)
    table = table_of(
        Block("", names, interpret(names) if interpret else [*names], rows, grid.numeric)
    )
    if table.cut_row:
        raise LabError(f"Row {table.cut_row} stops short, so the file seems to be cut off.")
    return table, strays


def _cells_beside(rows: dict[int, Row], width: int, *, is_a_sheet: bool) -> dict[int, str]:
    """A few notes to the right of the last heading. Many would be a column without a heading."""
    beyond = {number: row[width:] for number, row in rows.items() if len(row) > width}
    notes = {number: " ".join(cells).strip() for number, cells in beyond.items()}
    notes = {number: text for number, text in notes.items() if text}
    # In a text file, one longer row may have a stray separator, which has shifted its cells.
    is_padded = len(beyond) == len(rows)
    is_apart = is_a_sheet or is_padded or not any(beyond[number][0].strip() for number in notes)
    return notes if is_apart and len(notes) <= min(MOST_STRAY_CELLS, len(rows) / 4) else {}


def _looks_like_data(first_row: Row, below: list[Row]) -> bool:
    """True if some of its cells are like those below them, and none stands out as a heading."""
    has_a_like_cell = False
    for place, cell in enumerate(text.strip().casefold() for text in first_row):
        cells = (row[place].strip().casefold() for row in below if place < len(row))
        column = Counter(text for text in cells if text not in BLANKS)
        if cell in BLANKS or not column:
            continue
        figures = sum(count for text, count in column.items() if FIGURE.match(text))
        holds_figures = figures > column.total() / 2
        every_value_repeats = min(column.values()) > 1
        # The other headings may be numbers, as in "id,0,1". Idaho's "ID" has no ids below it.
        if ID_HEADING.fullmatch(cell) and len(column) == column.total():
            return False
        if cell in column or (holds_figures and FIGURE.match(cell)):
            has_a_like_cell = True
        elif holds_figures or every_value_repeats:
            return False
    return has_a_like_cell


def as_file(table: Source | bytes) -> File:
    return table if isinstance(table, (pd.DataFrame, bytes)) else content_of(table)


def content_of(source: Path | str) -> bytes:
    """Reads just past the size limit, so that a huge file is refused at once."""
    with Path(source).open("rb") as file:
        return file.read(MAX_BYTES + 1)
