"""Read a table whose headings we do not know beforehand."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from ..errors import LabError, quote
from ..formats import listed
from .grids import read_grids
from .limits import MAX_BYTES, Grid, Row
from .table import (
    BLANKS,
    Block,
    Interpreter,
    Table,
    clean_text,
    heading_key,
    repeats_header,
    table_of,
)

HEADER_WITHIN_ROWS = 200
ROWS_COMPARED = 2000
ID_HEADING = re.compile(r"(\w+_)?id", re.IGNORECASE)
FIGURE = re.compile(r"[-+$€£(]*[.,]?\d")

# A frame, or the path of a CSV, TSV or xlsx file.
Source: TypeAlias = pd.DataFrame | Path | str


@dataclass(frozen=True, eq=False)
class Sheet:
    """The table that was read, its name in the file, and the names of the file's other tables."""

    table: Table
    name: str
    others: list[str]


def read_any_table(
    content: bytes, *, sheet: str = "", with_column: str = "", interpret: Interpreter | None = None
) -> Sheet:
    """Of several tables: the one named `sheet`, or else the largest that has `with_column`.

    Its headings name its columns, unless `interpret` does.
    """
    grids = list(filter(_holds_a_table, read_grids(content, None)))
    if not grids:
        raise LabError("The file needs a table with a header row and at least two columns.")
    names = [grid.name for grid in grids]
    if sheet and len(grids) > 1:
        grids = [grid for grid in grids if grid.name.casefold() == sheet.casefold()]
        if not grids:
            found = listed([quote(name) for name in names])
            raise LabError(f"No sheet is named {quote(sheet)}. The file has {found}.")

    def suitability(grid: Grid) -> tuple[bool, int]:
        headings = map(heading_key, grid.rows[_header_place(grid.rows)])
        return bool(with_column) and heading_key(with_column) in headings, sum(map(len, grid.rows))

    chosen = max(grids, key=suitability)
    return Sheet(
        _table(chosen.rows, interpret), chosen.name, [name for name in names if name != chosen.name]
    )


def _holds_a_table(grid: Grid) -> bool:
    wide_rows = (row for row in grid.rows if any(row[1:]))
    return len(list(islice(wide_rows, 2))) == 2


def _header_place(grid: list[Row]) -> int:
    """A title or a note fills far fewer cells than the header does."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in grid[:HEADER_WITHIN_ROWS]]
    needed = max(2, 0.6 * max(filled))
    return next((place for place, count in enumerate(filled) if count >= needed), 0)


def _table(grid: list[Row], interpret: Interpreter | None) -> Table:
    start = _header_place(grid)
    header = list(grid[start])
    rows = {
        number: row
        for number, row in enumerate(grid[start + 1 :], start=start + 2)
        if "".join(row).strip() and not repeats_header(row, header)
    }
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
    table = table_of(Block("", names, interpret(names) if interpret else [*names], rows))
    if table.cut_row:
        raise LabError(f"Row {table.cut_row} stops short, so the file seems to be cut off.")
    return table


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


def content_of(source: Source) -> bytes:
    """Reads just past the size limit, so that a huge file is refused at once."""
    if isinstance(source, pd.DataFrame):
        has_a_named_index = any(source.index.names)
        return str(source.to_csv(index=has_a_named_index)).encode()
    with Path(source).open("rb") as file:
        return file.read(MAX_BYTES + 1)
