"""A fitted model and a season that it did not train on: a chance and reasons for anyone in it."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ...models.conditions import training_conditions
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..features import features_by_column
from ..models import Scorer, fit_best, fit_hybrid
from ..settings import AllStarSettings
from ..splitting import (
    barely_played,
    cap_if_barely_played,
    passes_filters,
    training_rows,
    with_reputations,
)
from .explanation import Explainer


@dataclass(frozen=True, eq=False)
class SeasonModel:
    settings: AllStarSettings
    scorer: Scorer
    # Players whom the filters removed are among them.
    rows: pd.DataFrame
    # The share of those who barely played who were chosen, in the training seasons.
    cap_if_barely_played: float

    def chances(self, edited: pd.DataFrame | None = None) -> pd.Series:
        """The leading model's probabilities, for the real season or an edited copy of it.

        One shot in one game is 100% shooting, which can fool a model that never saw the like.
        So whoever barely played gets no more than the cap.
        """
        rows = self.rows if edited is None else edited
        scores = self.uncapped(rows)
        return scores.mask(
            barely_played(rows, self.settings), scores.clip(upper=self.cap_if_barely_played)
        )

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
            self.scorer.raw_score,
            limited_by=chances - self.uncapped(self.rows),
        )


@training_conditions()
def train(dataset: Dataset, settings: AllStarSettings, progress: Progress = silent) -> SeasonModel:
    """The same leading model as a run's."""
    rows = with_reputations(dataset, settings)
    fit = fit_best if settings.preset == "best" else fit_hybrid
    scorer, _ = fit(training_rows(rows, settings), settings, progress)
    season = rows[rows["season"] == settings.holdout]
    return SeasonModel(settings, scorer, season, cap_if_barely_played(dataset, settings))


def by_player(
    dataset: Dataset, settings: AllStarSettings, progress: Progress = silent
) -> dict[str, float]:
    """The holdout's chances by id: small enough to keep every season in the cache."""
    model = train(dataset, settings, progress)
    return dict(zip(model.rows["player_id"], model.chances(), strict=True))
