"""How seasons, numbers and tables are written for people."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def season_name(season: int) -> str:
    """1998 is the 1997-98 season."""
    return f"{season - 1}-{season % 100:02d}"


def season_span(seasons: Sequence[int]) -> str:
    first, last = season_name(min(seasons)), season_name(max(seasons))
    return first if first == last else f"{first} to {last}"


def day_name(day: pd.Timestamp) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def score_text(value: float, digits: int = 3) -> str:
    return "undefined" if math.isnan(value) else f"{value:.{digits}f}"


def threshold_text(value: float) -> str:
    """Three decimals, or more where a threshold such as 0.00042 needs them."""
    return f"{value:.3f}" if round(value, 3) == value else exact_text(value)


def exact_text(value: float) -> str:
    """With every digit, because 0.9999999 is another threshold than 1."""
    return f"{value}" if 0 < abs(value) < 1e-10 else np.format_float_positional(value, trim="-")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def slug(text: str) -> str:
    """For a link or a file's name: "Is this an upset?" is is-this-an-upset."""
    return re.sub(r"\W+", "-", text.lower()).strip("-")


def chance_text(probability: float, digits: int = 1) -> str:
    """Rounding must not promise a certainty."""
    least = 0.01 / 10**digits
    if least <= probability <= 1 - least:
        return f"{probability:.{digits}%}"
    return f"<{least:.{digits}%}" if probability < least else f">{1 - least:.{digits}%}"


def ordinal(place: int) -> str:
    if 11 <= place % 100 <= 13:
        return f"{place}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def counted(count: int, noun: str) -> str:
    plural_ending = "es" if noun.endswith(("ch", "s")) else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural_ending}"


def listed(items: Sequence[object], most: int = 6, separator: str = ", ") -> str:
    """As in "4, 9 and 12", or "4, 9 and 30 more"."""
    texts = [str(item) for item in items[:most]]
    if len(items) > most:
        texts.append(f"{len(items) - most:,} more")
    if len(texts) < 2:
        return "".join(texts)
    return f"{separator.join(texts[:-1])} and {texts[-1]}"


def csv_bytes(table: pd.DataFrame) -> bytes:
    """CSV in which no text can run as a spreadsheet formula."""
    safe = table.copy()
    for column in safe.select_dtypes(include=["object", "string", "category"]):
        safe[column] = safe[column].astype("str").str.replace(FORMULA_START, r"'\1", regex=True)
    safe.columns = [re.sub(FORMULA_START, r"'\1", str(name)) for name in safe.columns]
    return safe.to_csv(index=False, lineterminator="\n").encode()
