"""Build and cache the tidy table: one row a player-season, with its All-Star label."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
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
from .building.built_in import read_players, with_2026
from .building.league import TABLE_NAMES, assemble, read_league_tables
from .settings import AllStarSettings

OTHER_TABLES = (
    "The usual files of players' statistics could not be loaded. So the seasons are built from "
    "Sumitro Datta's copy of the same statistics, and scores can differ a little."
)
WITHOUT_2026 = "Our usual tables of 2025-26, with its awards, could not be loaded."
JANUARY_WITHOUT_LOGS = (
    "The game logs could not be loaded. So the January data comes from NBA.com's file alone, and "
    "ends in 2019-20. The models learn from fewer seasons, and their scores differ from the usual "
    "ones."
)


def load(name: str = "season", progress: Progress = silent) -> Dataset:
    AllStarSettings.specs()["data"].checked(name)
    if name == "demo":
        return demo_dataset("allstars", "seasons", lambda: assemble(demo.simulate()))
    if name == "january":
        return _load_january(progress)
    return _load_seasons(progress)


class _PartMissingError(DataUnavailableError):
    """Its message is the note for a data set that does without that part."""


def _load_seasons(progress: Progress, missing: tuple[str, ...] = ()) -> Dataset:
    newer = latest.stored()

    def build() -> Tables:
        built_in = _read_built_in(progress, missing)
        return assemble(latest.extend(built_in, newer) if newer else built_in)

    # What is missing is part of the version, so the next load tries again.
    inputs = [*newer.values(), *map(str.encode, missing)]
    try:
        dataset = cached_dataset("allstars", "season", TABLE_NAMES, build, *inputs)
    except _PartMissingError as note:
        with suppress(DataUnavailableError):
            return _load_seasons(progress, (*missing, str(note)))
        raise note.__cause__ or note from None
    return replace(dataset, missing=missing)


def _read_built_in(progress: Progress, missing: tuple[str, ...]) -> Tables:
    def files_of(group: str, note: str, step: Progress) -> dict[str, bytes]:
        try:
            return fetch_all(sources(group), step)
        except DataUnavailableError as error:
            raise _PartMissingError(note) from error

    if OTHER_TABLES in missing:
        tables = latest.usual_seasons(part(progress, 0, 0.8))
    else:
        files = files_of("allstars", OTHER_TABLES, part(progress, 0, 0.8))
        progress(0.8, "Reading the seasons")
        players = read_players({name: file for name, file in files.items() if name[0].isdigit()})
        league = read_league_tables(lambda name: pd.read_csv(io.BytesIO(files[name])))
        tables = {"players": players, **league}
    if WITHOUT_2026 in missing:
        return tables
    files_of("player-ids", WITHOUT_2026, silent)
    return with_2026(tables, files_of("allstars-2026", WITHOUT_2026, part(progress, 0.8, 0.9)))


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
        found = cached_dataset("allstars", name, table_names, complete, version)
        return replace(found, missing=seasons.missing)
    except DataUnavailableError:
        # This has a version of its own, so the next load tries again.
        found = cached_dataset("allstars", name, table_names, partial(build, []), version, b"none")
        return replace(found, missing=(note, *seasons.missing))


def refresh(progress: Progress = silent) -> Dataset:
    """Add the seasons played since the built-in ones."""
    missing = load("season", part(progress, 0, 0.2)).missing
    latest.refresh(_read_built_in(part(progress, 0.2, 0.3), missing), part(progress, 0.3, 0.5))
    return load("season", part(progress, 0.5, 1))
