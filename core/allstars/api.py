"""Who makes the NBA All-Star teams? This is `allstar_lab.allstars`."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date as Date
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd
from sklearn.base import BaseEstimator

from ..errors import LabError
from ..formats import season_name
from ..nba import feed
from ..runs.run import Run
from ..settings import Spec
from ..tables.any_table import Source, as_file
from ..views import Complexity, MapsView
from . import study
from .analysis.every_season import (
    cross_validated,
    each_season,
    for_cross_validation,
    holdouts,
    pool,
    untrainable,
)
from .analysis.export import challenge_rows
from .analysis.two_features import watch_players
from .data import load
from .features import FEATURE_NAMES
from .race import forecast as from_a_table
from .race import past
from .race import snubs as at_the_vote
from .race.day import RaceDay, race_on
from .race.past import NO_LOGS
from .race.season import race_of
from .settings import AllStarSettings
from .study import AllStarRun
from .uploads.files import Correction

if TYPE_CHECKING:
    from altair import HConcatChart

__all__ = [
    "FEATURE_NAMES",
    "every_season",
    "forecast",
    "maps",
    "race",
    "rows",
    "run",
    "snubs",
]

DAY = Spec(Date.min, "The date", Date(2000, 1, 1), Date(2100, 12, 31))


def run(
    holdout: int = AllStarSettings.holdout,
    *,
    extra_models: Mapping[str, BaseEstimator] | None = None,
    extra_features: study.ExtraFeatures | None = None,
    **settings: Any,
) -> AllStarRun:
    """Hold out one season, train on the others, and predict its All-Stars. 1998 is 1997-98.

    `extra_models` are your own classifiers by name. Each joins the hybrid and gets a column. They
    are given standardised features with no missing values. `extra_features` are your own features
    by name: each takes the players' rows, without the label, and gives a number for each row.
    """
    chosen = AllStarSettings(holdout=holdout, **settings)
    result = study.run(
        load(chosen.data), chosen, extra_models=extra_models, extra_features=extra_features
    )
    return replace(result, recipe="") if extra_models or extra_features else result


run.__doc__ = f"{cleandoc(run.__doc__ or '')}\n\n{AllStarSettings.help_text()}"


def rows(run: AllStarRun) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The run's training rows, and its held-out rows without labels, for a model of your own."""
    return challenge_rows(load(run.settings.data), run)


def maps(
    x: str = "points",
    y: str | None = None,
    *,
    step: int = 40,
    threshold: float = 0.5,
    dots: Literal["training", "held-out"] = "training",
    data: Literal["season", "january", "demo"] = "season",
    **complexity: Any,
) -> "HConcatChart":
    """The Models page's four maps on two features, as an Altair chart.

    `step` is the number of trees, rounds and epochs so far, up to 40. `threshold` has two
    decimals, as on the page. `complexity` can set the forest's `leaf_size`, AdaBoost's `depth`,
    the MLP's `neurons`, the `rows` and the `seed`.
    """
    # Imported here, so that a script that only trains does not pay for Altair.
    from ..charts import of_models

    view = MapsView(step=step, threshold=threshold, dots=dots)
    dataset = load(data)
    y = y or ("win_pct_playing" if data == "january" else "team_win_pct")
    for note in dataset.missing:
        warnings.warn(note, stacklevel=2)
    trained = watch_players(dataset, x, y, Complexity(**complexity))
    return of_models.maps(trained, view.step, view.threshold, view.dots == "held-out")


def every_season(
    seasons: Iterable[int] | None = None, *, cross_validate: bool = False, **settings: Any
) -> Run:
    """Hold out each of `seasons` in turn, by default all that can be, and pool the predictions.

    `settings` are fields of `AllStarSettings`, as for `run`. With `cross_validate`, one run's
    cross-validation stands in for a training for each season, as on the Seasons page.
    """
    chosen = AllStarSettings(**settings)
    dataset = load(chosen.data)
    if seasons is None:
        available = holdouts(dataset, chosen)
        seasons = sorted(set(available) - set(untrainable(dataset, chosen, available)))
    seasons = list(seasons)
    if not seasons:
        raise LabError("There is no season to hold out. Give at least one, as in [2016, 2017].")
    if not cross_validate:
        return pool(dataset, each_season(dataset, chosen, seasons), chosen)
    one_run = study.run(dataset, for_cross_validation(chosen, seasons))
    return pool(dataset, cross_validated(dataset, one_run, seasons), chosen, True)


def race(
    season: int | None = None,
    *,
    date: Date | str | None = None,
    games: int | None = None,
    injured: Sequence[str] = (),
    data: Literal["real", "demo"] = "real",
) -> RaceDay:
    """Each player's chance on one day of a season, learnt from earlier seasons only.

    The result has `.table` (with the `reasons`), `.roster`, `.date` and `.explain(player)`.

    Parameters
    ----------
    season : the year in which it ends; by default the newest with games.
    date, games : that day, or the first after which the average team had played so many games.
        By default, the last day in the data.
    injured : names or ids of players who get no place.
    data : the real logs and the daily feed, or a simulation.
    """
    known = past.load(data)
    wanted = season or feed.current_season()
    if not known.is_demo:
        feed.update(wanted)
    feeds = past.feeds(known)
    seasons = [*past.logged_seasons(known), *feeds]
    if season is None and seasons:
        wanted = max(seasons)
    if not past.has_logs(known):
        raise LabError(NO_LOGS)
    if wanted not in seasons and (failure := feed.last_failure(wanted)):
        raise LabError(f"The games of {season_name(wanted)} could not be loaded. {failure}")
    whole = race_of(known, wanted, feeds.get(wanted))
    on = None if date is None else DAY.checked(date)
    return race_on(whole, whole.day(on, games), [injured] if isinstance(injured, str) else injured)


def forecast(
    *tables: Source,
    season: int | None = None,
    columns: Mapping[str, str] | None = None,
    figures: Literal["per-game", "totals"] | None = None,
    injured: Sequence[str] = (),
    data: Literal["real", "demo"] = "real",
) -> RaceDay:
    """The race in your own table, given as a frame or a path. The result is like `race`'s.

    Its `.notes` say how the table was read. `columns` maps any heading that we do not know to
    what it holds, as in {"p/g": "points"}. A table of standings may follow that of the players.
    """
    known = past.load(data)
    if not known.is_demo:
        feed.update(feed.current_season())
    files = {f"table {n}": as_file(table) for n, table in enumerate(tables, start=1)}
    corrections = dict.fromkeys(files, Correction(columns or {}, figures))
    whole = from_a_table.forecast(files, known, past.feeds(known), season, corrections).race
    return race_on(whole, whole.usual_day, [injured] if isinstance(injured, str) else injured)


def snubs(count: int = 10, *, data: Literal["real", "demo"] = "real") -> pd.DataFrame:
    """The `count` biggest snubs, then as many surprises, on the day of each season's vote."""
    return at_the_vote.snubs(past.load(data), count)
