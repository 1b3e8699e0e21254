"""A season's model alone, for when the filters leave nobody in that season to score a run on."""

from ...evaluation.fitting import training_conditions
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..models.best import fit_best
from ..models.hybrid import fit_hybrid
from ..models.season_model import SeasonModel
from ..settings import AllStarSettings
from ..splitting import ceiling, training_rows, with_reputations


@training_conditions()
def train(dataset: Dataset, settings: AllStarSettings, progress: Progress = silent) -> SeasonModel:
    """The same leading model as a run's."""
    rows = with_reputations(dataset, settings)
    fit = fit_best if settings.preset == "best" else fit_hybrid
    scorer, _ = fit(training_rows(rows, settings), settings, progress)
    season = rows[rows["season"] == settings.holdout]
    return SeasonModel(settings, scorer, season, ceiling(dataset, settings))


def by_player(
    dataset: Dataset, settings: AllStarSettings, progress: Progress = silent
) -> dict[str, float]:
    """The holdout's chances by id: small enough to keep every season in the cache."""
    model = train(dataset, settings, progress)
    return dict(zip(model.rows["player_id"], model.chances(), strict=True))
