"""Read a column of dates with pandas' parser, without guessing between day and month."""

import warnings

import pandas as pd

DATE_ORDERS = {"day-first": "Day first", "month-first": "Month first"}
# As in 01/03/2024, where either number could be the day.
TWO_NUMBERS_FIRST = r"^(\d{1,2})([-/. ])(\d{1,2})[-/. ]\d{2}"
# The parser would give "May" or "10:30" a year of its own.
HAS_A_YEAR = r"\b(?:1[6-9]|2[01])\d\d(?!\d)|^\w+[-/. ]\w+[-/. ,]+\d\d\b"
EPOCH = pd.Timestamp(0, tz="UTC")


def read_dates(texts: pd.Series, order: str) -> pd.Series:
    """Days since 1970, and missing for a text that is no date."""
    # A spreadsheet writes March 2024 as Mar-24.
    texts = texts.str.replace(r"^([A-Za-z]{3})-(\d\d)$", r"1 \1 \2", regex=True)
    texts = texts[texts.str.contains(HAS_A_YEAR)]
    starts_with_the_day = texts.str.match(TWO_NUMBERS_FIRST) & (order == "day-first")
    days = []
    with warnings.catch_warnings(action="ignore"):
        for day_first in (True, False):
            these = texts[starts_with_the_day == day_first]
            dates = pd.to_datetime(
                these, format="mixed", dayfirst=day_first, errors="coerce", utc=True
            )
            days.append((dates - EPOCH).dt.total_seconds() / 86_400)
    return pd.concat(days).dropna().sort_index()


def evident_order(texts: pd.Series) -> str | None:
    """The order that the dates themselves show, as 25/03/2024 does. None if they cannot."""
    parts = texts.drop_duplicates().str.extract(TWO_NUMBERS_FIRST).dropna()
    first, mark, second = parts[0].astype(int), parts[1], parts[2].astype(int)
    shows_day_first, shows_month_first = (first > 12).any(), (second > 12).any()
    if shows_day_first != shows_month_first:
        return "day-first" if shows_day_first else "month-first"
    # Those who write dates with points put the day first.
    makes_no_difference = (first == second).all()
    return "day-first" if makes_no_difference or (mark == ".").all() else None


def date_text(days: float) -> str:
    """With the time of day, unless it is midnight."""
    moment = (EPOCH + pd.Timedelta(days=days)).round("s")
    return str(moment.strftime("%Y-%m-%d %H:%M:%S")).removesuffix(" 00:00:00")
