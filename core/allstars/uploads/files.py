"""Find and read the tables in a user's files, and give an account of each."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...errors import LabError, quote
from ...formats import counted
from ...tables.limits import MAX_BYTES
from ...tables.table import MAX_TABLES, Table
from ..features import FEATURE_NAMES
from .box_score import Scale
from .layouts import COLUMNS, labels, layout_of
from .refusals import WrongTableError
from .sheets import Sheet, find_tables, holds_players, read_sheet

# What each column is called on screen.
COLUMN_NAMES = {
    column: FEATURE_NAMES.get(column, column.replace("_", " ").capitalize()) for column in COLUMNS
} | {
    "rank": "Row number",
    "stage": "Part of the season",
    "record": "Record or result",
    "strength": "Team's strength (SRS)",
    "vorp": "Value over replacement",
}
MOST_IGNORED_SHOWN = 30


@dataclass(frozen=True)
class Correction:
    """A user's word on one file."""

    # By the heading's label. "" ignores a column.
    columns: Mapping[str, str] = field(default_factory=dict)
    scale: Scale | None = None


@dataclass(frozen=True, eq=False)
class Found:
    """A table, and the name of its file."""

    name: str
    table: Table
    scale: Scale | None


@dataclass(frozen=True)
class FileReading:
    """The column that each of a file's headings was taken for, or ""."""

    name: str
    columns: dict[str, str]

    @classmethod
    def of(cls, name: str, found: list[Found]) -> "FileReading":
        columns: dict[str, str] = {}
        for table in (item.table for item in found if item.name == name):
            for label, column in zip(labels(table.header), table.columns, strict=True):
                columns[label] = columns.get(label) or column or ""
        return cls(name, columns)


@dataclass(frozen=True, eq=False)
class Result:
    """A table's sheet, or why it was left out."""

    name: str
    table: Table
    sheet: Sheet | None
    why_not: str = ""


@contextmanager
def _in_file(name: str) -> Iterator[None]:
    try:
        yield
    except LabError as error:
        raise LabError(f"{quote(name)}: {error}") from None


def open_files(files: Mapping[str, bytes], corrections: Mapping[str, Correction]) -> list[Found]:
    if sum(map(len, files.values())) > MAX_BYTES:
        raise LabError(f"That is more than the limit of {MAX_BYTES // 10**6} MB in all.")
    found = []
    for name, content in files.items():
        correction = corrections.get(name, Correction())
        with _in_file(name):
            tables = find_tables(content, correction.columns)
        found += [Found(name, table, correction.scale) for table in tables]
        if len(found) > MAX_TABLES:
            raise LabError(f"That is more than the limit of {MAX_TABLES} tables.")
    return found


def read_all(found: list[Found], season: int) -> list[Result]:
    """Tables of the wrong kind are left out, unless their file has nothing better."""
    results = []
    for name in dict.fromkeys(item.name for item in found):
        with _in_file(name):
            own = [_read(item, season) for item in found if item.name == name]
            if not any(result.sheet for result in own):
                # The likeliest to be the table that was meant.
                meant = max(own, key=lambda r: (holds_players(r.table), "points" in r.table))
                raise LabError(meant.why_not)
        results += own
    return results


def _read(item: Found, season: int) -> Result:
    try:
        return Result(item.name, item.table, read_sheet(item.table, season, item.scale))
    except WrongTableError as error:
        return Result(item.name, item.table, None, str(error))


def describe(results: list[Result]) -> list[str]:
    lines = []
    for result in results:
        name, table, sheet = quote(result.name), result.table, result.sheet
        if not sheet:
            lines.append(f"{name}: a table was left out. {result.why_not}")
            continue
        kind = sheet.kind if sheet.kind == "game log" else f"{sheet.kind} table"
        layout = layout_of(table.header).name
        rows = counted(len(sheet.rows), "team" if sheet.kind == "standings" else "player")
        if sheet.records is not None:
            rows += f", with the records of {counted(len(sheet.records), 'team')}"
        skipped = "; ".join(f"{reason} ({count:,})" for reason, count in sheet.skipped.items())
        lines.append(
            f"{name}: {kind}, {rows}. Rows skipped: {skipped or 'none'}."
            + (f" Layout: {layout}." if layout else "")
        )
        lines.append(f"{name}: {_describe_columns(table, sheet)}")
    return lines


def _describe_columns(table: Table, sheet: Sheet) -> str:
    used, ignored = [], []
    for label, column in zip(labels(table.header), table.columns, strict=True):
        if column and column in sheet.used:
            is_odd_total = column in sheet.totals and sheet.kind != "totals"
            note = " (a total)" if is_odd_total else ""
            used.append(f"{quote(label)} as {COLUMN_NAMES[column].lower()}{note}")
        elif not label.startswith("(no heading)"):
            ignored.append(quote(label))
    if len(ignored) > MOST_IGNORED_SHOWN:
        ignored[MOST_IGNORED_SHOWN:] = [f"and {len(ignored) - MOST_IGNORED_SHOWN} more"]
    return f"read {', '.join(used)}. Ignored: {', '.join(ignored) or 'nothing'}."
