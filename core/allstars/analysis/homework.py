"""Rows to hand out whose answers are nowhere else: a league simulated from a secret word."""

import hmac
import re
import secrets
import unicodedata
from dataclasses import dataclass

import pandas as pd

from ...errors import LabError
from ...evaluation.predictions import Predictions
from ...models.conditions import training_conditions
from ...progress import Progress, silent
from ...runs.run import Run
from ...sources.cache import Dataset
from ..building.demo import League, simulate
from ..building.league import assemble
from ..building.reputation import add_reputation
from ..models import BASELINE, MODEL_NAMES, fit_baseline, fit_hybrid
from ..settings import AllStarSettings
from ..splitting import passes_filters, training_rows
from ..study import WORDS

# With this many seasons to train on, rows from other leagues have little left to teach. The luck
# makes the hybrid score as it does on the real seasons.
LEAGUE = League(range(2001, 2101), variety=1, luck=0.6)
HELD_OUT_SEASONS = LEAGUE.seasons[9::10]
# These describe no player, and they would help to follow one from row to row.
LEFT_OUT = ("team", "season")
# Without i, l, o, 0 and 1, which are easy to misread.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
GUESSABLE = (
    "A student who guesses your word gets every answer, and a program can try a whole dictionary. "
    "For a new homework, use a generated word."
)


@dataclass(frozen=True, eq=False)
class Homework:
    run: Run
    training: pd.DataFrame
    # Without the label, in the order of the run's predictions.
    held_out: pd.DataFrame


def new_secret() -> str:
    """A word such as `k7mq-x2ph-9dwe-t4ab`. There are too many of them to try."""
    return "-".join("".join(secrets.choice(LETTERS) for _ in range(4)) for _ in range(4))


def looks_generated(secret: str) -> bool:
    word = re.sub(r"[\s-]", "", secret.casefold())
    return len(word) == 16 and set(word) <= set(LETTERS)


def _scrambled(secret: str, text: str) -> str:
    """64 hexadecimal digits. The word's letter case, spaces and hyphens do not matter."""
    if not (word := re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", secret).casefold())):
        raise LabError("The secret word is empty.")
    return hmac.digest(word.encode(), text.encode(), "sha256").hex()


@training_conditions()
def homework(settings: AllStarSettings, secret: str, progress: Progress = silent) -> Homework:
    """The training rows, the held-out rows, and the hybrid's predictions for those."""
    # The whole number is the seed. A student could try every short one.
    league = Dataset("demo", "", assemble(simulate(int(_scrambled(secret, "league"), 16), LEAGUE)))
    settings = settings.changed(
        data=league.name,
        features=tuple(name for name in settings.features if name not in LEFT_OUT),
        holdout=HELD_OUT_SEASONS[0],
        last_season=LEAGUE.seasons[-1],
        earlier_only=False,
    )

    rows = add_reputation(league["players"], league, hidden=HELD_OUT_SEASONS)
    # With a figure in each id, a changed simulator refuses old entries instead of mismarking them.
    keys = rows["player_id"] + rows["season"].astype("str") + rows["points"].astype("str")
    # The letter stops a spreadsheet from taking an id for a number.
    rows = rows.assign(id=["r" + _scrambled(secret, key)[:11] for key in keys]).sort_values("id")
    is_hidden = rows["season"].isin(HELD_OUT_SEASONS)
    training = training_rows(rows[~is_hidden], settings)
    held_out = rows[is_hidden & passes_filters(rows, settings)].reset_index(drop=True)
    if held_out["all_star"].nunique() < 2:
        raise LabError("The filters leave no All-Stars in the held-out rows. Loosen them.")

    models = fit_hybrid(training, settings, progress)[0], fit_baseline(training)[0]
    scores = pd.concat([model.predict(held_out) for model in models], axis=1)
    table = held_out[["id", "all_star"]].astype({"all_star": int}).join(scores)
    names = {name: MODEL_NAMES[name] for name in scores}
    predictions = Predictions(table, "all_star", names, "hybrid", BASELINE, table["id"], WORDS)
    return Homework(
        Run("homework", "All-Star homework (a simulated league)", settings, False, predictions),
        training[["id", *settings.features, "all_star"]].astype({"all_star": int}),
        held_out[["id", *settings.features]],
    )
