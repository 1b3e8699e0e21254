"""Which rows of a user's table are held out: some at random, a period, or whole groups."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import LabError, quote
from ..formats import listed
from ..tables.table import Table
from .columns import MOST_STRAYS, Column, plain_values, read_column
from .dates import HAS_A_YEAR, date_text, evident_order, read_dates
from .settings import TrainSettings

# Where more rows than this would match another by chance, equal rows are not taken for copies.
CHANCE_MATCHES = 0.05
# With more days than this, a period starts at midnight and not at some row's time.
FEWEST_WHOLE_DAYS = 10


@dataclass(frozen=True, eq=False)
class Holdout:
    is_held_out: pd.Series
    # It follows the words "Held out:".
    description: str
    # Where a period starts, written as `holdout_from` takes it.
    start: str = ""


def copy_groups(features: pd.DataFrame) -> pd.Series:
    """A number for each row, which its copies share."""
    shares = (features[name].value_counts(normalize=True, dropna=False) for name in features)
    chance_of_a_match = np.prod([(share**2).sum() for share in shares])
    if len(features) * chance_of_a_match > CHANCE_MATCHES:
        return pd.Series(range(len(features)), features.index)
    hashes = pd.util.hash_pandas_object(features, index=False)
    return pd.Series(pd.factorize(hashes)[0], features.index)


def dealt(groups: pd.Series, truth: pd.Series, seed: int) -> pd.Series:
    """Each row's group numbered afresh, shuffled, with the groups that hold positives first."""
    has_positive = truth.groupby(groups).max().sample(frac=1, random_state=seed)
    order = has_positive.sort_values(ascending=False, kind="stable").index
    return groups.map(pd.Series(range(len(order)), order))


def _first_groups(sizes: pd.Series, share: float) -> pd.Index:
    """One or more of the first groups: as many as bring their rows closest to `share` of all."""
    distance = (sizes.cumsum() - share * sizes.sum()).abs()
    return sizes.index[: distance.argmin() + 1]


def _random_groups(groups: pd.Series, truth: pd.Series, settings: TrainSettings) -> pd.Series:
    """Groups with and without positives are drawn apart, so that both sides get positives."""
    each = truth.groupby(groups).agg(["size", "max"]).sample(frac=1, random_state=settings.seed)
    drawn: list[object] = []
    for has_positives, alike in each.groupby("max"):
        is_worth_a_group = settings.holdout_share * len(alike) >= 0.5
        if has_positives or is_worth_a_group:
            drawn += list(_first_groups(alike["size"], settings.holdout_share))
    return groups.isin(drawn)


def at_random(copies: pd.Series, truth: pd.Series, settings: TrainSettings) -> Holdout:
    return Holdout(_random_groups(copies, truth, settings), "chosen at random")


def deciding_column(table: Table, column: Column, settings: TrainSettings) -> Column:
    """The holdout's column, read as numbers or dates for a period, and as text for groups."""
    name = column.name
    if settings.holdout_from and (settings.holdout_values or settings.holdout_as == "groups"):
        raise LabError("Hold out either a period or groups, not both.")
    if settings.holdout_values and settings.holdout_as == "period":
        raise LabError("A period is given by its start, not by a list of values.")
    is_ordered = column.type in ("number", "date")
    if settings.holdout_values or settings.holdout_as == "groups":
        return column if is_ordered else read_column(table, name, "category")
    if is_ordered:
        return column
    as_numbers = read_column(table, name, "number")
    holds_numbers = as_numbers.values.count() > (1 - MOST_STRAYS) * column.values.count()
    if settings.holdout_from or settings.holdout_as == "period":
        dates = read_column(table, name, "date", settings.date_order)
        return as_numbers if holds_numbers else dates
    # A week's number counts the rows, and so looks like an id.
    if column.type == "id" and holds_numbers and as_numbers.values.dropna().is_unique:
        return as_numbers
    texts = column.values.dropna()
    if not holds_numbers and column.type != "id" and texts.str.contains(HAS_A_YEAR).mean() > 0.5:
        raise LabError(
            f"{quote(name)} seems to hold times, such as {quote(texts.iloc[0])}, but they cannot "
            "be read as dates. Write them as 2024-12-31, or ask to hold out whole groups."
        )
    return read_column(table, name, "category")


def by_column(table: Table, column: Column, truth: pd.Series, settings: TrainSettings) -> Holdout:
    """`truth` has only the rows in which the column is filled."""
    values, name = column.values[truth.index], quote(column.name)
    wants_groups = settings.holdout_values or settings.holdout_as == "groups"
    if column.type != "category" and not wants_groups:
        start = _start(table, column, values, settings)
        text = date_text(start) if column.type == "date" else f"{start:.15g}"
        return Holdout(values >= start, f"{name} from {text}", text)
    if settings.holdout_values:
        wanted = {
            text: _as_value(text, table, column, settings) for text in settings.holdout_values
        }
        for text, value in wanted.items():
            if not values.eq(value).any():
                raise LabError(f"No row has {quote(text)} in column {name}.")
        is_held_out, how = values.isin(wanted.values()), ""
    else:
        is_held_out, how = _random_groups(values, truth, settings), ", chosen at random"
    first_rows = values[is_held_out].drop_duplicates().sort_values().index
    groups = listed([quote(text) for text in table.text(column.name)[first_rows]])
    return Holdout(is_held_out, f"{name} {groups}{how}")


def _start(table: Table, column: Column, values: pd.Series, settings: TrainSettings) -> float:
    if settings.holdout_from:
        return float(_as_value(settings.holdout_from, table, column, settings))
    if column.type == "date" and np.floor(values).nunique() > FEWEST_WHOLE_DAYS:
        values = np.floor(values)
    latest_first = values.value_counts().sort_index(ascending=False)
    return float(_first_groups(latest_first, settings.holdout_share)[-1])


def _as_value(text: str, table: Table, column: Column, settings: TrainSettings) -> float | str:
    typed = pd.Series([text.strip()], dtype="str")
    if column.type == "category":
        return str(plain_values(typed).iloc[0])
    if column.type == "date":
        # A typed 01/03/2024 is read as the column's own dates are.
        together = pd.concat([typed, table.text(column.name)])
        order = evident_order(typed) or settings.date_order or evident_order(together)
        values = read_dates(typed, order) if order else pd.Series()
    else:
        values = pd.to_numeric(typed, errors="coerce").dropna()
    if values.empty:
        example = "2024-12-31" if column.type == "date" else "12.5"
        raise LabError(
            f"{quote(text)} does not fit column {quote(column.name)}. Write it as {example}."
        )
    return float(values.iloc[0])
