"""Turn a saved file (delimited text, xlsx or HTML) into rows of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bs4 import UnicodeDammit

from ..errors import LabError
from .limits import MAX_BYTES, MAX_CELL_LENGTH, MAX_CELLS, MAX_ROWS, Budget, Grid, Row, check
from .webpage import page_grids
from .workbook import workbook_grids

HEADER_WITHIN_ROWS = 200
# Text has none of these, and a picture has many.
CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")
SEPARATORS = ",;\t|"
ZIP_SIGNATURE = b"PK\x03\x04"
BINARY_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"

HeaderTest = Callable[[Row], bool]


def read_grids(content: bytes, is_header: HeaderTest | None) -> list[Grid]:
    """One grid for each sheet or HTML table.

    The separator is the one that reveals a header or, where any headings will do, the one that
    gives the most rows of one width.
    """
    if len(content) > MAX_BYTES:
        raise LabError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if content.startswith(BINARY_EXCEL_SIGNATURE):
        raise LabError("This is an old binary Excel file. Save it as .xlsx or CSV.")
    if content.startswith(ZIP_SIGNATURE):
        sheets = workbook_grids(content)
        return [Grid(name, _split_single_column(rows, is_header)) for name, rows in sheets]
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    text = (decoded or "").strip("\ufeff")
    if not content or not text.strip():
        raise LabError("The file is empty.")
    start = text[:100_000]
    if start.startswith("%PDF") or len(CONTROL_CHARACTER.findall(start)) > len(start) / 100:
        raise LabError(
            "This is not a table. It may be a picture or a PDF. Bring a CSV or xlsx file."
        )
    if text.lstrip().startswith("<"):
        return page_grids(text)
    return [Grid("", _split_single_column(_delimited_rows(text, is_header), is_header))]


def _delimited_rows(text: str, is_header: HeaderTest | None) -> list[Row]:
    check(max(text.count("\n"), text.count("\r")), MAX_ROWS, "rows")
    check(max(map(text.count, SEPARATORS)), MAX_CELLS, "cells")
    # A StringIO would take four bytes a character.
    encoded = text.encode(errors="replace")

    def split(separator: str) -> Iterator[Row]:
        lines = io.TextIOWrapper(io.BytesIO(encoded), "utf-8")
        return map(Budget().admit, csv.reader(lines, delimiter=separator, skipinitialspace=True))

    def fit(separator: str) -> int:
        try:
            return _fit(split(separator), is_header)
        except (LabError, csv.Error):
            return 0

    try:
        return list(split(max(SEPARATORS, key=fit)))
    except csv.Error:
        raise LabError(
            "The file is not a table, or a quotation mark is never closed: one cell runs past the "
            f"limit of {MAX_CELL_LENGTH:,} characters."
        ) from None


def _fit(rows: Iterable[Row], is_header: HeaderTest | None) -> int:
    """How much these rows look like a table; 0 for not at all."""
    top = islice(rows, HEADER_WITHIN_ROWS)
    if is_header:
        return any(map(is_header, top))
    return max(Counter(len(row) for row in top if any(row[1:])).values(), default=0)


def _split_single_column(grid: list[Row], is_header: HeaderTest | None) -> list[Row]:
    """CSV text pasted into a spreadsheet lands whole in its first column."""
    if _fit(grid, is_header):
        return grid
    split = _delimited_rows("\n".join(row[0] if row else "" for row in grid), is_header)
    return split if _fit(split, is_header) else grid
