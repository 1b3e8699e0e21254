"""The paper's feature searches and its three experiments."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from sklearn.feature_selection import mutual_info_classif
from sklearn.model_selection import KFold, cross_val_score

from ..evaluation.intervals import mean_interval
from ..evaluation.metrics import case_losses
from ..evaluation.summary import Section
from ..formats import season_name
from ..models.conditions import training_conditions
from ..progress import Progress, silent
from ..sources.cache import Dataset
from ..sources.catalog import published
from . import study
from .features import BOX_SCORE, FEATURE_NAMES, recent_record
from .models import logistic
from .settings import GameSettings
from .study import GameRun

FOLDS = 10
WINDOWS = range(1, 21)

Features = frozenset[str]


def _validated(games: pd.DataFrame, features: Sequence[str]) -> float:
    """Logistic regression's accuracy over ten consecutive stretches of the training games."""
    matrix, truth = games[list(features)].to_numpy(), games["home_won"].to_numpy()
    return float(cross_val_score(logistic(), matrix, truth, cv=KFold(FOLDS)).mean())


def _greedy(score: Callable[[Features], float], start: Features) -> list[Features]:
    """From nothing, add the best feature at each step; from everything, drop the worst."""
    path = [start]
    while len(path) <= len(FEATURE_NAMES) - bool(start):
        moves = [path[-1] ^ {name} for name in FEATURE_NAMES if (name in path[-1]) == bool(start)]
        path.append(max(moves, key=score))
    return [features for features in path if features]


@training_conditions()
def search_features(
    dataset: Dataset, settings: GameSettings, progress: Progress = silent
) -> dict[str, tuple[tuple[str, ...], float]]:
    """For each search, the best set along its path and that set's validated accuracy."""
    games, is_training = study.split(dataset, settings)
    training, names = games[is_training], list(FEATURE_NAMES)

    def in_order(features: Features) -> tuple[str, ...]:
        return tuple(name for name in names if name in features)

    @cache
    def score(features: Features) -> float:
        tried = score.cache_info().currsize
        progress(tried / (len(names) * (len(names) + 2)), f"Tried {tried} sets of features")
        return _validated(training, in_order(features))

    information = mutual_info_classif(
        training[names], training["home_won"], random_state=settings.seed
    )
    ranked = [names[at] for at in np.argsort(-information)]
    paths = {
        "forward": _greedy(score, frozenset()),
        "backward": _greedy(score, frozenset(names)),
        "heuristic": [frozenset(ranked[: size + 1]) for size in range(len(names))],
    }
    winners = {search: max(path, key=score) for search, path in paths.items()}
    return {search: (in_order(features), score(features)) for search, features in winners.items()}


def search_table(found: dict[str, tuple[tuple[str, ...], float]], is_demo: bool) -> Section:
    columns = {"Feature": list(FEATURE_NAMES.values())}
    for search, (features, _) in found.items():
        theirs = published("games")["selected"][search]
        for title, chosen in ((search.capitalize(), features), (f"Published {search}", theirs)):
            columns[title] = ["Yes" if name in chosen else "" for name in FEATURE_NAMES]
    scores = ", ".join(f"{search} {accuracy:.3f}" for search, (_, accuracy) in found.items())
    note = (
        f"Logistic regression in {FOLDS} folds of the training games: {scores}. The heuristic "
        "search ranks features by mutual information."
    )
    return Section("Feature selection", pd.DataFrame(columns), note).published_if(not is_demo)


@training_conditions()
def by_window(
    dataset: Dataset, settings: GameSettings, progress: Progress = silent
) -> pd.DataFrame:
    games, is_training = study.split(dataset, settings)
    training, rows = games[is_training], []
    others = [name for name in settings.features if name != "recent_record"]
    for window in WINDOWS:
        progress(window / len(WINDOWS), f"A window of {window}")
        windowed = training.assign(recent_record=recent_record(training, window))
        for series, features in (("Recent record alone", []), ("With the other features", others)):
            rows.append([series, window, _validated(windowed, [*features, "recent_record"])])
    return pd.DataFrame(rows, columns=["Series", "Games in the window", "Validated accuracy"])


def by_quarter(run: GameRun) -> Section:
    predictions, rows = run.predictions, []
    quarters = np.array_split(np.arange(len(predictions.table)), 4)
    for model, name in predictions.models.items():
        right = case_losses(predictions.truth, predictions.scores(model))["accuracy"]
        rows.append([name, "Ours", *(mean_interval(right[games]).text(2) for games in quarters)])
        if theirs := published("games")["by_quarter"].get(model):
            rows.append([name, "Published", *(f"{figure:.3f}" for figure in theirs)])
    table = pd.DataFrame(rows, columns=["Model", "Source", "First", "Second", "Third", "Fourth"])
    section = Section("Test accuracy by quarter of the season", table)
    return section.published_if(run.is_the_papers_split)


def without_record(
    dataset: Dataset, settings: GameSettings, progress: Progress = silent
) -> Section:
    run = study.run(dataset, settings.changed(features=tuple(BOX_SCORE)), progress)
    section = study.accuracy_table(run, "without_record")
    return replace(section, title="Without the record", note="The 14 box-score averages alone.")


def benchmarks_by_season(dataset: Dataset) -> Section:
    """Looks for the paper's benchmark figures under other readings of its method."""
    games = dataset.columns("games", ["season", "home_won", "point_differential", "record"])
    games = games.query("1992 <= season <= 1999")
    margin = 2 * games["home_won"] - 1
    readings = {
        "Point differential": (games["point_differential"] >= 0) == games["home_won"],
        "Point differential, ties wrong": np.sign(games["point_differential"]) == margin,
        "Record": (games["record"] >= 0) == games["home_won"],
        "Record, ties wrong": np.sign(games["record"]) == margin,
    }
    table = pd.DataFrame(readings).groupby(games["season"].map(season_name).rename("Season")).mean()
    paper = published("games")["benchmarks"]
    note = (
        f"The paper prints {paper['point_differential']} for point differential and "
        f"{paper['record']} for record. These two rules are not trained, so the difference must "
        "come from its data or its counting, and not from its models. Counting ties as wrong "
        "explains only a little of it. 1997-98 was one of the easiest seasons to predict. The "
        "next season comes close to both printed figures, so the paper may have tested on that "
        "one. We cannot confirm this."
    )
    return Section("Why ours are higher", table.reset_index(), note)
