"""What each added group of features is worth."""

import numpy as np
import pandas as pd

from ...evaluation.fitting import chance, training_conditions
from ...evaluation.intervals import ratio_interval
from ...evaluation.metrics import top_picks
from ...evaluation.summary import Section
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.league import full_seasons, labelled_seasons
from ..building.reputation import add_reputation
from ..features import ADDED_GROUPS, PAPER_FEATURES, encoder
from ..models.best import best_parts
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
    seasons, players = labelled_seasons(players), players[passes_filters(players, settings)]
    stars = full_seasons(dataset).groupby("season")["all_star"].sum()
    hits = {features: pd.Series(0, seasons) for features in feature_sets}
    for fold in range(FOLDS):
        held_out = seasons[fold::FOLDS]
        is_held_out = players["season"].isin(held_out)
        training = add_reputation(players[~is_held_out], dataset, hidden=held_out)
        scored = add_reputation(players[is_held_out], dataset)
        for features in hits:
            progress(fold / FOLDS, f"Fold {fold + 1} of {FOLDS}")
            encode = encoder(features)
            matrix, test = encode.fit_transform(training), encode.transform(scored)
            models = best_parts(settings, encode).values()
            fitted = [model.fit(matrix, training["all_star"]) for model in models]
            scored["score"] = np.mean([chance(model, test) for model in fitted], axis=0)
            for season, rows in scored.groupby("season"):
                picked = top_picks(rows["score"], int(stars[season]))
                hits[features][season] = int(rows["all_star"][picked].sum())
    return hits
