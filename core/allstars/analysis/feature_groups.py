"""What each added group of features is worth."""

import numpy as np
import pandas as pd

from ...evaluation.intervals import ratio_interval
from ...evaluation.metrics import top_picks
from ...evaluation.summary import Section
from ...models.conditions import training_conditions
from ...models.cross_fitting import group_splits, out_of_fold
from ...models.fitting import chance
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.league import full_seasons, labelled_seasons
from ..building.reputation import add_reputation
from ..features import ADDED_GROUPS, PAPER_FEATURES, encoder
from ..models import best_parts
from ..settings import AllStarSettings
from ..splitting import passes_filters

FOLDS = 9


@training_conditions()
def group_gains(dataset: Dataset, seed: int, progress: Progress = silent) -> Section:
    settings = AllStarSettings(data=dataset.name, preset="best", seed=seed)
    everything = settings.features
    plain = tuple(name for name in everything if name in PAPER_FEATURES)
    alone = {
        title: tuple(name for name in everything if name in plain or name in group)
        for title, group in ADDED_GROUPS.items()
    }
    without = {
        title: tuple(name for name in everything if name not in group)
        for title, group in ADDED_GROUPS.items()
    }
    seasons = labelled_seasons(dataset["players"])
    hits = _hits_by_season(
        dataset, settings, [plain, everything, *alone.values(), *without.values()], progress
    )
    stars = full_seasons(dataset).groupby("season")["all_star"].sum()[seasons]

    def share(found: pd.Series) -> str:
        return str(ratio_interval(found[seasons], stars, seasons))

    table = pd.DataFrame(
        {
            "Group": title,
            "Gain when added alone": share(hits[alone[title]] - hits[plain]),
            "Gain when added last": share(hits[everything] - hits[without[title]]),
        }
        for title in ADDED_GROUPS
    )
    note = (
        "This always uses every season and the Strongest preset's filters. The score is the share "
        f"of All-Stars in the top k, with {FOLDS} folds of whole seasons. The model is the mean "
        "of logistic regression and gradient boosting. The paper's features give "
        f"{share(hits[plain])}; all four groups together give {share(hits[everything])}."
    )
    return Section("What each group of features adds", table, note)


def _hits_by_season(
    dataset: Dataset,
    settings: AllStarSettings,
    feature_sets: list[tuple[str, ...]],
    progress: Progress,
) -> dict[tuple[str, ...], pd.Series]:
    players = dataset["players"].dropna(subset="all_star")
    players = players[passes_filters(players, settings)]
    stars = full_seasons(dataset).groupby("season")["all_star"].sum()

    def score(fold: int, seen: np.ndarray, unseen: np.ndarray) -> pd.DataFrame:
        scored = add_reputation(players.iloc[unseen], dataset)
        training = add_reputation(players.iloc[seen], dataset, hidden=scored["season"].unique())
        scores = pd.DataFrame(index=scored.index)
        for number, features in enumerate(feature_sets):
            progress(fold / FOLDS, f"fold {fold + 1} of {FOLDS}")
            encode = encoder(features)
            matrix, test = encode.fit_transform(training), encode.transform(scored)
            models = best_parts(settings, encode).values()
            fitted = [model.fit(matrix, training["all_star"]) for model in models]
            scores[number] = np.mean([chance(model, test) for model in fitted], axis=0)
        return scores

    scores = out_of_fold(score, group_splits(players["season"], FOLDS))
    hits = {}
    for season, rows in scores.groupby(players["season"]):
        is_picked = rows.apply(top_picks, picks=int(stars[season]))
        hits[season] = is_picked.mul(players["all_star"][rows.index], axis=0).sum()
    by_season = pd.DataFrame(hits)
    return {features: by_season.loc[number] for number, features in enumerate(feature_sets)}
