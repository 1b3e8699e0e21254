"""Two deliberate leaks, for the lesson on them. Nothing else in the project uses these models."""

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline

from ...evaluation.intervals import Interval, interval_by_groups
from ...evaluation.metrics import Ranking
from ...models.conditions import training_conditions
from ...models.fitting import chance
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.league import KEY
from ..features import encoder
from ..settings import AllStarSettings
from ..splitting import passes_filters, split

HONEST, FUTURE, PEEK = "Honest", "With awards given later", "Trained on the held-out season too"
WAYS = {"honest": HONEST, "awards": FUTURE, "peek": PEEK}
LATER_AWARDS = ["all_nba", "mvp_share"]


@training_conditions()
def leak_scores(
    dataset: Dataset, settings: AllStarSettings, progress: Progress = silent
) -> dict[str, Interval]:
    """One forest's average precision on the holdout, fitted in each of three ways."""
    awards = dataset["honours"].set_index(KEY)[LATER_AWARDS]
    training, season = (
        rows.join(awards, on=KEY).fillna(dict.fromkeys(LATER_AWARDS, 0))
        for rows in split(dataset, settings)
    )
    season, features = season[passes_filters(season, settings)], list(settings.features)
    ways = {
        HONEST: (training, features),
        FUTURE: (training, features + LATER_AWARDS),
        PEEK: (pd.concat([training, season]), features),
    }
    scores = {}
    for done, (name, (rows, columns)) in enumerate(ways.items()):
        progress(done / len(ways), name)
        forest = make_pipeline(
            encoder(columns), RandomForestClassifier(60, random_state=settings.seed)
        )
        ranking = Ranking(season["all_star"], chance(forest.fit(rows, rows["all_star"]), season))
        scores[name] = interval_by_groups(ranking.average_precision, season.index)
    return scores
