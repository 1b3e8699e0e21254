"""The sheets of an .xlsx workbook, which is measured before any of it is parsed."""

import io
import re
import warnings
import zipfile
from collections import Counter
from itertools import pairwise

from ..errors import LabError
from .limits import MAX_CELL_LENGTH, MAX_ROWS, MAX_SHEETS, MAX_UNPACKED_BYTES, Budget, Grid, check

# Each XML element becomes an object, and one of styles costs far more than one of cells.
MAX_ELEMENTS = {"cells": 2_400_000, "texts": 600_000, "formatting": 100_000}
MAX_ROW_MARKUP = 2_000_000
MAX_PARTS = 2000
ROW_START = re.compile(rb"<(?:\w{1,9}:)?row[ >/]")
LONG_TEXT = re.compile(rb"<[^<]{%d}" % (4 * MAX_CELL_LENGTH))


def workbook_grids(content: bytes) -> list[Grid]:
    # Imported here, because most visitors never bring a workbook.
    import openpyxl

    try:
        _measure(content)
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            check(len(workbook.worksheets), MAX_SHEETS, "sheets")
            budget, sheets = Budget(), []
            for sheet in workbook.worksheets:
                # A sheet's stated size is often wrong, and would pad or cut every row.
                sheet.reset_dimensions()
                rows, numeric = [], set()
                for row in sheet.iter_rows(values_only=True):
                    rows.append(budget.admit(["" if cell is None else str(cell) for cell in row]))
                    numeric |= {place for place, cell in enumerate(row) if isinstance(cell, float)}
                sheets.append(Grid(sheet.title, rows, frozenset(numeric)))
    except LabError:
        raise
    except Exception:  # Damage surfaces as any error of zipfile, zlib, the XML parser or openpyxl.
        raise LabError("The file is not a readable .xlsx workbook.") from None
    return sheets


def _measure(content: bytes) -> None:
    check(content.count(b"PK\x01\x02"), MAX_PARTS, "parts")
    elements, rows = Counter[str](), 0
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            kind = "an OpenDocument file" if "mimetype" in archive.namelist() else "a zip archive"
            raise LabError(f"This is {kind}, which we do not read. Save the table as CSV or .xlsx.")
        if sum(item.file_size for item in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise LabError(f"The workbook unpacks to more than the limit of {limit} MB.")
        sheets = [name for name in archive.namelist() if re.match(r"xl/worksheets/[^/]+$", name)]
        check(len(sheets), MAX_SHEETS, "sheets")
        for item in archive.infolist():
            with archive.open(item) as part:
                markup = part.read(item.file_size)
            # Pictures are never opened, and nor is the order in which formulas are worked out.
            if b"<" not in markup[:8] or item.filename == "xl/calcChain.xml":
                continue
            if b"<!DOCTYPE" in markup:
                raise LabError("The file is not a readable .xlsx workbook.")
            if LONG_TEXT.search(markup):
                check(MAX_CELL_LENGTH + 1, MAX_CELL_LENGTH, "characters in a cell")
            kind = "texts" if item.filename == "xl/sharedStrings.xml" else "formatting"
            if item.filename in sheets:
                kind, rows = "cells", rows + _count_rows(markup)
                check(rows, MAX_ROWS, "rows")
            # Attributes cost too, about a quarter as much.
            elements[kind] += max(markup.count(b"<") - markup.count(b"</"), markup.count(b"=") // 4)
            check(elements[kind], MAX_ELEMENTS[kind], f"XML elements for its {kind}")


def _count_rows(markup: bytes) -> int:
    """A row is parsed whole, and so is whatever lies before the first or after the last."""
    starts = [0]
    for match in ROW_START.finditer(markup):
        starts.append(match.start())
        check(len(starts) - 1, MAX_ROWS, "rows")
    longest = max(end - start for start, end in pairwise([*starts, len(markup)]))
    check(longest, MAX_ROW_MARKUP, "bytes in one row of a sheet")
    return len(starts) - 1
