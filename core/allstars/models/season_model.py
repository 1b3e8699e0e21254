"""A fitted model and a season that it did not train on: a chance and reasons for anyone in it."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..features import features_by_column
from ..settings import AllStarSettings
from ..splitting import barely_played, passes_filters
from .explanation import Explainer
from .scorer import Scorer


@dataclass(frozen=True, eq=False)
class SeasonModel:
    settings: AllStarSettings
    scorer: Scorer
    # Players whom the filters removed are among them.
    rows: pd.DataFrame
    # The share of those who barely played who were chosen, in the training seasons.
    ceiling: float

    def chances(self, edited: pd.DataFrame | None = None) -> pd.Series:
        """The leading model's probabilities, for the real season or an edited copy of it.

        One shot in one game is 100% shooting, which can fool a model that never saw the like.
        So whoever barely played gets no more than the ceiling.
        """
        rows = self.rows if edited is None else edited
        scores = self.uncapped(rows)
        return scores.mask(barely_played(rows, self.settings), scores.clip(upper=self.ceiling))

    def uncapped(self, rows: pd.DataFrame) -> pd.Series:
        """Only those who really pass the filters count as rivals, so they score as in a run."""
        return self.scorer.predict(rows, passes_filters(self.rows, self.settings))[self.scorer.name]

    @cached_property
    def explainer(self) -> Explainer:
        encoder, chances = self.scorer.encoder, self.chances()
        return Explainer(
            self.rows.assign(probability=chances),
            encoder.transform(self.rows),
            features_by_column(encoder),
            self.scorer.merit,
            limited_by=chances - self.uncapped(self.rows),
        )
