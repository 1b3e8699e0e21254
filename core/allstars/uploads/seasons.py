"""Which season, and which part of it, each row of a table belongs to."""

import re

import numpy as np
import pandas as pd

from ...tables.table import Table

# NBA.com's ids begin with the part of the season, then give the year in which it began.
SEASON_ID = re.compile(r"([1-6])((?:19|20)\d\d)(?:\.0)?", re.ASCII)
GAME_ID = re.compile(r"(?:00)?([1-6])(\d\d)0\d{4}(?:\.0)?", re.ASCII)
REGULAR_SEASON = "2"
YEARS = re.compile(r"((?:19|20)\d\d)( ?[-/_\u2013] ?\d\d)?", re.ASCII)
SHORT_YEARS = re.compile(r"(\d\d)[-/\u2013]\d\d", re.ASCII)
OTHER_STAGES = r"play|post|pre|all.?star|international|^[13-6]$"
# The 2019-20 season ran into October.
LATEST_END = pd.Timestamp("2020-11-01", tz="UTC")


def _season(text: str) -> float:
    if match := SEASON_ID.fullmatch(text):
        return int(match[2]) + 1
    if match := YEARS.search(text):
        return int(match[1]) + bool(match[2])
    if match := SHORT_YEARS.fullmatch(text):
        return _full_year(match[1]) + 1
    return np.nan


def _season_of_game(text: str) -> float:
    match = GAME_ID.fullmatch(text)
    return _full_year(match[2]) + 1 if match else np.nan


def _full_year(digits: str) -> int:
    return int(digits) + (1900 if int(digits) >= 46 else 2000)


def is_game_log(table: Table) -> bool:
    if "games" not in table:
        return any(column in table for column in ("game_id", "opponent", "date"))
    # In a log, G numbers the games. A season's table may name each player's next opponent.
    names = table.cells.get("player", table.cells.get("team", ()))
    return ("game_id" in table or "opponent" in table) and len(set(names)) <= len(names) / 2


def dates_in(table: Table) -> pd.Series:
    codes, texts = pd.factorize(table.text("date").str[:30])
    dates = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
    return pd.Series(dates.take(codes), table.cells.index)


def seasons_in(table: Table) -> pd.Series:
    """The year in which each row's season ends; missing where the table does not say."""
    for column, read in (("game_id", _season_of_game), ("season", _season)):
        texts = table.text(column)
        seasons = texts.map({text: read(text) for text in texts.unique()}).astype(float)
        if seasons.notna().any():
            return seasons
    if "date" in table and is_game_log(table):
        dates = dates_in(table)
        is_late = (dates.dt.year == LATEST_END.year) & (dates < LATEST_END)
        return (dates.dt.year + ((dates.dt.month >= 10) & ~is_late)).astype(float)
    return seasons


def has_bare_years(table: Table) -> bool:
    """2024 alone could be the year in which a season ends, or the one in which it begins."""
    return bool(table.text("season").str.fullmatch(r"\d{4}(\.0)?").any())


def a_year_later(table: Table) -> Table:
    if not has_bare_years(table):
        return table
    return table.with_column("season", (seasons_in(table) + 1).astype("str").fillna(""))


def outside_regular_season(table: Table) -> pd.Series:
    outside = table.text("stage").str.lower().str.contains(OTHER_STAGES)
    for column, pattern in (("season", SEASON_ID), ("game_id", GAME_ID)):
        texts = table.text(column)
        matches = filter(None, map(pattern.fullmatch, texts.unique()))
        outside |= texts.isin([match[0] for match in matches if match[1] != REGULAR_SEASON])
    return outside
