"""The players on any two features, for watching the models learn."""

import pandas as pd

from ...errors import LabError
from ...evaluation.training_steps import TrainingSteps, TwoFeatures, complexity_curves, watch
from ...formats import counted, season_name
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ...views import Complexity
from ..building.league import labelled_seasons, last_usual_season
from ..building.reputation import add_reputation
from ..features import CATEGORIES, FEATURE_NAMES, GROUPS, offered_features, readable
from ..models import seven_classifiers
from ..settings import AllStarSettings
from ..splitting import passes_filters
from ..study import WORDS

# One season has too few All-Stars for a steady score, so every fifth is held out.
HELD_OUT_EVERY = 5


def axis_choices(data: str) -> dict[str, str]:
    names = FEATURE_NAMES | {
        "season": "Year in which the season ended",
        "last_all_nba": "All-NBA last season (3 is the first team)",
    }
    return {name: names[name] for name in offered_features(data) if name not in CATEGORIES}


def players_on_two_features(dataset: Dataset, x: str, y: str) -> TwoFeatures:
    """With the paper's filters, and its own untuned models."""
    offered = axis_choices(dataset.name)
    if x == y or not {x, y} <= set(offered):
        raise LabError("Choose two different features, from those that this data has as numbers.")
    settings, players = AllStarSettings(data=dataset.name, as_published=True), dataset["players"]
    seasons = [s for s in labelled_seasons(players) if s <= last_usual_season(dataset.name)]
    held_out = [s for s in seasons if (s - settings.holdout) % HELD_OUT_EVERY == 0]
    rows = players[players["season"].isin(seasons) & passes_filters(players, settings)]
    if {x, y} & set(GROUPS["Reputation"]):
        rows = add_reputation(rows, dataset, hidden=held_out)
    cases = readable(rows[[x, y]]).set_axis(["x", "y"], axis=1)
    cases = cases.assign(
        truth=rows["all_star"].astype(int),
        held_out=rows["season"].isin(held_out),
        name=rows["player"] + " " + rows["season"].map({s: season_name(s) for s in seasons}),
        key=rows["player_id"] + "-" + pd.Series(rows["season"], dtype="str"),
    )
    estimators = seven_classifiers(settings, (len(cases), 2))
    return TwoFeatures(
        cases, (offered[x], offered[y]), WORDS, estimators, counted(len(held_out), "season")
    )


def watch_players(
    dataset: Dataset, x: str, y: str, settings: Complexity, progress: Progress = silent
) -> TrainingSteps:
    return watch(players_on_two_features(dataset, x, y), settings, progress)


def players_curves(
    dataset: Dataset, x: str, y: str, settings: Complexity, progress: Progress = silent
) -> pd.DataFrame:
    return complexity_curves(players_on_two_features(dataset, x, y), settings, progress)
