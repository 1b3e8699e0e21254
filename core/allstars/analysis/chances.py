"""A chance for any player in a season, whether or not the filters let him through."""

from dataclasses import dataclass

import pandas as pd

from ...evaluation.fitting import training_conditions
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.ranks import PEERS
from ..models.best import fit_best
from ..models.hybrid import fit_hybrid
from ..models.scorer import Scorer
from ..settings import FILTERS, AllStarSettings
from ..study import on_training_side, passes_filters, training_rows, with_reputations

FEWEST_MINUTES = 200
# For data that records no minutes.
STARTER_MINUTES = 36


@dataclass(frozen=True, eq=False)
class SeasonModel:
    """A fitted model, and the whole season that it did not train on."""

    dataset: Dataset
    settings: AllStarSettings
    scorer: Scorer
    rows: pd.DataFrame

    @property
    def is_inside(self) -> pd.Series:
        return passes_filters(self.rows, self.settings)

    @property
    def peers(self) -> pd.DataFrame:
        """Those who pass the filters, or the top scorers if hardly anyone does."""
        inside = self.rows[self.is_inside]
        return inside if len(inside) > 1 else self.rows.nlargest(PEERS, "points")

    def chances(self, edited: pd.DataFrame | None = None) -> pd.Series:
        """The leading model's probabilities, for the real season or an edited copy of it.

        One shot in one game is 100% shooting, which can fool a model that never saw the like.
        So whoever barely played gets at most the share of such players who were ever chosen.
        """
        rows = self.rows if edited is None else edited
        others = _training_seasons(self.dataset, self.settings)
        chosen = others.loc[barely_played(others, self.settings), "all_star"]
        ceiling = (chosen.sum() + 0.5) / (len(chosen) + 1)
        scores = self.uncapped(rows)
        return scores.mask(barely_played(rows, self.settings), scores.clip(upper=ceiling))

    def uncapped(self, rows: pd.DataFrame) -> pd.Series:
        """Only those who really pass the filters count as rivals, so they score as in a run."""
        return self.scorer.predict(rows, self.is_inside)[self.scorer.name]


@training_conditions()
def train(dataset: Dataset, settings: AllStarSettings, progress: Progress = silent) -> SeasonModel:
    """The same leading model as a run's, but the filters need not leave anyone in the holdout."""
    rows = with_reputations(dataset, settings)
    fit = fit_best if settings.preset == "best" else fit_hybrid
    scorer, _ = fit(training_rows(rows, settings), settings, progress)
    return SeasonModel(dataset, settings, scorer, rows[rows["season"] == settings.holdout])


def by_player(
    dataset: Dataset, settings: AllStarSettings, progress: Progress = silent
) -> dict[str, float]:
    """The holdout's chances by id: small enough to keep every season in the cache."""
    model = train(dataset, settings, progress)
    return dict(zip(model.rows["player_id"], model.chances(), strict=True))


def shortfalls(line: pd.Series, settings: AllStarSettings) -> dict[str, int]:
    """The filters that this line fails, each with its minimum."""
    minimums = settings.minimums()
    return {name: low for name, low in minimums.items() if name in line and line[name] < low}


def barely_played(rows: pd.DataFrame, settings: AllStarSettings) -> pd.Series:
    """Outside the filters, and on court too briefly for his rates to mean anything."""
    minutes = rows["games"] * rows.get("minutes", STARTER_MINUTES)
    return (minutes < FEWEST_MINUTES) & ~passes_filters(rows, settings)


def others_outside(dataset: Dataset, settings: AllStarSettings) -> tuple[int, int]:
    """How many lines the filters kept out of training, and how many of them were All-Stars."""
    others = _training_seasons(dataset, settings)
    outside = others.loc[~passes_filters(others, settings), "all_star"]
    return len(outside), int(outside.sum())


def _training_seasons(dataset: Dataset, settings: AllStarSettings) -> pd.DataFrame:
    players = dataset["players"]
    return players.loc[on_training_side(players, settings)].filter([*FILTERS, "all_star"])
