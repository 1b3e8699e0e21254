"""Turn a saved file (delimited text, xlsx or HTML) into rows of text cells."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import openpyxl
from bs4 import UnicodeDammit
from lxml import etree

from ..errors import LabError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 300
HEADER_WITHIN_ROWS = 200
SEPARATORS = ",;\t|"
ZIP_SIGNATURE = b"PK\x03\x04"
BINARY_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"

Row = list[str]
HeaderTest = Callable[[Row], bool]


def read_grids(content: bytes, is_header: HeaderTest) -> list[list[Row]]:
    """One grid for each sheet. The separator is the one that reveals a header."""
    if len(content) > MAX_BYTES:
        raise LabError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if content.startswith(BINARY_EXCEL_SIGNATURE):
        raise LabError("This is an old binary Excel file. Save it as .xlsx or CSV.")
    if content.startswith(ZIP_SIGNATURE):
        return [_split_single_column(sheet, is_header) for sheet in _workbook_sheets(content)]
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    text = decoded or ""
    if not content or not text.strip():
        raise LabError("The file is empty.")
    if not text.lstrip().startswith("<"):
        return [_split_single_column(_delimited_rows(text, is_header), is_header)]
    try:
        rows = _bounded(_html_rows(text))
    except etree.XMLSyntaxError:
        rows = []
    if not rows:
        raise LabError("This is a web page with no table in it, perhaps a saved error page.")
    return [rows]


def _check_row_count(count: int) -> None:
    if count > MAX_ROWS:
        raise LabError(f"The file has more than the limit of {MAX_ROWS:,} rows.")


def _bounded(rows: Iterable[Row]) -> list[Row]:
    grid = []
    for number, row in enumerate(rows, start=1):
        _check_row_count(number)
        if any(row[MAX_COLUMNS:]):
            raise LabError(f"Row {number} has more than the limit of {MAX_COLUMNS} columns.")
        grid.append(row[:MAX_COLUMNS])
    return grid


def _delimited_rows(text: str, is_header: HeaderTest) -> list[Row]:
    _check_row_count(max(text.count("\n"), text.count("\r")))

    def split(separator: str) -> Iterator[Row]:
        lines = io.StringIO(text, newline=None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    top = list(islice(io.StringIO(text, newline=None), HEADER_WITHIN_ROWS))
    try:
        for separator in SEPARATORS:
            if any(map(is_header, csv.reader(top, delimiter=separator, skipinitialspace=True))):
                return _bounded(split(separator))
        return _bounded(split(","))
    except csv.Error:
        raise LabError("The file is not a table, or a quotation mark is never closed.") from None


def _split_single_column(grid: list[Row], is_header: HeaderTest) -> list[Row]:
    """CSV text pasted into a spreadsheet lands whole in its first column."""
    if any(map(is_header, grid[:HEADER_WITHIN_ROWS])):
        return grid
    return _delimited_rows("\n".join(row[0] if row else "" for row in grid), is_header)


def _html_rows(text: str) -> Iterator[Row]:
    markup = io.BytesIO(text.encode())
    for _, row in etree.iterparse(markup, tag="tr", html=True, encoding="utf-8"):
        cells = []
        for cell in row.iterchildren("th", "td"):
            # Sports Reference hides the id here; its older CSV exports wrote Name\id.
            hidden_id = cell.get("data-append-csv")
            cells.append("".join(cell.itertext()) + (f"\\{hidden_id}" if hidden_id else ""))
        row.clear()
        yield cells


def _workbook_sheets(content: bytes) -> list[list[Row]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 10**6
                raise LabError(f"The workbook unpacks to more than the limit of {limit} MB.")
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets: list[list[Row]] = []
        for sheet in workbook.worksheets:
            # A sheet's stated size is often wrong, and would pad or cut every row.
            sheet.reset_dimensions()
            sheets.append(
                _bounded(
                    ["" if value is None else str(value) for value in row]
                    for row in sheet.iter_rows(values_only=True)
                )
            )
            _check_row_count(sum(map(len, sheets)))
    except LabError:
        raise
    except Exception:  # Damage surfaces as any error of zipfile, zlib, the XML parser or openpyxl.
        raise LabError("The file is not a readable .xlsx workbook.") from None
    return sheets
