"""Put a model of a user's table to use on new rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from ..errors import LabError, quote
from ..evaluation.cases import into_groups
from ..evaluation.rule import Rule
from ..formats import listed
from ..models.conditions import training_conditions
from ..progress import Progress, silent
from ..tables.limits import Row
from ..tables.table import Table, heading_key
from .fitted import Fitted
from .question import Answer, QuestionError
from .reading.columns import (
    ID_HEADING,
    UNCLEAR_DATES,
    UNREADABLE,
    Column,
    find_column,
    read_column,
    values_of,
)
from .reading.dates import DATE_ORDERS
from .reading.files import Content, read_content
from .reading.labelled import read_labelled
from .settings import TableSettings

OUR_HEADINGS = ("file", "row", "probability", "picked")


@dataclass(frozen=True)
class NewFiles:
    # Each with its name.
    files: tuple[tuple[str, Content], ...]
    sheet: str = ""
    date_order: str = ""
    # For the training table itself, whose new rows are those with a blank label.
    only_unlabelled: bool = False


@dataclass(frozen=True, eq=False)
class NewRows:
    # Each row's number in its file, and its ids.
    ids: pd.DataFrame
    # A column for each model.
    scores: pd.DataFrame
    notes: list[str]

    def decided(self, model: str, rule: Rule, groups: pd.Series | None = None) -> pd.DataFrame:
        if model not in self.scores:
            models = ", ".join(self.scores)
            raise LabError(f"{quote(model)} cannot score new rows. Choose from {models}.")
        thresholds = [rule.threshold, *rule.group_thresholds.values()]
        if not all(0 <= threshold <= 1 for threshold in thresholds) or (rule.at_most or 0) < 0:
            raise LabError("The threshold must be from 0 to 1, and the limit on picks 0 or more.")
        probability = self.scores[model]
        return self.ids.assign(probability=probability, picked=rule.picks(probability, groups))


@training_conditions()
def score_new_rows(fitted: Fitted, new: NewFiles, progress: Progress = silent) -> NewRows:
    progress(0.0, "Reading the new rows")
    ids, features, notes = [], [], []
    for name, content in new.files:
        try:
            table, its_notes = _table_of(content, fitted, new)
            columns = _features_of(table, fitted, new.date_order)
        except LabError as error:
            if len(new.files) == 1 or isinstance(error, QuestionError):
                raise
            raise LabError(f"{quote(name)}: {error} Correct that file, or remove it.") from None
        for feature, column in columns.items():
            its_notes += column.note_on_strays()
            its_notes += fitted.features[feature].note_on(column, table.text(column.name))
        its_ids = _ids_of(table, fitted)
        if len(new.files) > 1:
            its_ids.insert(0, "file", name)
            its_notes = [f"{quote(name)}: {note}" for note in its_notes]
        ids.append(its_ids)
        features.append(pd.DataFrame({feature: c.values for feature, c in columns.items()}))
        notes += its_notes
    matrix = fitted.encoder.transform(pd.concat(features))
    return NewRows(pd.concat(ids, ignore_index=True), fitted.scores(matrix), notes)


def _table_of(content: Content, fitted: Fitted, new: NewFiles) -> tuple[Table, list[str]]:
    reading = read_content(content, new.sheet, partial(_choose_sheet, fitted, new.only_unlabelled))
    table = replace(reading.table, has_exact_blanks=fitted.has_exact_blanks)
    if not new.only_unlabelled:
        return table, list(reading.notes)
    table = table.only(values_of(table, fitted.label).isna())
    if table.cells.empty:
        raise LabError("Every row has a label, so there is nothing new to score.")
    return table, []


def _choose_sheet(fitted: Fitted, is_training_table: bool, headers: Mapping[str, Row]) -> str:
    """One that has the features. New rows have no label, so a sheet without one comes first."""
    keys = {name: set(map(heading_key, header)) for name, header in headers.items()}
    fitting = [name for name in keys if keys[name] >= set(map(heading_key, fitted.features))]
    labelled = [name for name in fitting if heading_key(fitted.label) in keys[name]]
    if is_training_table:
        return labelled[0]
    possible = [name for name in fitting if name not in labelled] or fitting
    if len(possible) > 1:
        answers = [Answer(quote(name), {"new_sheet": name}) for name in possible]
        why = "More than one has the columns that the model needs."
        raise QuestionError("Which sheet holds the new rows?", why, answers)
    return next(iter(possible), "")


def _features_of(table: Table, fitted: Fitted, date_order: str) -> dict[str, Column]:
    """Each is read as the training rows' was. Nothing is guessed again."""
    headings = _headings_of(table, fitted)
    if missing := [quote(name) for name in fitted.features if name not in headings]:
        raise LabError(f"The new rows lack {listed(missing, 12)}, which the model needs.")
    columns = {}
    for name, feature in fitted.features.items():
        column = read_column(table, headings[name], feature.type, date_order or feature.date_order)
        if column.problem == UNCLEAR_DATES:
            example = quote(table.text(column.name)[column.values.first_valid_index()])
            answers = [Answer(text, {"new_date_order": key}) for key, text in DATE_ORDERS.items()]
            why = f"{quote(name)} has dates such as {example}."
            raise QuestionError("Which comes first in the new rows' dates?", why, answers)
        if column.problem.startswith(UNREADABLE):
            raise LabError(f"{quote(name)} cannot be used, because {column.problem}.")
        columns[name] = column
    return columns


def _headings_of(table: Table, fitted: Fitted) -> dict[str, str]:
    """The table's own spelling of the label and of each feature that it has."""
    spellings = {heading_key(heading): heading for heading in table.cells}
    return {
        name: name if name in table else spellings[heading_key(name)]
        for name in (fitted.label, *fitted.features)
        if heading_key(name) in spellings
    }


def _ids_of(table: Table, fitted: Fitted) -> pd.DataFrame:
    known = set(map(heading_key, fitted.ids))
    ids = {
        f"{name} (2)" if name.casefold() in OUR_HEADINGS else name: table.text(name)
        for name in table.cells
        if heading_key(name) in known or ID_HEADING.search(name)
    }
    return pd.DataFrame({"row": table.cells.index.to_series(), **ids})


def could_be_new_rows(fitted: Fitted, content: Content, progress: Progress = silent) -> bool:
    """Whether a file has the model's features, and no labels to train on."""
    try:
        table = read_content(content).table
        headings = _headings_of(table, fitted)
        label = headings.pop(fitted.label, None)
        is_labelled = label is not None and values_of(table, label).notna().any()
    except LabError:
        return False
    return len(headings) == len(fitted.features) and not is_labelled


def groups_of_new_rows(
    fitted: Fitted,
    new: NewFiles,
    trained_on: tuple[Content, TableSettings],
    tested_rows: tuple[object, ...],
    heading: str,
    progress: Progress = silent,
) -> pd.Series:
    """Each new row's group in one column, by the groups that the tested rows form there."""
    labelled = read_labelled(*trained_on)
    known = labelled.columns[labelled.find([heading])[0]]
    values = []
    for _, content in new.files:
        table = _table_of(content, fitted, new)[0]
        order = new.date_order or known.date_order
        column = read_column(table, find_column(table, heading), known.type, order)
        values.append(labelled.plain(replace(column, name=known.name)))
    like = labelled.plain(known).reindex(tested_rows)
    return into_groups(pd.concat(values, ignore_index=True), like)
