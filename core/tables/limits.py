"""How large a saved file may be. Each limit lies well above the tables that people bring."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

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
# It stands between the cells of a packed row.
CELL_END = "\0"

Row: TypeAlias = Sequence[str]


class PackedRow(Sequence[str]):
    """A row kept as one text. A text for each cell would take six times the memory."""

    __slots__ = ("_text", "_width")

    def __init__(self, cells: list[str]) -> None:
        self._text = CELL_END.join([cell.replace(CELL_END, "") for cell in cells])
        self._width = len(cells)

    def __len__(self) -> int:
        return self._width

    def __iter__(self) -> Iterator[str]:
        return iter(self[:])

    def __getitem__(self, place: Any) -> Any:
        return self._text.split(CELL_END)[: self._width][place]


class Grid(NamedTuple):
    """A workbook's sheet, a web page's table, or all of a text file."""

    name: str
    rows: list[Row]
    # The places of the columns that were saved as numbers, so that their point is a decimal point.
    numeric: frozenset[int] = frozenset()


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LabError(f"The file has more than the limit of {limit:,} {what}.")


class Budget:
    """Counts one file's rows and cells as they are read, over all of its sheets."""

    def __init__(self) -> None:
        self._rows = self._cells = self._characters = 0

    def admit(self, row: list[str]) -> Row:
        self._rows, self._cells = self._rows + 1, self._cells + len(row)
        check(self._rows, MAX_ROWS, "rows")
        check(self._cells, MAX_CELLS, "cells")
        if any(row[MAX_COLUMNS:]):
            check(len(row), MAX_COLUMNS, "columns")
        check(max(map(len, row), default=0), MAX_CELL_LENGTH, "characters in a cell")
        # One shared text can fill any number of a workbook's cells.
        self._characters += sum(map(len, row))
        check(self._characters, MAX_UNPACKED_BYTES, "characters")
        return PackedRow(row[:MAX_COLUMNS])
