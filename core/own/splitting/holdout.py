"""Which rows of a user's table are held out: some rows, subjects or groups, or a period."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...formats import counted, listed
from ...tables.table import Table
from ..reading.columns import MOST_STRAYS, Column, plain_values, read_column
from ..reading.dates import HAS_A_YEAR, date_text, evident_order, read_dates, read_periods
from ..reading.labelled import Labelled, note_on_rows_left_out
from ..settings import TrainSettings
from .measuring import choose_caution
from .subjects import Subjects, copy_groups, kept_together, plain_subjects

# With more days than this, a period starts at midnight and not at some row's time.
FEWEST_WHOLE_DAYS = 10


@dataclass(frozen=True, eq=False)
class Holdout:
    # For each row that takes part.
    is_held_out: pd.Series
    # It follows the words "Held out:".
    description: str
    notes: list[str]
    # Rows share a number with their copies, and in `together` with their subject's rows too.
    copies: pd.Series
    together: pd.Series
    # The column that decided, and what it holds: groups, or times.
    column: str = ""
    groups: pd.Series | None = None
    times: pd.Series | None = None
    # Where a period starts, written as `holdout_from` takes it.
    start: str = ""
    # Why the scores may be too good.
    warnings: list[str] = field(default_factory=list)


def hold_out(labelled: Labelled, settings: TrainSettings, left_out: list[str]) -> Holdout:
    """`left_out` are the columns that the user does not want as features."""
    names_rows = bool(settings.holdout_values or settings.holdout_from)
    if not settings.holdout_column:
        if names_rows or settings.holdout_as in ("period", "groups"):
            raise LabError("Name the column that those groups, or that period, are in.")
        return _without_a_column(labelled, settings, left_out)
    if settings.holdout_as in ("rows", "last"):
        raise LabError("Those rows are held out without a column, so name none for them.")
    column = labelled.columns[labelled.find([settings.holdout_column])[0]]
    if column.type == "id" and not names_rows and settings.holdout_as != "period":
        # Holding out whole ids must not part bed_7_1 from bed_7_2.
        subjects = plain_subjects(labelled)
        if subjects and subjects.column == column.name and subjects.is_part_of_the_id:
            return _at_random(labelled, settings, subjects)
    return _by_column(labelled, _deciding_column(labelled.table, column, settings), settings)


def _without_a_column(labelled: Labelled, settings: TrainSettings, left_out: list[str]) -> Holdout:
    if settings.holdout_as == "last":
        rows = labelled.label.truth.index.to_series().astype(float)
        held = _by_column(labelled, Column("", "number", rows), settings)
        return replace(held, description=f"the last rows, from row {held.start}", start="")
    if settings.holdout_as == "rows":
        held = _at_random(labelled, settings, None)
        warnings = _warn_of_shared_subjects(plain_subjects(labelled), held.is_held_out)
        return replace(held, warnings=warnings)
    caution = choose_caution(labelled, left_out)
    if caution.date_column:
        held = _by_column(labelled, labelled.columns[caution.date_column], settings)
    else:
        held = _at_random(labelled, settings, caution.subjects)
    return replace(held, notes=[*filter(None, [caution.note]), *held.notes])


def _at_random(labelled: Labelled, settings: TrainSettings, subjects: Subjects | None) -> Holdout:
    truth, copies = labelled.label.truth, copy_groups(labelled, labelled.label.truth.index)
    together = kept_together(copies, subjects)
    is_held_out, notes = _random_groups(together, truth, settings), []
    if repeats := int(labelled.table.cells[copies.duplicated(keep=False)].duplicated().sum()):
        notes.append(
            f"The table has {counted(repeats, 'repeated row')}. A row and its copies stay together."
        )
    if not subjects:
        return Holdout(is_held_out, "chosen at random", notes, copies, together)
    some, everyone = subjects.names[is_held_out].nunique(), subjects.names.nunique()
    description = f"{some:,} of the {everyone:,} subjects in {subjects.source}, with all their rows"
    return Holdout(is_held_out, description, notes, copies, together, subjects.column)


def _by_column(labelled: Labelled, column: Column, settings: TrainSettings) -> Holdout:
    table, name = labelled.table, quote(column.name)
    if column.problem:
        raise LabError(f"{name} cannot decide the holdout, because {column.problem}.")
    notes = column.note_on_strays() + note_on_rows_left_out(column.values.isna(), f"no {name}")
    values = column.values.dropna()
    truth, start = labelled.label.truth[values.index], ""
    if column.type == "category" or settings.holdout_values or settings.holdout_as == "groups":
        is_held_out, description = _whole_groups(table, column, truth, settings)
    else:
        is_held_out, start = _period(table, column, settings)
        description = f"{name} from {quote(start) if column.type == 'period' else start}"
    subjects = plain_subjects(labelled, without=column.name)
    copies = copy_groups(labelled, truth.index, column.name)
    warnings = _warn_of_shared_subjects(subjects, is_held_out)
    if not start and values[is_held_out].nunique() == 1:
        warnings.append(
            "Only one group is held out. Other groups may score very differently, and the "
            "intervals cannot show that."
        )
    return Holdout(
        is_held_out,
        description,
        notes,
        copies,
        kept_together(copies, subjects),
        column.name,
        groups=None if start else values,
        times=values if start else None,
        start=start,
        warnings=warnings,
    )


def _warn_of_shared_subjects(subjects: Subjects | None, is_held_out: pd.Series) -> list[str]:
    if not subjects:
        return []
    names = subjects.names[is_held_out.index]
    if not (shared := names[is_held_out].dropna().isin(names[~is_held_out]).sum()):
        return []
    return [
        f"{subjects.source} seems to name a subject with several rows, and the subjects of "
        f"{counted(shared, 'held-out row')} were in the training data too. For new subjects, "
        "these scores may be far too high."
    ]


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


def _deciding_column(table: Table, column: Column, settings: TrainSettings) -> Column:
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
    periods = read_periods(table.text(name))
    holds_periods = periods.count() > (1 - MOST_STRAYS) * column.values.count()
    # Ids such as P2024-17 are periods only if a period is asked for.
    is_asked_for = column.type != "id" or settings.holdout_from or settings.holdout_as
    if holds_periods and is_asked_for and not holds_numbers:
        return Column(name, "period", periods)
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


def _whole_groups(
    table: Table, column: Column, truth: pd.Series, settings: TrainSettings
) -> tuple[pd.Series, str]:
    values, name = column.values.dropna(), quote(column.name)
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
    return is_held_out, f"{name} {groups}{how}"


def _period(table: Table, column: Column, settings: TrainSettings) -> tuple[pd.Series, str]:
    """The latest rows, and where they start, as a user would type it."""
    values = column.values.dropna()
    if settings.holdout_from:
        start = float(_as_value(settings.holdout_from, table, column, settings))
    else:
        has_many_days = column.type == "date" and np.floor(values).nunique() > FEWEST_WHOLE_DAYS
        sizes = (np.floor(values) if has_many_days else values).value_counts()
        start = float(_first_groups(sizes.sort_index(ascending=False), settings.holdout_share)[-1])
    if column.type == "period":
        text = settings.holdout_from or table.text(column.name)[values.eq(start).idxmax()]
    else:
        text = date_text(start) if column.type == "date" else f"{start:.15g}"
    return values >= start, text


def _as_value(text: str, table: Table, column: Column, settings: TrainSettings) -> float | str:
    typed = pd.Series([text.strip()], dtype="str")
    if column.type == "category":
        return str(plain_values(typed, table.has_exact_blanks).iloc[0])
    if column.type == "date":
        # A typed 01/03/2024 is read as the column's own dates are.
        together = pd.concat([typed, table.text(column.name)])
        order = evident_order(typed) or settings.date_order or evident_order(together)
        values = read_dates(typed, order) if order else pd.Series()
    elif column.type == "period":
        values = read_periods(typed).dropna()
    else:
        values = pd.to_numeric(typed, errors="coerce").dropna()
    if values.empty:
        first_cell = quote(table.text(column.name)[column.values.first_valid_index()])
        example = {"date": "2024-12-31", "period": first_cell}.get(column.type, "12.5")
        raise LabError(
            f"{quote(text)} does not fit column {quote(column.name)}. Write it as {example}."
        )
    return float(values.iloc[0])
