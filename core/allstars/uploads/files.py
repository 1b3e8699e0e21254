"""Find and read the tables in a user's files, and give an account of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...errors import LabError, quote
from ...formats import counted, listed
from ...tables.grids import File
from ...tables.limits import MAX_BYTES
from ...tables.table import MAX_TABLES, Table
from ..features import FEATURE_NAMES
from .box_score import Scale
from .layouts import COLUMNS, labels
from .refusals import WrongTableError
from .sheets import StatsTable, find_tables, holds_players, read_sheet

# What each column is called on screen.
COLUMN_NAMES = {
    column: FEATURE_NAMES.get(column, column.replace("_", " ").capitalize()) for column in COLUMNS
} | {"rank": "Row number", "stage": "Part of the season", "strength": "Team's strength (SRS)"}
MOST_IGNORED_SHOWN = 30


@dataclass(frozen=True)
class Correction:
    """A user's word on one file."""

    # From a heading's label to one of COLUMNS, or to "" for a heading that is to be ignored.
    columns: Mapping[str, str] = field(default_factory=dict)
    scale: Scale | None = None

    def __post_init__(self) -> None:
        for column in set(self.columns.values()) - {"", *COLUMNS}:
            raise LabError(f"{quote(column)} is none of the columns: {', '.join(COLUMNS)}.")


@dataclass(frozen=True, eq=False)
class UploadedTable:
    """A table and the name of its file. Once read, it has a sheet or a reason for none."""

    name: str
    table: Table
    scale: Scale | None
    sheet: StatsTable | None = None
    why_not: str = ""

    @property
    def columns(self) -> dict[str, str]:
        """The column that each heading was taken for, or ""."""
        pairs = zip(labels(self.table.header), self.table.columns, strict=True)
        return {label: column or "" for label, column in pairs}

    def account(self) -> str:
        if not (sheet := self.sheet):
            return f"{quote(self.name)}: a table was left out. {self.why_not}"
        rows = counted(len(sheet.rows), "team" if sheet.kind == "standings" else "player")
        skipped = "; ".join(f"{reason} ({count:,})" for reason, count in sheet.skipped.items())
        read = [f"{quote(h)} as {COLUMN_NAMES[c].lower()}" for h, c in self.columns.items() if c]
        ignored = [quote(h) for h, c in self.columns.items() if not c and "(no heading)" not in h]
        return (
            f"{quote(self.name)}: {sheet.kind}, {rows}. Rows skipped: {skipped or 'none'}. "
            f"Read {', '.join(read)}. Ignored: {listed(ignored, MOST_IGNORED_SHOWN) or 'nothing'}."
        )


class FileError(LabError):
    """A fault in one of several files."""

    def __init__(self, file: str, error: LabError) -> None:
        super().__init__(f"{quote(file)}: {error}")
        self.file = file


def open_files(
    files: Mapping[str, File], corrections: Mapping[str, Correction]
) -> tuple[list[UploadedTable], list[FileError]]:
    """The tables of the files that open, and the faults of the others."""
    if sum(map(len, files.values())) > MAX_BYTES:
        raise LabError(f"That is more than the limit of {MAX_BYTES // 10**6} MB in all.")
    if not files:
        raise LabError("Give a table of players.")
    found, faults = [], []
    for name, content in files.items():
        correction = corrections.get(name, Correction())
        try:
            tables = find_tables(content, correction.columns)
        except LabError as error:
            faults.append(FileError(name, error))
            continue
        found += [UploadedTable(name, table, correction.scale) for table in tables]
        if len(found) > MAX_TABLES:
            raise LabError(f"That is more than the limit of {MAX_TABLES} tables.")
    return found, faults


def read_all(found: list[UploadedTable], season: int) -> list[UploadedTable]:
    """A table of the wrong kind is left out, as long as there is a table of players."""
    results = []
    for item in found:
        try:
            sheet, why_not = read_sheet(item.table, season, item.scale), ""
        except WrongTableError as error:
            sheet, why_not = None, str(error)
        except LabError as error:
            raise FileError(item.name, error) from None
        results.append(UploadedTable(item.name, item.table, item.scale, sheet, why_not))
    if any(item.sheet and item.sheet.kind != "standings" for item in results):
        return results
    # The likeliest to be the table that was meant.
    meant = max(results, key=lambda item: (holds_players(item.table), "points" in item.table))
    alone = "A table of teams is not enough alone. Add the players' per-game or totals table."
    raise LabError(f"{quote(meant.name)}: {meant.why_not or alone}")
