"""Rows to hand out that do not say who is in them. A secret word decides seasons and ids."""

import hmac
from dataclasses import dataclass, replace

import pandas as pd

from ...errors import LabError
from ...evaluation.fitting import training_conditions
from ...evaluation.predictions import Predictions
from ...progress import Progress, silent
from ...runs.run import Run
from ...sources.cache import Dataset
from ..building.league import labelled_seasons
from ..building.reputation import add_reputation
from ..models.baseline import fit_baseline
from ..models.estimators import BASELINE, MODEL_NAMES
from ..models.hybrid import fit_hybrid
from ..settings import AllStarSettings
from ..splitting import passes_filters, training_rows
from ..study import WORDS

SEASONS_HELD_OUT = 4
# Each of these would name a team or a season.
TELLING = ("team", "season", "league_pace")


@dataclass(frozen=True, eq=False)
class Homework:
    run: Run
    training: pd.DataFrame
    # Without the label, in the order of the run's predictions.
    held_out: pd.DataFrame


def _scrambled(secret: str, text: str) -> str:
    """It starts with a letter, so that a spreadsheet does not take it for a number."""
    return "r" + hmac.digest(secret.encode(), text.encode(), "sha256").hex()[:11]


@training_conditions()
def homework(
    dataset: Dataset, settings: AllStarSettings, secret: str, progress: Progress = silent
) -> Homework:
    if not (secret := secret.strip().casefold()):
        raise LabError("The secret word is empty.")
    seasons = [s for s in labelled_seasons(dataset["players"]) if s <= settings.last_season]
    hidden = sorted(seasons, key=lambda s: _scrambled(secret, str(s)))[:SEASONS_HELD_OUT]
    features = tuple(name for name in settings.features if name not in TELLING)
    settings = replace(settings, features=features, earlier_only=False)

    rows = add_reputation(dataset["players"], dataset, hidden=hidden)
    keys = rows["player_id"] + rows["season"].astype("str")
    rows = rows.assign(id=[_scrambled(secret, key) for key in keys]).sort_values("id")
    is_hidden = rows["season"].isin(hidden)
    training = training_rows(rows[~is_hidden], replace(settings, holdout=hidden[0]))
    held_out = rows[is_hidden & passes_filters(rows, settings)].reset_index(drop=True)
    if held_out["all_star"].nunique() < 2:
        raise LabError("The filters leave no All-Stars in the held-out rows. Loosen them.")

    models = fit_hybrid(training, settings, progress)[0], fit_baseline(training)[0]
    scores = pd.concat([model.predict(held_out) for model in models], axis=1)
    table = held_out[["id", "all_star"]].astype({"all_star": int}).join(scores)
    names = {name: MODEL_NAMES[name] for name in scores}
    predictions = Predictions(table, "all_star", names, "hybrid", BASELINE, table["id"], WORDS)
    return Homework(
        Run("allstars", "All-Star homework", settings, dataset.is_demo, predictions),
        training[["id", *features, "all_star"]].astype({"all_star": int}),
        held_out[["id", *features]],
    )
