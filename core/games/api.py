"""Who wins an NBA game? This is `allstar_lab.games`."""

import warnings
from collections.abc import Sequence
from datetime import date as Date
from typing import Any, Literal

import pandas as pd

from ..runs.run import Run
from ..settings import Spec
from . import study
from .data import load, missing_parts
from .features import FEATURE_NAMES
from .odds import day_odds
from .settings import GameSettings
from .study import GameRun

__all__ = ["FEATURE_NAMES", "GameSettings", "every_season", "load", "odds", "run"]

DAY = Spec(Date.min, "The date", Date(1946, 1, 1), Date(2100, 12, 31))


def run(
    season: int = 1998,
    *,
    preset: Literal["paper", "best"] = "paper",
    data: Literal["real", "demo"] = "real",
    train_from: int | None = None,
    train_to: int | None = None,
    models: Sequence[str] | None = None,
    features: Sequence[str] | None = None,
    seed: int = 0,
    **advanced: Any,
) -> GameRun:
    """Train on earlier seasons, and predict every game of a later one.

    Parameters
    ----------
    season : the year in which the test season ends.
    preset : whether the paper's models or the team ratings lead.
    data : the real games, or a simulation.
    train_from, train_to : the seasons that the paper's models learn from; by default the last six.
    models : from logistic, svm, adaboost, random_forest and naive_bayes.
    features : keys of `FEATURE_NAMES`, for those models.
    seed : the same seed gives the same models.
    **advanced : any other field of `GameSettings`, such as window or trees.
    """
    settings = GameSettings.among(locals(), **advanced)
    return study.run(load(settings.data), settings)


def every_season(**settings: Any) -> Run:
    """Each season from 1997-98 on, predicted from those before it. Takes `run`'s keywords."""
    chosen = GameSettings(**settings)
    return study.every_season(load(chosen.data), chosen)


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
    for note in missing_parts(dataset):
        warnings.warn(note, stacklevel=2)
    return day_odds(dataset, day, [out] if isinstance(out, str) else out)
