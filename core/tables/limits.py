"""How large a saved file may be. Each limit lies well above the tables that people bring."""

from typing import NamedTuple

from ..errors import LabError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
# 100,000 of data, and room for titles and headers.
MAX_ROWS = 101_000
MAX_COLUMNS = 300
MAX_CELLS = 3_200_000
MAX_CELL_LENGTH = 10_000
MAX_SHEETS = 200
MAX_DEPTH = 200
# Short cells repeat, and one copy of each is enough.
MOST_SHARED_CELLS = 100_000

Row = list[str]


class Grid(NamedTuple):
    """A workbook's sheet, a web page's table, or all of a text file."""

    name: str
    rows: list[Row]


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LabError(f"The file has more than the limit of {limit:,} {what}.")


class Budget:
    """Counts one file's rows and cells as they are read, over all of its sheets."""

    def __init__(self) -> None:
        self._rows = self._cells = 0
        self._shared: dict[str, str] = {}

    def admit(self, row: Row) -> Row:
        self._rows, self._cells = self._rows + 1, self._cells + len(row)
        check(self._rows, MAX_ROWS, "rows")
        check(self._cells, MAX_CELLS, "cells")
        if any(row[MAX_COLUMNS:]):
            check(len(row), MAX_COLUMNS, "columns")
        check(max(map(len, row), default=0), MAX_CELL_LENGTH, "characters in a cell")
        share = (
            self._shared.setdefault if len(self._shared) < MOST_SHARED_CELLS else self._shared.get
        )
        row = row[:MAX_COLUMNS]
        return list(map(share, row, row))
