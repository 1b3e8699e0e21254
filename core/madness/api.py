"""March Madness. This is `allstar_lab.madness`."""

from typing import Any, Literal

from ..runs.run import Run
from . import study
from .data import load
from .settings import MadnessSettings
from .study import MadnessRun, as_upsets

__all__ = ["MadnessSettings", "as_upsets", "every_pool", "every_season", "load", "run"]


def run(
    season: int = 2019,
    *,
    data: Literal["real", "demo"] = "real",
    epochs: int | None = None,
    dropout: float | None = None,
    l2: float | None = None,
    seed: int = 0,
    **advanced: Any,
) -> MadnessRun:
    """Hold out one tournament, learn from the others, and predict its games.

    Parameters
    ----------
    season : the tournament's year.
    data : the real tournaments, or a simulation.
    epochs, dropout, l2 : MadNet's training; by default the article's.
    seed : the same seed gives the same models.
    **advanced : any other field of `MadnessSettings`.
    """
    settings = MadnessSettings.among(locals(), **advanced)
    return study.run(load(settings.data), settings)


def every_season(**settings: Any) -> Run:
    """Each tournament held out in turn, for every model. Takes `run`'s keywords."""
    chosen = MadnessSettings(**settings)
    return study.every_season(load(chosen.data), chosen)


def every_pool(**settings: Any) -> Run:
    """The same for Best and the seeds alone, which is much quicker."""
    chosen = MadnessSettings(**settings)
    return study.every_pool(load(chosen.data), earlier_only=chosen.earlier_only)[0]
