"""Work out what each column of a user's table holds, unless the user has said."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...formats import counted, listed
from ...tables.table import BLANKS, Table, heading_key
from .dates import TWO_NUMBERS_FIRST, are_seasons, evident_order, read_clock, read_dates

TYPES = {
    "number": "Number",
    "category": "Category",
    "date": "Date",
    "id": "Id or name",
    "text": "Free text",
}
NAMED_ID = re.compile(r"(?i:^id$|[\s_.-]id$|^id[\s_.-])|[a-z]I[dD]$")
ID_HEADING = re.compile(rf"{NAMED_ID.pattern}|(?i:^(index|row|rk|unnamed.*)$)")
SERIAL_HEADING = re.compile(r"(?i)(number|num|nr|\bno|_no|code|key|#)\.?$")
WHOLE_NUMBER = r"^(-?\d+)(?:[.,]0+)?(?:e\+0+)?$"
LAST_STOP = r"([^.])\.$"
# Of a column's filled cells, at most this share can be strays.
MOST_STRAYS = 0.1
# The models work in single precision, which ends not far above this.
LARGEST_NUMBER = 1e30
FEWEST_ROWS_THAT_SHOW_AN_ID = 20
PROBLEMS = {"id": "it is an id or a name", "text": "it is free text"}
UNREADABLE = "it has no usable"
ROWS_SAMPLED = 1000
UNCLEAR_DATES = (
    "its dates could have the day first or the month first. Say which comes first (on the "
    "command line, with `--date-order`)"
)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    # One of TYPES, or "period" for a column such as 2024-25 that decides the holdout.
    type: str
    # Floats for numbers and dates, which count days; lower-case text for the rest.
    values: pd.Series
    # Why a model cannot use it, if it cannot.
    problem: str = ""
    # The text of each cell that does not fit the type, by row. They count as blank.
    strays: pd.Series = field(default_factory=pd.Series)
    # How its dates such as 01/03/2024 were read, if it has any.
    date_order: str = ""
    # Whether its numbers are hours, from times such as 14:30.
    is_a_clock: bool = False

    def note_on_strays(self) -> list[str]:
        if self.strays.empty:
            return []
        cells = [f"row {row} ({quote(text)})" for row, text in self.strays.items()]
        return [
            f"{quote(self.name)} has {counted(len(cells), 'cell')} with no usable {self.type}, "
            f"counted as blank: {listed(cells)}."
        ]


def find_column(table: Table, name: str) -> str:
    """Regardless of letter case and spacing, unless that is all that tells two apart."""
    found = [column for column in table.cells if heading_key(column) == heading_key(name)]
    if name in table or len(found) == 1:
        return name if name in table else str(found[0])
    headings = listed([quote(column) for column in table.cells], 12)
    raise LabError(f"No column is headed {quote(name)}. The table has {headings}.")


def values_of(table: Table, name: str) -> pd.Series:
    return plain_values(table.text(name), table.has_exact_blanks)


def plain_values(texts: pd.Series, has_exact_blanks: bool = False) -> pd.Series:
    """Yes, YES and “yes.” are one value, and so are 1, 1.0 and 1.0e+00. A blank is missing."""
    lower = texts.str.strip().str.casefold().str.replace(LAST_STOP, r"\1", regex=True)
    lower = lower.str.replace(WHOLE_NUMBER, r"\1", regex=True)
    # "None" can be a real answer, as in "Treatment: none", and so can a minus beside a plus.
    blanks = {""} if has_exact_blanks else BLANKS - {"none"}
    if lower.eq("+").any():
        lower, blanks = lower.replace(["\u2212", "\u2013"], "-"), blanks - {"-"}
    return lower.mask(lower.isin(blanks))


def read_column(table: Table, name: str, given_type: str = "", date_order: str = "") -> Column:
    if given_type in ("", "text") and _is_plainly_free_text(table, name):
        nothing = pd.Series(index=table.cells.index, dtype="str")
        return Column(name, "text", nothing, PROBLEMS["text"])
    if not table.cells[name].ne("").any():
        return Column(name, "number", table.parsed(name), "it is empty")
    numbers = table.parsed(name)
    if given_type in ("", "number") and _holds_clock_times(table.cells[name]):
        hours = read_clock(table.cells[name])
        return replace(_checked(table, name, "number", hours), is_a_clock=True)
    if table.types.get(name) == "category" and not ID_HEADING.search(name):
        given_type = given_type or "category"
    if given_type == "number" or (not given_type and _holds_numbers(table.cells[name], numbers)):
        if not given_type and _is_an_id(table, name, numbers):
            return read_column(table, name, "id")
        return _checked(table, name, "number", numbers.mask(numbers.abs() > LARGEST_NUMBER))
    texts = values_of(table, name)
    written = table.text(name)[plain_values(table.text(name)).notna()]
    if given_type == "date" or (not given_type and _holds_dates(written)):
        order = evident_order(written) or date_order
        if not order:
            return Column(name, "date", texts, UNCLEAR_DATES)
        column = _checked(table, name, "date", read_dates(written, order).reindex(texts.index))
        has_such_dates = written.str.match(TWO_NUMBERS_FIRST).any()
        return replace(column, date_order=order if has_such_dates else date_order)
    column = Column(name, given_type or _type_of_text(name, texts), texts)
    # A mark in some rows and nothing in the others is a yes and a no.
    return replace(column, problem=PROBLEMS.get(column.type) or _too_plain(texts.fillna("")))


def _is_plainly_free_text(table: Table, name: str) -> bool:
    """From a sample of a long column, because tidying all of it would take much memory."""
    step = len(table.cells) // ROWS_SAMPLED
    if step < 2 or name in table.types:
        return False
    sample = plain_values(table.cells[name].iloc[::step]).dropna()
    return _type_of_text(name, sample) == "text" and not _holds_dates(sample)


def _checked(table: Table, name: str, kind: str, values: pd.Series) -> Column:
    unread = table.cells[name][values.isna()]
    strays = unread[~unread.str.casefold().isin(BLANKS)]
    if values.isna().all() and len(strays):
        example = quote(strays.iloc[0])
        return Column(name, kind, values, f"{UNREADABLE} {kind}, only cells like {example}")
    return Column(name, kind, values, _too_plain(values), strays)


def _too_plain(values: pd.Series) -> str:
    if values.isna().all() or values.eq("").all():
        return "it is empty"
    return "it is the same in every row" if values.nunique(dropna=False) == 1 else ""


def _holds_numbers(cells: pd.Series, numbers: pd.Series) -> bool:
    is_number, is_other = np.isfinite(numbers), np.isinf(numbers)
    # A spreadsheet's own errors, such as #DIV/0!, stand where a number was meant.
    words = (~cells[is_other].str.startswith("#")).sum()
    # Among a few values such as 0, 1 and 2, a frequent "3+" is one more category.
    allowed = MOST_STRAYS if numbers[is_number].nunique() > 10 else 0.02
    return bool(is_number.any() and words <= allowed * (words + is_number.sum()))


def _holds_clock_times(cells: pd.Series) -> bool:
    sample = cells.iloc[:: len(cells) // 200 + 1]
    if ":" not in "".join(sample):
        return False
    sample = sample[~sample.str.casefold().isin(BLANKS)]
    return bool(read_clock(sample).isna().mean() <= MOST_STRAYS)


def _holds_dates(written: pd.Series) -> bool:
    """A sample is enough, and saves parsing a long column of words."""
    sample = written.iloc[:: len(written) // 200 + 1]
    dates = read_dates(sample, "month-first")
    return 0 < (1 - MOST_STRAYS) * len(sample) <= len(dates) and not are_seasons(sample)


def _is_an_id(table: Table, name: str, numbers: pd.Series) -> bool:
    if ID_HEADING.search(name):
        return True
    given = numbers[np.isfinite(numbers)]
    if len(given) <= FEWEST_ROWS_THAT_SHOW_AN_ID or not given.is_unique or (given % 1).any():
        return False
    counts_the_rows = given.diff().dropna().eq(1).all()
    leads_in_order = name == table.cells.columns[0] and given.is_monotonic_increasing
    # A table may be sorted by a measurement, such as an income, whose values lie far apart.
    leads_in_order &= np.ptp(given) < 10 * len(given) or name not in table.types
    return bool(counts_the_rows or leads_in_order or SERIAL_HEADING.search(name))


def _type_of_text(name: str, texts: pd.Series) -> str:
    if ID_HEADING.search(name):
        return "id"
    if texts.nunique() <= FEWEST_ROWS_THAT_SHOW_AN_ID:
        return "category"
    if texts.dropna().str.count(" ").mean() >= 4:
        return "text"
    return "id" if texts.nunique() > texts.count() / 2 else "category"
