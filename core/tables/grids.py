"""Turn a saved file (delimited text, xlsx, Parquet or HTML) or a frame into rows of text cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

import pandas as pd
from bs4 import UnicodeDammit

from ..errors import LabError
from .limits import MAX_BYTES, MAX_CELL_LENGTH, MAX_CELLS, MAX_ROWS, Budget, Grid, Row, check
from .parquet import is_parquet, parquet_frame
from .webpage import page_grids
from .workbook import workbook_grids

HEADER_WITHIN_ROWS = 200
# Text has none of these, and a picture has many.
CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x19]")
SEPARATORS = ",;\t|"
ZIP_SIGNATURE = b"PK\x03\x04"
# How the formats that we know, and do not read, begin.
OTHER_FORMATS = {
    "an old binary Excel file": rb"\xd0\xcf\x11\xe0",
    "an ARFF file": rb"(?i:(\s*%[^\n]*\n)*+\s*@relation)",
    "a JSON file": rb"(\xef\xbb\xbf)?\s*(\[\s*[\[{]|{\s*\")",
    "a compressed file": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a",
    "a Feather file": rb"ARROW1\0",
    "an SQLite database": rb"SQLite format 3\0",
    "an HDF5 file": rb"\x89HDF",
    "a NumPy file": rb"\x93NUMPY",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "an R data file": rb"RD[AX][23]\n",
    "an SPSS file": rb"\$FL[23]@",
    "a Stata file": rb"<stata_dta>|[qrs][\x01\x02]\x01\0",
    "a SAS file": rb"\0{12}\xc2\xea\x81|HEADER RECORD\*{7}",
    "a MATLAB file": rb"MATLAB \d\.\d MAT",
    "a PDF": rb"%PDF",
}
# Russian or Chinese, read as a Western language, has far more accents in a row than any word does.
MISREAD_TEXT = re.compile(r"[^\0-\x7f]{4}")

HeaderTest = Callable[[Row], bool]
File: TypeAlias = bytes | pd.DataFrame


def read_grids(content: File, is_header: HeaderTest | None) -> list[Grid]:
    """One grid for each sheet or HTML table.

    The separator is the one that reveals a header or, where any headings will do, the one that
    gives the most rows of one width.
    """
    content = opened(content)
    if isinstance(content, pd.DataFrame):
        frame = content.reset_index(drop=not any(content.index.names), allow_duplicates=True)
        numeric = frozenset(place for place, kind in enumerate(frame.dtypes) if kind.kind == "f")
        return [Grid("", _delimited_rows(frame.to_csv(index=False), is_header), numeric)]
    for name, start in OTHER_FORMATS.items():
        if re.match(start, content[:100_000], re.DOTALL):
            raise LabError(f"This is {name}, which we do not read. Save the table as CSV or .xlsx.")
    if content.startswith(ZIP_SIGNATURE):
        sheets = workbook_grids(content)
        return [grid._replace(rows=_split_single_column(grid.rows, is_header)) for grid in sheets]
    text = _text_of(content)
    if text.lstrip().startswith("<"):
        return page_grids(text)
    return [Grid("", _split_single_column(_delimited_rows(text, is_header), is_header))]


def opened(content: File) -> File:
    """A Parquet file becomes a frame, which keeps its types."""
    if isinstance(content, pd.DataFrame):
        return content
    if len(content) > MAX_BYTES:
        raise LabError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return parquet_frame(content) if is_parquet(content) else content


def _text_of(content: bytes) -> str:
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
    text = (decoded.unicode_markup or "").strip("\ufeff")
    if not content or not text.strip():
        raise LabError("The file is empty.")
    start = text[:100_000]
    if len(CONTROL_CHARACTER.findall(start)) > len(start) / 100:
        raise LabError("This is not a table. It may be a picture. Bring a CSV or xlsx file.")
    if decoded.original_encoding in ("cp1252", "latin-1") and MISREAD_TEXT.search(start):
        raise LabError(
            "We cannot read this file's letters. Open it in your spreadsheet, and save it as "
            "UTF-8. In Excel, that is the file type “CSV UTF-8”."
        )
    return text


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
