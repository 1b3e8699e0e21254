"""A study's result: what the app draws, the commands print and the Python API returns."""

from dataclasses import dataclass, field, fields
from html import escape
from typing import TYPE_CHECKING, Literal

import pandas as pd

from ..errors import LabError, quote
from ..evaluation.predictions import Predictions
from ..evaluation.summary import headline, scores_table
from ..settings import StudySettings

if TYPE_CHECKING:
    from altair import TopLevelMixin

ChartKind = Literal["dots", "threshold", "confusion", "precision_recall", "roc", "calibration"]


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

        predictions = self.predictions
        model = model or predictions.headline
        if model not in predictions.models:
            raise LabError(f"No model is named {quote(model)}: {', '.join(predictions.models)}.")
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
            "calibration": lambda: of_predictions.calibration(predictions, both),
        }
        if kind not in drawings:
            raise LabError(f"No chart is named {quote(kind)}: {', '.join(drawings)}.")
        return drawings[kind]().to_altair()

    def without_models(self) -> "Run":
        """The predictions and settings alone, which are far smaller."""
        return Run(**{item.name: getattr(self, item.name) for item in fields(Run)})

    def _summary(self) -> str:
        title = f"{self.title} (demo data)" if self.is_demo else self.title
        return f"{title}: at 0.5, {headline(self.predictions, self.predictions.headline, 0.5)}"

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self._summary())}</b></p>{self.scores().round(3).to_html()}"
