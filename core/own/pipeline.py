"""A model of a user's table as stock scikit-learn, which opens without this project.

A saved pipeline can hold only the libraries' own functions. So the reading of each type of column
is written again here as a chain of pandas calls, and a test holds the two equal.
"""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ..models.export import stock_hybrid
from ..tables.table import BLANKS, NUMBER_NOISE
from .fitted import LOGISTIC, Feature, Fitted
from .reading.columns import LARGEST_NUMBER, LAST_STOP, WHOLE_NUMBER
from .reading.dates import EPOCH

Step = Callable[[Any], Any]
AS_NUMBERS = partial(pd.to_numeric, errors="coerce")
AS_TEXT = methodcaller("astype", "str")
DAY, HOUR = pd.Timedelta(days=1).as_unit("s"), pd.Timedelta(hours=1).as_unit("s")


def stock_pipeline(fitted: Fitted, model: str) -> Pipeline:
    """It takes a frame with the table's own headings and spellings."""
    readers = {name: _reader(feature, fitted) for name, feature in fitted.features.items()}
    reading = [
        methodcaller("rename", columns=str),
        methodcaller("rename", columns=str.strip),
        methodcaller("apply", readers, by_row=False),
    ]
    last = fitted.logistic if model == LOGISTIC else stock_hybrid(fitted.hybrid, fitted.sample[0])
    return make_pipeline(*map(FunctionTransformer, reading), fitted.encoder, last)


def _chain(*steps: Step) -> Step:
    chained: Step = make_pipeline(*map(FunctionTransformer, steps)).transform
    return chained


def _rewrite(pattern: str, replacement: str) -> Step:
    """Only texts are changed. Numbers stay as they are."""
    return methodcaller("replace", pattern, replacement, regex=True)


def _reader(feature: Feature, fitted: Fitted) -> Step:
    if feature.type == "category":
        return _category(feature, fitted.has_exact_blanks)
    if feature.type == "date" or feature.is_a_clock:
        return _time(feature)
    return _chain(
        methodcaller("astype", object),
        _rewrite(NUMBER_NOISE.pattern, ""),
        _rewrite("\N{MINUS SIGN}", "-"),
        _rewrite(rf"(?<=\d)(?<!\b0)[{fitted.thousands_mark}](?=\d{{3}}(?!\d))", ""),
        _rewrite(",", "."),
        AS_NUMBERS,
        methodcaller("astype", float),
        methodcaller("where", methodcaller("between", -LARGEST_NUMBER, LARGEST_NUMBER)),
    )


def _category(feature: Feature, has_exact_blanks: bool) -> Step:
    blanks = {""} if has_exact_blanks else BLANKS - feature.categories
    return _chain(
        AS_TEXT,
        methodcaller("map", str.casefold, na_action="ignore"),
        methodcaller("astype", object),
        _rewrite(r"^\s+|\s+$", ""),
        _rewrite(r"\s+", " "),
        _rewrite(LAST_STOP, r"\1"),
        _rewrite(WHOLE_NUMBER, r"\1"),
        methodcaller("replace", sorted(blanks), np.nan),
        AS_TEXT,
    )


def _time(feature: Feature) -> Step:
    """A date becomes days since 1970, and a time of day becomes hours. A number stays as it is."""
    options = {"format": "mixed", "errors": "coerce", "utc": True}
    parse = partial(pd.to_datetime, dayfirst=feature.date_order == "day-first", **options)
    since_1970: list[Step] = [
        parse,
        methodcaller("astype", "datetime64[s, UTC]"),
        methodcaller("sub", EPOCH),
    ]
    in_units = [methodcaller("div", DAY)]
    if feature.is_a_clock:
        in_units = [methodcaller("mod", DAY), methodcaller("div", HOUR)]
    is_no_number = _chain(AS_NUMBERS, pd.isna)
    return _chain(
        methodcaller("astype", object),
        methodcaller("mask", is_no_number, _chain(*since_1970, *in_units)),
        AS_NUMBERS,
    )
