"""The models that were trained on a user's table, put to use on new rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ..errors import LabError, quote
from ..evaluation.fitting import chance, training_conditions
from ..evaluation.hybrid import HybridClassifier
from ..evaluation.hybrid_details import as_joblib, stock_hybrid
from ..evaluation.importance import falls_when_shuffled
from ..evaluation.intervals import Interval
from ..formats import counted, listed
from ..progress import Progress, silent
from ..tables.table import Table, heading_key
from .features import features_by_column
from .reading.columns import ID_HEADING, UNCLEAR_DATES, UNREADABLE, Column, read_column, values_of
from .reading.files import Content, read_content

LOGISTIC = "logistic"
# A figure is far outside if it passes an end of the training range by this share of that range.
FAR_OUTSIDE = 0.5
SNIFFED_BYTES = 200_000


@dataclass(frozen=True, eq=False)
class Feature:
    """What the training rows showed of one column."""

    type: str
    date_order: str
    # For a category: each value, by every way in which the table wrote it.
    spellings: Mapping[str, str]
    low: float = np.nan
    high: float = np.nan

    def note_on(self, column: Column, written: pd.Series) -> list[str]:
        name, values = quote(column.name), column.values.dropna()
        if values.empty:
            return [f"{name} is empty."]
        if self.type == "category":
            odd = values[~values.isin(self.spellings.values())]
            spelt = [quote(text) for text in written[odd.drop_duplicates().index]]
            what = f"a new category in {name}: {listed(spelt, 4)}"
        else:
            reach = FAR_OUTSIDE * (self.high - self.low)
            odd = values[~values.between(self.low - reach, self.high + reach)]
            what = f"a {self.type} in {name} that is far outside the training data"
        verb = "has" if len(odd) == 1 else "have"
        return [f"{counted(len(odd), 'row')} {verb} {what}."] if len(odd) else []


@dataclass(frozen=True, eq=False)
class NewRows:
    # Each row's number in its file, and its ids.
    ids: pd.DataFrame
    # A column for each model.
    scores: pd.DataFrame
    notes: list[str]

    def decided(
        self, model: str, threshold: float | pd.Series, at_most: int | None = None
    ) -> pd.DataFrame:
        if model not in self.scores:
            raise LabError(
                f"{quote(model)} cannot score new rows. Choose from {', '.join(self.scores)}."
            )
        if not np.all((threshold >= 0) & (threshold <= 1)) or (at_most or 0) < 0:
            raise LabError("The threshold must be from 0 to 1, and the limit on picks 0 or more.")
        probability = self.scores[model]
        place = probability.where(probability >= threshold).rank(method="first", ascending=False)
        picked = place <= (np.inf if at_most is None else at_most)
        return self.ids.assign(probability=probability, picked=picked).reset_index(drop=True)


@dataclass(frozen=True, eq=False)
class Fitted:
    label: str
    ids: list[str]
    features: dict[str, Feature]
    has_exact_blanks: bool
    encoder: ColumnTransformer
    hybrid: HybridClassifier
    logistic: LogisticRegression
    # Some held-out rows, encoded, and their truth.
    sample: tuple[np.ndarray, np.ndarray]

    def scores(self, matrix: np.ndarray) -> pd.DataFrame:
        return self.hybrid.predict_each(matrix).assign(**{LOGISTIC: chance(self.logistic, matrix)})

    @training_conditions()
    def score_new_rows(
        self, content: Content, sheet: str, only_unlabelled: bool, progress: Progress = silent
    ) -> NewRows:
        progress(0.0, "Reading the new rows")
        table = read_content(content, sheet, next(iter(self.features))).table
        table = replace(table, has_exact_blanks=self.has_exact_blanks)
        if only_unlabelled:
            table = table.only(values_of(table, self.label).isna())
            if table.cells.empty:
                raise LabError("Every row has a label, so there is nothing new to score.")
        columns = self._read(table)
        features = pd.DataFrame({name: column.values for name, column in columns.items()})
        notes = [
            note
            for name, column in columns.items()
            for note in (
                *column.note_on_strays(),
                *self.features[name].note_on(column, table.text(column.name)),
            )
        ]
        known = set(map(heading_key, self.ids))
        ids = {
            name + " (2)" * (name in ("row", "probability", "picked")): table.text(name)
            for name in table.cells
            if heading_key(name) in known or ID_HEADING.search(name)
        }
        scores = self.scores(self.encoder.transform(features)).set_axis(features.index)
        return NewRows(pd.DataFrame({"row": features.index.to_series(), **ids}), scores, notes)

    def has_only_new_rows(self, content: bytes) -> bool:
        """Judged by the start of a text file, so that it is quick. A workbook is read whole."""
        start = (
            content[:SNIFFED_BYTES].rpartition(b"\n")[0]
            if len(content) > SNIFFED_BYTES
            else content
        )
        try:
            table = read_content(content if content.startswith(b"PK") else start).table
        except LabError:
            return False
        headings = {heading_key(heading): heading for heading in table.cells}
        label, shared = (
            headings.get(heading_key(self.label)),
            headings.keys() & map(heading_key, self.features),
        )
        is_labelled = label is not None and values_of(table, label).notna().any()
        return len(shared) > len(self.features) / 2 and not is_labelled

    def _read(self, table: Table) -> dict[str, Column]:
        """Each feature as the training rows' was read. Nothing is guessed again."""
        headings = {heading_key(heading): heading for heading in table.cells}
        found = {
            name: name if name in table else headings.get(heading_key(name), "")
            for name in self.features
        }
        if missing := [quote(name) for name, heading in found.items() if not heading]:
            raise LabError(f"The new rows lack {listed(missing, 12)}, which the model needs.")
        columns = {}
        for name, feature in self.features.items():
            column = read_column(table, found[name], feature.type, feature.date_order)
            if column.problem == UNCLEAR_DATES or column.problem.startswith(UNREADABLE):
                raise LabError(f"{quote(name)} cannot be used, because {column.problem}.")
            columns[name] = column
        return columns

    @training_conditions()
    def importance(self, model: str, progress: Progress = silent) -> dict[str, Interval]:
        def score(matrix: np.ndarray) -> np.ndarray:
            if model == LOGISTIC:
                return chance(self.logistic, matrix)
            return np.asarray(self.hybrid.predict_each(matrix)[model])

        return falls_when_shuffled(score, *self.sample, features_by_column(self.encoder), progress)

    def as_joblib(self, model: str) -> bytes:
        """Stock scikit-learn, for a frame with the table's own headings and spellings."""
        spellings = {name: dict(f.spellings) for name, f in self.features.items() if f.spellings}
        tidy = [
            FunctionTransformer(method, kw_args=arguments)
            for method, arguments in (
                (pd.DataFrame.filter, {"items": list(self.features)}),
                (pd.DataFrame.astype, {"dtype": dict.fromkeys(spellings, "str")}),
                (pd.DataFrame.replace, {"to_replace": spellings}),
            )
        ]
        last = self.logistic if model == LOGISTIC else stock_hybrid(self.hybrid, self.sample[0])
        return as_joblib(make_pipeline(*tidy, self.encoder, last))


def describe_feature(table: Table, column: Column, training: pd.Index) -> Feature:
    values = column.values[training]
    if column.type != "category":
        return Feature(column.type, column.date_order, {}, values.min(), values.max())
    known = values.dropna()
    spellings = dict(zip(table.text(column.name)[known.index], known, strict=True))
    # pandas reads a column of whole numbers that has a blank as 1.0, 2.0 and so on.
    decimals = {f"{value}.0": value for value in spellings.values() if value.isdigit()}
    return Feature(column.type, "", spellings | decimals)
