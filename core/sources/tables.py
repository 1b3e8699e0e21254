"""Find the tables in a file that a person saved, and read their text and numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import ftfy
import numpy as np
import pandas as pd

from ..errors import LabError, quote
from .grids import Row, read_grids

KNOWN_HEADINGS_IN_A_HEADER = 3
BLANKS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "\u2013", "\u2014"}
HEADING_NOISE = re.compile(r"[-\s_.\"'\ufeff\u200b▲▼↑↓]")
NUMBER_NOISE = re.compile(r"[\s'\u2019\u200b%]")
# 1,234 and 1.234 could be either a thousand or a decimal, so they are no evidence.
PLAIN_DECIMAL = re.compile(r"[-+]?(?:0?([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))%?", re.ASCII)
THOUSANDS = r"^([1-9])[.,](\d{3})$"

Vocabulary = Mapping[str, str]


def heading_key(heading: str) -> str:
    return HEADING_NOISE.sub("", heading).lower()


def vocabulary(spellings: Mapping[str, Iterable[str]]) -> Vocabulary:
    """From {column: its headings}. A column's own name is always one of them."""
    return {
        heading_key(heading): column
        for column, headings in spellings.items()
        for heading in (column, *headings)
    }


@dataclass(frozen=True, eq=False)
class Table:
    """The known columns of one table as text, indexed by row number in the file."""

    cells: pd.DataFrame
    headings: Mapping[str, str]
    conflicting: frozenset[str]
    repeated_headers: int

    def __contains__(self, column: str) -> bool:
        return column in self.cells

    def only(self, rows: pd.Series) -> "Table":
        return Table(self.cells[rows], self.headings, self.conflicting, self.repeated_headers)

    def text(self, column: str) -> pd.Series:
        """Tidy text with twice-encoded accents mended; blank where the column is absent."""
        if column not in self:
            return pd.Series("", index=self.cells.index, dtype="str")
        cells = self._column(column)
        mended = (cell if cell.isascii() else ftfy.fix_encoding(cell) for cell in cells.to_list())
        return pd.Series([" ".join(cell.split()) for cell in mended], cells.index, dtype="str")

    def numbers(self, column: str, *, whole: bool = False) -> pd.Series:
        """Floats, missing where a cell is blank or the column is absent.

        Where `whole` numbers are expected, 1.190 and 1,190 can only mean a thousand.
        """
        if column not in self:
            return pd.Series(np.nan, index=self.cells.index)
        cells = self._column(column)
        if whole:
            cells = cells.astype("str").str.replace(THOUSANDS, r"\1\2", regex=True)
        numbers = pd.Series(map(self._parse, cells.to_list()), cells.index, dtype=float)
        self.refuse(np.isinf(numbers), column, "is not a number")
        return numbers

    def refuse(self, faulty: pd.Series, column: str, fault: str) -> None:
        """Stop at the first faulty row, naming its place and value."""
        if faulty.any():
            row = faulty.idxmax()
            heading, value = quote(self.headings[column]), quote(self.cells.at[row, column])
            raise LabError(f"Row {row}, column {heading}: {value} {fault}.")

    def _column(self, column: str) -> pd.Series:
        if column in self.conflicting:
            raise LabError(
                f"Two columns are headed {quote(self.headings[column])} and differ. Remove one."
            )
        return self.cells[column]

    @cached_property
    def _number_format(self) -> tuple[str, re.Pattern[str]]:
        """The table's thousands mark, and the pattern of a number written its way."""
        matches = map(PLAIN_DECIMAL.fullmatch, pd.unique(self.cells.to_numpy().ravel()))
        marks = Counter(match[1] or match[2] for match in matches if match)
        decimal, thousands = ",." if marks[","] > marks["."] else ".,"
        whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|\d+)"
        pattern = rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
        return thousands, re.compile(pattern, re.ASCII)

    @cached_property
    def _parse(self) -> Callable[[str], float]:
        return cache(self._number)

    def _number(self, cell: str) -> float:
        """Infinity marks a cell that is no number."""
        text = NUMBER_NOISE.sub("", cell).replace("\u2212", "-")
        if text.lower() in BLANKS:
            return np.nan
        if PLAIN_DECIMAL.fullmatch(text):
            return float(text.replace(",", "."))
        thousands, pattern = self._number_format
        if not pattern.fullmatch(text):
            return np.inf
        return float(text.replace(thousands, "").replace(",", "."))


def read_tables(content: bytes, known: Vocabulary) -> list[Table]:
    """Every table in the file. A row with several known headings starts one."""

    def is_header(row: Row) -> bool:
        columns = {known.get(heading_key(cell)) for cell in row if not cell[-1:].isdigit()}
        return len(columns - {None}) >= KNOWN_HEADINGS_IN_A_HEADER

    def tables_in(grid: list[Row]) -> Iterator[Table]:
        header: Row = []
        columns: list[str | None] = []
        rows: dict[int, Row] = {}
        repeats = 0
        for number, row in enumerate(grid, start=1):
            if is_header(row):
                row_columns = [known.get(heading_key(cell)) for cell in row]
                if row_columns == columns:
                    repeats += 1
                    continue
                if header:
                    yield _table(header, columns, rows, repeats)
                header, columns, rows, repeats = row, row_columns, {}, 0
            elif header and any(cell.strip() for cell in row):
                rows[number] = row
        if header:
            yield _table(header, columns, rows, repeats)

    return [table for grid in read_grids(content, is_header) for table in tables_in(grid)]


def _table(header: Row, columns: list[str | None], rows: dict[int, Row], repeats: int) -> Table:
    overlong = [number for number, row in rows.items() if "".join(row[len(header) :]).strip()]
    if overlong:
        raise LabError(
            f"Row {overlong[0]} has more cells than the header, so its columns cannot be told "
            "apart. Look for a stray separator, or give the extra column a heading."
        )
    cells: dict[str, list[str]] = {}
    headings, conflicting = {}, set()
    for position, column in enumerate(columns):
        if column is None:
            continue
        values = [row[position].strip() if position < len(row) else "" for row in rows.values()]
        if cells.setdefault(column, values) != values:
            conflicting.add(column)
        headings[column] = header[position].strip()
    frame = pd.DataFrame(cells, index=list(rows), dtype=object)
    return Table(frame, headings, frozenset(conflicting), repeats)
