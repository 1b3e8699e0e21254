"""Find the tables in a file that a person saved, and read their text and numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, zip_longest

import ftfy
import numpy as np
import pandas as pd

from ..errors import LabError, quote
from .grids import File, read_grids
from .limits import MAX_CELLS, Grid, Row, check

MAX_TABLES = 60
KNOWN_HEADINGS_IN_A_HEADER = 3
# No number is longer, and no name or title needs to be; patterns never see more than this.
LONGEST_NUMBER = 40
LONGEST_TEXT = 200
ROWS_THAT_SHOW_A_WIDTH, ROWS_AT_ONCE = 10, 5000
BLANKS = {"", "?", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "\u2013", "\u2014"}
# A database's way to write no date.
BLANKS |= {"0000-00-00"}
HEADING_NOISE = re.compile(r"[-\s_.\"'\ufeff\u200b▲▼↑↓]")
NUMBER_NOISE = re.compile(r"[\s'\u2019\u200b%$€£]")
# 1,234 and 1.234 could be either a thousand or a decimal, so they are no evidence.
PLAIN_DECIMAL = re.compile(r"[-+]?(?:0?([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))%?", re.ASCII)
# As in 5.113,16, where the last mark is the decimal one.
BOTH_MARKS = re.compile(r"[-+]?\d{1,3}(?:(?:\.\d{3})+(,)|(?:,\d{3})+(\.))\d+", re.ASCII)
SAVED_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", re.ASCII)
THOUSANDS = re.compile(r"[1-9][.,]\d{3}", re.ASCII)

Vocabulary = Mapping[str, str]
# From a header to the column that each of its cells heads, if any.
Interpreter = Callable[[Row], list[str | None]]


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
    # The whole header, and the column that each of its cells was taken for.
    header: Row = field(default_factory=list)
    columns: list[str | None] = field(default_factory=list)
    # The lone cell above the header, such as a caption.
    title: str = ""
    # The first row with more cells than the header, and a last row that stops short.
    overlong_row: int | None = None
    cut_row: int | None = None
    # A column whose cell names a faulty row in messages.
    named_by: str = ""
    # A frame knows some of its columns' types, and in it a text such as NA is no blank.
    types: Mapping[str, str] = field(default_factory=dict)
    has_exact_blanks: bool = False
    # The columns that were saved as numbers. Their point is a decimal point, whatever others have.
    numeric: frozenset[str] = frozenset()

    def __contains__(self, column: str) -> bool:
        return column in self.cells

    def only(self, rows: pd.Series) -> "Table":
        return self if len(rows) and rows.all() else replace(self, cells=self.cells[rows])

    def with_column(self, column: str, cells: pd.Series) -> "Table":
        """The same table with one column's text rewritten or added."""
        return replace(
            self,
            cells=self.cells.assign(**{column: cells.astype("str")}),
            headings={column: column.capitalize(), **self.headings},
        )

    def text(self, column: str) -> pd.Series:
        """Tidy text with twice-encoded accents mended; blank where the column is absent."""
        if column not in self:
            return pd.Series("", index=self.cells.index, dtype="str")
        codes, cells = pd.factorize(self._column(column))
        tidy = pd.array(list(map(clean_text, cells.tolist())), "str")
        return pd.Series(tidy[codes], self.cells.index, name=column)

    def numbers(self, column: str, *, whole: bool = False) -> pd.Series:
        """Floats, missing where a cell is blank or the column is absent.

        Where `whole` numbers are expected, 1.190 is a thousand unless the table's other numbers
        show the point to be its decimal mark.
        """
        if column not in self:
            return pd.Series(np.nan, index=self.cells.index)
        numbers = self.parsed(column, whole=whole)
        self.refuse(np.isinf(numbers), column, "is not a number")
        return numbers

    def parsed(self, column: str, *, whole: bool = False) -> pd.Series:
        """As `numbers`, but with infinity for a cell that is none."""
        codes, cells = pd.factorize(self._column(column))
        is_numeric = column in self.numeric
        values = [
            float(cell)
            if is_numeric and SAVED_NUMBER.fullmatch(cell)
            else self._number(cell, whole)
            for cell in cells.tolist()
        ]
        return pd.Series(np.array(values, dtype=float)[codes], self.cells.index)

    def refuse(self, faulty: pd.Series, column: str, fault: str) -> None:
        """Stop at the first faulty row, naming its place and value."""
        if faulty.any():
            row = faulty.idxmax()
            heading, value = quote(self.headings[column]), quote(self.cells.at[row, column])
            name = self.cells.at[row, self.named_by] if self.named_by not in ("", column) else ""
            whose = f" That is the row of {quote(name)}." if name else ""
            raise LabError(f"Row {row}, column {heading}: {value} {fault}.{whose}")

    def _column(self, column: str) -> pd.Series:
        if self.overlong_row:
            raise LabError(
                f"Row {self.overlong_row} has more cells than the header, so its columns cannot "
                "be told apart. Look for a stray separator, or give the extra column a heading."
            )
        if column in self.conflicting:
            raise LabError(
                f"Two columns are headed {quote(self.headings[column])} and differ. Remove one."
            )
        return self.cells[column]

    @cached_property
    def _decimal_marks(self) -> Counter[str]:
        written = [column for column in self.cells if column not in self.numeric]
        cells = (cell for column in written for cell in self.cells[column].unique().tolist())
        short = (cell for cell in cells if len(cell) <= LONGEST_NUMBER)
        matches = (PLAIN_DECIMAL.fullmatch(cell) or BOTH_MARKS.fullmatch(cell) for cell in short)
        return Counter(match[1] or match[2] for match in matches if match)

    @property
    def thousands_mark(self) -> str:
        return "." if self._decimal_marks[","] > self._decimal_marks["."] else ","

    @cached_property
    def _number_format(self) -> tuple[str, re.Pattern[str]]:
        """The table's thousands mark, and the pattern of a number written its way."""
        thousands = self.thousands_mark
        decimal = "." if thousands == "," else ","
        whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|\d+)"
        pattern = rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
        return thousands, re.compile(pattern, re.ASCII)

    def _number(self, cell: str, whole: bool) -> float:
        """Infinity marks a cell that is no number."""
        if len(cell) > LONGEST_NUMBER:
            return np.inf
        if cell.isascii() and cell.isdigit():
            return float(cell)
        if whole and THOUSANDS.fullmatch(cell) and not self._decimal_marks[cell[1]]:
            return float(cell[0] + cell[2:])
        text = NUMBER_NOISE.sub("", cell).replace("\u2212", "-")
        if text.lower() in BLANKS:
            return np.nan
        if PLAIN_DECIMAL.fullmatch(text):
            return float(text.replace(",", "."))
        thousands, pattern = self._number_format
        if not pattern.fullmatch(text):
            return np.inf
        return float(text.replace(thousands, "").replace(",", "."))


def clean_text(cell: str) -> str:
    text = cell[:LONGEST_TEXT]
    if not text.isascii():
        text = unicodedata.normalize("NFC", ftfy.fix_encoding(text))
    return " ".join(text.split())


@dataclass
class Block:
    """A header and the rows below it, by row number."""

    title: str
    header: Row
    columns: list[str | None]
    rows: dict[int, Row] = field(default_factory=dict)
    numeric: frozenset[int] = frozenset()
    repeats: int = 0


def read_tables(
    content: File, known: Vocabulary, interpret: Interpreter | None = None
) -> list[Table]:
    """Every table in the file. A row with several known headings starts one.

    Each heading is looked up in `known`, unless `interpret` reads the header as a whole.
    """

    def look_up(row: Row) -> list[str | None]:
        return [known.get(heading_key(cell[:LONGEST_TEXT])) for cell in row]

    def is_header(row: Row) -> bool:
        # A player's line can hold MIN, PF and W too, but among figures.
        words = [cell for cell in row if cell and not cell[-1].isdigit()]
        figures = sum(cell[-1:].isdigit() and not cell[0].isalpha() for cell in row)
        needed = max(KNOWN_HEADINGS_IN_A_HEADER, 2 * figures + 1)
        return len(words) >= needed and len(set(look_up(words)) - {None}) >= needed

    every_block = (
        block
        for grid in read_grids(content, is_header)
        for block in _blocks(grid, is_header, interpret or look_up)
    )
    blocks = list(islice(every_block, MAX_TABLES + 1))
    if len(blocks) > MAX_TABLES:
        raise LabError(f"The file has more than the limit of {MAX_TABLES} tables.")
    return list(map(table_of, blocks))


def repeats_header(row: Row, header: Row) -> bool:
    """A column that was added later, such as a year, has its figure in a repeated header too."""
    if len(row) != len(header):
        return False
    # pandas numbers every row, in a first column that has no heading.
    start = int(not header[0].strip() or header[0].startswith("Unnamed"))
    if row[start : start + 1] != header[start : start + 1]:
        return False
    changed = [cell for cell, name in zip(row[start:], header[start:], strict=True) if cell != name]
    return all(cell[:1].isdigit() for cell in changed) and 4 * len(changed) <= len(row)


def _blocks(
    grid: Grid, is_header: Callable[[Row], bool], interpret: Interpreter
) -> Iterator[Block]:
    block, title = None, ""
    for number, row in enumerate(grid.rows, start=1):
        if not is_header(row):
            filled = list(islice(filter(str.strip, row), 2))
            if block and filled:
                block.rows[number] = row
            if len(filled) == 1:
                title = clean_text(filled[0])
            elif block and filled:
                title = ""
            continue
        columns = block.columns if block and repeats_header(row, block.header) else interpret(row)
        if block and columns == block.columns and not title:
            block.repeats += 1
            continue
        if block:
            yield block
        block, title = Block(title, row, columns, numeric=grid.numeric), ""
    if block:
        yield block


def table_of(block: Block) -> Table:
    header, columns, rows = block.header, block.columns, block.rows
    # Short rows are padded, and then take as much room as full ones.
    check(len(rows) * len(header), MAX_CELLS, "cells")
    overlong = [
        number
        for number, row in rows.items()
        if len(row) > len(header) and "".join(row[len(header) :]).strip()
    ]
    # Copying from a web page loses the blank heading over the row numbers.
    if len(overlong) == len(rows) > 1 and all(
        len(row) == len(header) + 1 and row[0].strip().isdigit() for row in rows.values()
    ):
        header, columns, overlong = ["", *header], [None, *columns], []

    cells: dict[str, pd.Series] = {}
    headings, conflicting = {}, set()
    for heading, column, texts in zip(header, columns, _columns(rows, len(header)), strict=True):
        if column is None:
            continue
        if not cells.setdefault(column, texts).equals(texts):
            conflicting.add(column)
        headings[column] = heading.strip()
    return Table(
        pd.DataFrame(cells, pd.Index(list(rows), dtype=int), copy=False),
        headings,
        frozenset(conflicting),
        block.repeats,
        list(header),
        columns,
        block.title,
        overlong[0] if overlong else None,
        _cut_row(rows, len(header)),
        numeric=frozenset(name for n, name in enumerate(columns) if name and n in block.numeric),
    )


def _columns(rows: dict[int, Row], width: int) -> list[pd.Series]:
    """Turned a few rows at a time, so that few cells are Python's own texts at once."""
    every_row, parts = list(rows.values()), []
    for start in range(0, len(rows) + 1, ROWS_AT_ONCE):
        turned = zip_longest([""] * width, *every_row[start : start + ROWS_AT_ONCE], fillvalue="")
        parts.append([pd.Series(list(map(str.strip, cells[1:])), dtype="str") for cells in turned])
    return [pd.concat(part[n] for part in parts).set_axis(list(rows)) for n in range(width)]


def _cut_row(rows: dict[int, Row], width: int) -> int | None:
    """The last row, if it begins like a line of figures and alone is narrower than the header."""
    short = [number for number, row in rows.items() if len(row) < width]
    if len(rows) > ROWS_THAT_SHOW_A_WIDTH and short == [max(rows)]:
        last = rows[short[0]]
        if any(cell.strip().isdigit() for cell in last):
            return short[0]
    return None
