"""What `allstar_lab.games` has besides `run`, `load` and its settings."""

import warnings
from collections.abc import Sequence
from datetime import date as Date
from typing import Literal

import pandas as pd

from ..settings import Spec
from . import study
from .data import load
from .features import FEATURE_NAMES
from .tonight.odds import day_odds

__all__ = ["FEATURE_NAMES", "every_season", "odds"]

every_season = study.STUDY.python_call(study.every_season)
DAY = Spec(Date.min, "The date", Date(1946, 1, 1), Date(2100, 12, 31))


def odds(
    date: Date | str | None = None,
    out: Sequence[str] = (),
    *,
    data: Literal["real", "demo"] = "real",
) -> pd.DataFrame:
    """A row for each game of one day, with the home team's chance of winning.

    `date` is by default tonight, or the next day with games, or else the last one. `best` is the
    chance as of the day before. `lineups` is the chance if each team fields the players of its
    last game, less those whose names are in `out`.
    """
    day = None if date is None else DAY.checked(date)
    dataset = load(data)
    for note in dataset.missing:
        warnings.warn(note, stacklevel=2)
    return day_odds(dataset, day, [out] if isinstance(out, str) else out)
