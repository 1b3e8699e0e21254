"""Awkward files are refused, or read, within a cap on memory and on processor time."""

import io
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core import ROOT
from core.allstars.race.forecast import forecast
from core.errors import LabError
from core.tables.grids import read_grids

HEADER = "Player,G,PTS\n"
ROW = "<tr><td>Ann</td><td>5</td><td>9</td></tr>"
# The caps are the system's, on this process's own use, so a busy machine cannot fail the test.
CAPPED = """
import resource, sys, time, psutil, openpyxl
from core.allstars.uploads.sheets import find_tables
from core.errors import LabError
content = sys.stdin.buffer.read()
memory = psutil.Process().memory_info().data + 300_000_000
resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
seconds = int(time.process_time()) + 1 + int(sys.argv[1])
resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
try:
    print(sum(len(table.cells) for table in find_tables(content)), "read")
except LabError as error:
    print(error)
"""
needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def workbook(part="", old=b"", new=b""):
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Player", "G", "PTS"])
    book.active.append(["Ann", 5, 9])
    book.save(saved)
    with (
        zipfile.ZipFile(saved) as before,
        zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        for name in before.namelist():
            markup = before.read(name)
            after.writestr(name, markup.replace(old, new + old, 1) if part in name else markup)
    return changed.getvalue()


PAST_A_LIMIT = {
    "long cell": (lambda: f"{HEADER}{'*' * 100_000}x,5,9", "characters in a cell"),
    "longer cell": (lambda: f"{HEADER}{'a' * 19_000_000},5,9", "10,000 characters"),
    "commas": (lambda: HEADER + "," * 19_000_000, "cells"),
    "tiny tables": (lambda: "Player,G,PTS\nA,1,2\nPTS,G,Player\n2,1,A\n" * 25_000, "tables"),
    "tiny html tables": (lambda: f"<table>{ROW}</table>" * 50_000, "tables"),
    "nested html": (lambda: f"<table>{ROW}{'<div>' * 5000}{ROW}</table>", "inside one another"),
    "many tags": (lambda: f"<table>{'<b></b>' * 2_500_000}</table>", "tags"),
    "wide html row": (lambda: f"<table><tr>{'<td>1' * 2_000_000}</table>", "columns"),
    "styles": (lambda: workbook("styles", b"</cellXfs>", b"<xf/>" * 8_000_000), "formatting"),
    "wide row": (lambda: workbook("sheet1", b"</row>", b"<c/>" * 9_000_000), "one row"),
    "far columns": (
        lambda: workbook("sheet1", b"</sheetData>", b'<row><c r="XFD3"/></row>' * 90_000),
        "cells",
    ),
}


def read_under_caps(content, seconds):
    content = content.encode() if isinstance(content, str) else content
    command = [sys.executable, "-c", CAPPED, str(seconds)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    return subprocess.check_output(command, input=content, cwd=ROOT, env=environment).decode()


@needs_caps
@pytest.mark.parametrize("name", PAST_A_LIMIT)
@pytest.mark.subprocess
def test_a_file_past_a_limit_is_refused_cheaply(name):
    make, cause = PAST_A_LIMIT[name]
    assert cause in read_under_caps(make(), seconds=3)


@needs_caps
@pytest.mark.subprocess
def test_the_largest_table_allowed_fits_in_memory():
    heading = HEADER.strip() + "".join(f",x{column}" for column in range(27))
    rows = (
        ",".join(f"{30 * row + column:x}"[-5:] for column in range(30)) for row in range(100_000)
    )
    assert read_under_caps("\n".join([heading, *rows]), seconds=120) == "100000 read\n"


def grids_of(content):
    return [list(map(list, grid.rows)) for grid in read_grids(content, lambda row: "Player" in row)]


def test_a_page_gives_each_table_with_its_title_even_from_a_comment():
    page = f"<p>Hi<table id=a><caption>Playoffs</caption>{ROW}</table><!-- <table>{ROW}</table> -->"
    assert grids_of(page.encode()) == [[["a Playoffs"], ["Ann", "5", "9"]], [["Ann", "5", "9"]]]
    with pytest.raises(LabError, match="cut off"):
        grids_of(f"<table>{ROW}<tr><td>Bo".encode())


PIECES = [b"<table>", b"<tr>", b"<td colspan=9>", b"<!--", b"-->", b"</table>", b'"', b",", b";"]
PIECES += [b"\n", b"\r", b"\x00", b"\xff\xfe", b"Player", b"G", b"PTS", b"W", b"1", b"-0.5e999"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=60).map(b"".join))
@example(workbook()[:-40])
@example(b"<")
def test_any_bytes_give_a_forecast_or_a_plain_message(demo_past, content):
    for start in (b"", HEADER.encode(), b"Player,G,PTS\nAnn,5,"):
        try:
            assert len(forecast({"file": start + content}, demo_past, {}).race.people)
        except LabError as error:
            assert str(error).strip()
