"""A study's result: what the app draws, the commands print and the Python API returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from html import escape
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from ..errors import LabError, quote
from ..evaluation.by_group import RATES, Groups, describe_gap, largest_gap
from ..evaluation.cases import Cases, curve_of, descriptions, into_groups
from ..evaluation.predictions import Predictions
from ..evaluation.summary import headline, scores_table
from ..formats import listed
from ..guide.candidates import Candidates
from ..guide.hints import Hints
from ..guide.search import best_features
from ..settings import StudySettings, change_of_list
from ..tables.table import heading_key

if TYPE_CHECKING:
    from altair import TopLevelMixin

ChartKind = Literal["dots", "threshold", "confusion", "precision_recall", "roc", "calibration"]
NO_FEATURES_TO_CHOOSE = (
    "This run has no features to choose from. One season of All-Stars or of games has, and so has "
    "a table that you train on."
)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Predictions with the settings that produced them. Studies add their fitted models."""

    study: str
    title: str
    settings: StudySettings
    is_demo: bool
    predictions: Predictions
    # The call that makes this run from a dict named `settings`; blank if it needs a user's file.
    recipe: str = field(default="", kw_only=True)
    # What was held out, left out or changed, and why. A user's own words in them are quoted.
    notes: list[str] = field(default_factory=list, kw_only=True)
    # Makes the rows behind the predictions again, from the settings.
    cases: Callable[[Any], Cases] | None = field(default=None, kw_only=True)
    # For a user's own table, where no one setting lists them.
    columns_used: tuple[str, ...] = field(default=(), kw_only=True)
    # Only where features can be chosen: what a switch of each would do, and what the search needs.
    hints: Hints | None = field(default=None, kw_only=True)
    candidates: Callable[[Any], Candidates] | None = field(default=None, kw_only=True)

    def scores(
        self, threshold: float = 0.5, beta: float = 1.0, *, count_filtered: bool = True
    ) -> pd.DataFrame:
        """A row a model: its confusion matrix and metrics when cut at `threshold`.

        A real positive that a filter removed is a miss, unless `count_filtered` is False.
        """
        if not beta > 0:
            raise LabError("Beta must be above 0.")
        predictions = self.predictions if count_filtered else self.predictions.scored_only()
        return scores_table(predictions, threshold, beta)

    def by_group(
        self, column: str, threshold: float | Sequence[float] = 0.5, *, model: str | None = None
    ) -> pd.DataFrame:
        """A row for each group of one column: its counts, and three rates with 95% intervals.

        The cases are the cross-validated ones, where there are any. `threshold` can have a value
        for each group. `.attrs["gap"]` names the largest gap that is not chance.
        """
        model = self._named(model)
        predictions = self.predictions.largest_test_of(model)
        cases = self.cases(self.settings) if self.cases else descriptions(predictions)
        rows = cases.rows_of(*predictions.keys)
        found = [name for name in rows if heading_key(name) == heading_key(column)]
        if not found:
            raise LabError(f"No column is named {quote(column)}. Try {listed(list(rows), 12)}.")
        members = into_groups(rows[column if column in rows else found[0]])
        if np.size(threshold) not in (1, count := members.nunique()):
            raise LabError(f"Give one threshold, or one for each of the {count} groups.")
        table = Groups(predictions, model, members).table(threshold)
        table.attrs["gap"] = describe_gap(table, largest_gap(table))
        return table.drop(columns=[f"{rate}_worth" for rate in RATES])

    def learning_curve(self) -> pd.DataFrame:
        """A row for each amount of training data, with each model's two average precisions.

        `.attrs["reading"]` says whether more data would help.
        """
        curve = curve_of(self.cases, self.settings, self.predictions.words.case)
        curve.table.attrs["reading"] = curve.reading
        return curve.table

    def changes_from(self, earlier: "Run") -> list[str]:
        """A phrase for each difference between the two runs' settings."""
        if not earlier.columns_used or self.columns_used == earlier.columns_used:
            return self.settings.changes_from(earlier.settings)
        # Three settings choose the columns of a user's table. We name only what they add up to.
        choice = {name: getattr(earlier.settings, name) for name in ("columns", "use", "ignore")}
        others = self.settings.changed(**choice).changes_from(earlier.settings)
        return [*others, change_of_list(earlier.columns_used, self.columns_used, "columns")]

    def usual_threshold(self, model: str) -> float | None:
        """The threshold to use until the user gives one. None leaves that to the page."""
        return None

    def what_to_try(self) -> pd.DataFrame:
        """A row for every feature on offer: `feature`, `in_use` and `gain`.

        `gain` estimates the change in average precision if the feature is switched. It is 0 where
        the feature's effect could be chance. Only the training data is used.
        """
        if not self.hints:
            raise LabError(NO_FEATURES_TO_CHOOSE)
        return self.hints.table.copy()

    def best_features(self) -> pd.DataFrame:
        """Forward selection. A row for each step: the `feature` added, and the `score` so far.

        `score` is the average precision of logistic regression, on training cases that played no
        part in the choices. `low` and `high` are its 95% interval.
        """
        if not self.candidates:
            raise LabError(NO_FEATURES_TO_CHOOSE)
        return best_features(self.candidates, self.settings).table

    def _named(self, model: str | None) -> str:
        models = self.predictions.models
        if model and model not in models:
            raise LabError(f"No model is named {quote(model)}: {', '.join(models)}.")
        return model or self.predictions.headline

    def chart(
        self,
        kind: ChartKind = "dots",
        *,
        model: str | None = None,
        threshold: float = 0.5,
        beta: float = 1.0,
    ) -> "TopLevelMixin":
        """An Altair chart of one model, by default the leading one. Curves add the baseline."""
        # Imported here, so that a process that only trains does not pay for Altair.
        from ..charts import of_predictions

        predictions, model = self.predictions, self._named(model)
        both = list(dict.fromkeys([model, predictions.baseline]))
        counts = predictions.counts(model, threshold)
        drawings = {
            "dots": lambda: of_predictions.dot_plot(predictions, model, threshold),
            "threshold": lambda: of_predictions.trade_off(predictions, model, threshold, beta),
            "confusion": lambda: of_predictions.confusion_matrix(predictions, counts, threshold),
            "precision_recall": lambda: of_predictions.curve(
                "Precision-recall", predictions, both, threshold
            ),
            "roc": lambda: of_predictions.curve("ROC", predictions, both, threshold),
            "calibration": lambda: of_predictions.calibration(predictions, *both),
        }
        if kind not in drawings:
            raise LabError(f"No chart is named {quote(kind)}: {', '.join(drawings)}.")
        return drawings[kind]().to_altair()

    def without_models(self) -> "Run":
        """The predictions and settings alone, which are far smaller."""
        plain = Run(**{item.name: getattr(self, item.name) for item in fields(Run)})
        return replace(plain, cases=None, hints=None, candidates=None)

    def _summary(self) -> str:
        title = f"{self.title} (demo data)" if self.is_demo else self.title
        return f"{title}: at 0.5, {headline(self.predictions, self.predictions.headline, 0.5)}"

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self._summary())}</b></p>{self.scores().round(3).to_html()}"
