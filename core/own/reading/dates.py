"""Read a column of dates or of periods, without guessing between day and month."""

import warnings

import pandas as pd

DATE_ORDERS = {"day-first": "Day first", "month-first": "Month first"}
# As in 01/03/2024, where either number could be the day.
TWO_NUMBERS_FIRST = r"^(\d{1,2})([-/. ])(\d{1,2})[-/. ]\d{2}"
# The parser would give "May" or "10:30" a year of its own.
HAS_A_YEAR = r"\b(?:1[6-9]|2[01])\d\d(?!\d)|^\w+[-/. ]\w+[-/. ,]+\d\d\b"
# In seconds, because nanoseconds reach only from 1677 to 2262.
EPOCH = pd.Timestamp(0, tz="UTC").as_unit("s")
CLOCK = r"(?i)\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)?"
YEAR = r"(?<!\d)(?:19|20|21)\d\d(?!\d)"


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
            days.append((dates.dt.as_unit("s") - EPOCH).dt.total_seconds() / 86_400)
    return pd.concat(days).dropna().sort_index()


def read_clock(texts: pd.Series) -> pd.Series:
    """Hours since midnight, and missing for a text that is no time of day."""
    times = pd.to_datetime(texts.where(texts.str.fullmatch(CLOCK)), format="mixed", errors="coerce")
    return (times - times.dt.normalize()) / pd.Timedelta(hours=1)


def read_periods(texts: pd.Series) -> pd.Series:
    """Numbers in the order of periods such as 2024-25, Q3 2024 or FY2024. Missing for the rest."""
    year = texts.str.extract(f"({YEAR})")[0].astype(float)
    rest = texts.str.replace(YEAR, " ", n=1, regex=True)
    part = rest.str.extract(r"(\d+)")[0].astype(float).fillna(0)
    # Words such as Spring and Fall have an order that we do not know.
    words = rest.str.casefold().str.replace(r"[\W\d_]", "", regex=True)
    is_usual = words.isin(words[year.notna()].mode()[:1]) & (rest.str.count(r"\d+") <= 1)
    return (year + part % 100 / 100).where(is_usual)


def are_seasons(texts: pd.Series) -> bool:
    """Beside 2012-13, the text 2011-12 is a season and not a month."""
    years = texts.drop_duplicates().str.extract(r"^\d\d(\d\d)\D(\d\d)$").astype(float)
    return bool(len(years) > 1 and ((years[0] + 1) % 100 == years[1]).mean() > 0.8)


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
    moment = pd.Timestamp(round(days * 86_400), unit="s")
    return str(moment.strftime("%Y-%m-%d %H:%M:%S")).removesuffix(" 00:00:00")
