"""A table's statistics as averages a game, whether it gives totals, averages or some of each."""

import re
from typing import Literal

import pandas as pd

from ...tables.table import Table
from ..building.statistics import COUNTING, SHOOTING, completed
from .layouts import layout_of
from .refusals import WrongTableError

Scale = Literal["per-game", "totals"]

CLOCK = re.compile(r"(\d{1,4})(?:\.0+)?:(\d\d?)(?::00)?", re.ASCII)
# No player has averaged more over a season in the years that the models know.
HIGHEST_AVERAGES = {"points": 45, "minutes": 48}


def with_decimal_minutes(table: Table) -> Table:
    """35:06 as 35.10."""
    if "minutes" not in table:
        return table
    cells = table.cells["minutes"]
    clocks = filter(None, map(CLOCK.fullmatch, cells.unique()))
    decimal = {clock[0]: f"{int(clock[1]) + int(clock[2]) / 60:.4f}" for clock in clocks}
    return table.with_column("minutes", cells.map(decimal).fillna(cells)) if decimal else table


def columns_of_totals(table: Table, scale: Scale | None) -> list[str]:
    """The counting columns that hold totals. `scale` is the user's word, where it was given."""
    layout = layout_of(table.header)
    meanings = {name: layout.meaning(table.headings[name]) for name in COUNTING if name in table}
    unsaid = [name for name, meaning in meanings.items() if not (meaning and meaning.is_per_game)]
    holds_totals = scale == "totals" if scale else _holds_totals(table, unsaid)
    totals = [name for name in unsaid if holds_totals and name != "minutes"]
    if "minutes" in unsaid and _minutes_are_totals(table, "points" in totals):
        totals.append("minutes")
    if not scale and "points" in unsaid and "points" not in totals:
        _refuse_rates(table, "minutes" in totals)
    return totals


def _holds_totals(table: Table, columns: list[str]) -> bool:
    """Totals are whole numbers, and too large to be averages that someone rounded."""
    games = table.numbers("games")
    # After one game a total is an average, so such rows tell nothing.
    telling = games > 1
    if not telling.any():
        return True
    values = pd.DataFrame({name: table.numbers(name, whole=True)[telling] for name in columns})
    counts = values.drop(columns="minutes", errors="ignore")
    if counts.empty or (counts % 1 > 0).any(axis=1).mean() > 0.2:
        return False
    if "points" not in counts:
        # Whole numbers beside PPG are totals, unless the whole table was rounded.
        return bool((table.numbers("points") % 1 > 0).any() or counts.max().max() > 45)
    if any(values[name].max() > most for name, most in HIGHEST_AVERAGES.items() if name in values):
        return True
    return "minutes" not in values and bool(games.median() <= 5)


def _minutes_are_totals(table: Table, points_are_totals: bool) -> bool:
    minutes = table.numbers("minutes", whole=True)
    if points_are_totals:
        # Nobody keeps up much more than a point a minute.
        return bool(table.numbers("points", whole=True).sum() <= 1.5 * minutes.sum())
    return bool(table.numbers("minutes").median() > COUNTING["minutes"][2])


def _refuse_rates(table: Table, minutes_are_totals: bool) -> None:
    minutes, points = table.numbers("minutes"), table.numbers("points")
    everyone_plays_all_game = len(minutes) >= 30 and minutes.quantile(0.1) >= 36
    everyone_scores = len(points) >= 400 and points.median() > 13
    if minutes_are_totals or everyone_plays_all_game or everyone_scores:
        raise WrongTableError(
            "This looks like a table per 36 minutes or per 100 possessions. "
            "Use the per-game table or the totals."
        )


def read_box_score(table: Table, totals: list[str]) -> pd.DataFrame:
    games, averages = table.numbers("games"), {}
    for column in filter(table.__contains__, COUNTING):
        values = table.numbers(column, whole=column in totals)
        if column in totals and column != "minutes":
            table.refuse(values % 1 > 0, column, "is no whole-number total")
        averages[column] = values / games if column in totals else values
        refuse_impossible(table, column, averages[column])
    table.refuse(
        averages["points"].isna(), "points", "should be a number, so the row may be cut off"
    )
    shares = {}
    for column, (_, made, attempted) in SHOOTING.items():
        if made in averages and attempted in averages:
            table.refuse(averages[made] > averages[attempted], made, "is more than the attempts")
        if column in table:
            shares[column] = _as_share(table.numbers(column)).round(3)
            most = 1.5 if column == "effective_pct" else 1
            table.refuse((shares[column] < 0) | (shares[column] > most), column, "is impossible")
    return completed(pd.DataFrame(averages | shares))


def refuse_impossible(table: Table, column: str, in_a_game: pd.Series) -> None:
    table.refuse((in_a_game < 0) | (in_a_game > COUNTING[column][2]), column, "is impossible")


def _as_share(values: pd.Series) -> pd.Series:
    """51.9 or 51.9% as 0.519."""
    return values / 100 if values[values > 0].median() > 1.5 else values
