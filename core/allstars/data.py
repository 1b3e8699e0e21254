"""Build and cache the tidy table: one row a player-season, with its All-Star label."""

import io
from collections.abc import Mapping

import pandas as pd

from ..progress import Progress, part, silent
from ..sources.cache import Dataset, Tables, cached_dataset, code_version
from ..sources.catalog import sources
from ..sources.fetch import fetch_all
from . import demo, january
from .league import TABLE_NAMES, assemble, read_league_tables
from .reading import find_tables, read_sheet
from .seasons import join_advanced

BUILT_IN_SEASONS = range(1980, 2026)


def load(name: str = "season", progress: Progress = silent) -> Dataset:
    version = code_version("allstars")
    if name == "demo":
        return Dataset(name, version, assemble(demo.simulate()))
    if name == "january":
        return cached_dataset(
            name,
            version,
            january.TABLE_NAMES,
            lambda: january.build(load("season", progress), progress),
        )
    return cached_dataset(name, version, TABLE_NAMES, lambda: _build(progress))


def _build(progress: Progress) -> Tables:
    files = fetch_all(sources("allstars"), part(progress, 0, 0.5))
    seasons = []
    for done, season in enumerate(BUILT_IN_SEASONS):
        progress(0.5 + 0.5 * done / len(BUILT_IN_SEASONS), f"Reading {season}")
        seasons.append(_read_season(files, season))
    league = read_league_tables(lambda name: pd.read_csv(io.BytesIO(files[name])))
    return assemble({"players": pd.concat(seasons, ignore_index=True), **league})


def _read_season(files: Mapping[str, bytes], season: int) -> pd.DataFrame:
    box_score, *advanced = sorted(
        (
            read_sheet(table, season)
            for name, content in files.items()
            if name.startswith(str(season))
            for table in find_tables(content)
        ),
        key=lambda sheet: sheet.kind == "advanced",
    )
    return join_advanced(box_score.rows, advanced).assign(season=season)
