"""Build and cache the tidy table: one row a player-season, with its All-Star label."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from ..errors import DataUnavailableError
from ..nba.logs import LOGGED_SEASONS
from ..progress import Progress, part, silent
from ..sources.cache import Dataset, Tables, cached_dataset, demo_dataset
from ..sources.catalog import sources
from ..sources.fetch import fetch, fetch_all
from .building import demo, january, latest
from .building.built_in import read_players
from .building.league import TABLE_NAMES, assemble, read_league_tables, with_recent_honours
from .settings import AllStarSettings

JANUARY_WITHOUT_LOGS = (
    "The game logs could not be loaded. So the January data comes from NBA.com's file alone, and "
    "ends in 2019-20. The models learn from fewer seasons, and their scores differ from the usual "
    "ones."
)


def load(name: str = "season", progress: Progress = silent) -> Dataset:
    AllStarSettings.specs()["data"].checked(name)
    if name == "demo":
        return demo_dataset("allstars", assemble(demo.simulate()))
    if name == "january":
        return _load_january(progress)
    newer = latest.stored()

    def build() -> Tables:
        built_in = _read_built_in(progress)
        tables = latest.extend(built_in, newer) if newer else built_in
        return assemble({**tables, "honours": with_recent_honours(tables["honours"])})

    return cached_dataset("allstars", name, TABLE_NAMES, build, *newer.values())


def _load_january(progress: Progress) -> Dataset:
    seasons = load("season", part(progress, 0, 0.2))

    def build(logged: list[int]) -> Tables:
        return january.build(seasons, logged, part(progress, 0.4, 1))

    return with_or_without_logs(
        "january", january.TABLE_NAMES, build, seasons, JANUARY_WITHOUT_LOGS, progress
    )


def with_or_without_logs(
    name: str,
    table_names: Sequence[str],
    build: Callable[[list[int]], Tables],
    seasons: Dataset,
    note: str,
    progress: Progress,
) -> Dataset:
    """A data set that does without the game logs where they cannot be had, as in an old mirror."""

    def complete() -> Tables:
        # All at once into the cache; they are then read one at a time.
        fetch_all(sources("game-logs"), part(progress, 0.2, 0.4), lambda source: fetch(source)[:0])
        return build(LOGGED_SEASONS)

    version = seasons.version.encode()
    try:
        return cached_dataset("allstars", name, table_names, complete, version)
    except DataUnavailableError:
        # This has a version of its own, so the next load tries again.
        found = cached_dataset("allstars", name, table_names, partial(build, []), version, b"none")
        return replace(found, missing=(note,))


def refresh(progress: Progress = silent) -> Dataset:
    """Add the seasons played since the built-in ones."""
    latest.refresh(_read_built_in(part(progress, 0, 0.3)), part(progress, 0.3, 0.5))
    return load("season", part(progress, 0.5, 1))


def _read_built_in(progress: Progress) -> Tables:
    files = fetch_all(sources("allstars"), part(progress, 0, 0.8))
    progress(0.8, "Reading the seasons")
    players = read_players({name: file for name, file in files.items() if name[0].isdigit()})
    league = read_league_tables(lambda name: pd.read_csv(io.BytesIO(files[name])))
    return {"players": players, **league}
