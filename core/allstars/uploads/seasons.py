"""The seasons that a user's table names, and which of them it is about."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ...errors import LabError
from ...formats import listed, season_name
from ...nba.feed import current_season
from ...nba.names import name_key
from ...nba.teams import franchise
from ...tables.table import Table
from .files import Found, read_all
from .sheets import holds_players

# NBA.com's ids begin with the part of the season, then give the year in which it began.
SEASON_ID = re.compile(r"([1-6])((?:19|20)\d\d)(?:\.0)?", re.ASCII)
GAME_ID = re.compile(r"(?:00)?([1-6])(\d\d)0\d{4}(?:\.0)?", re.ASCII)
REGULAR_SEASON = "2"
YEARS = re.compile(r"((?:19|20)\d\d)( ?[-/_\u2013] ?\d\d)?", re.ASCII)
SHORT_YEARS = re.compile(r"(\d\d)[-/\u2013]\d\d", re.ASCII)
OTHER_STAGES = r"play|post|pre|all.?star|international|^[13-6]$"
# The 2019-20 season ran into October.
LATEST_END = pd.Timestamp("2020-11-01", tz="UTC")

# No two seasons share this much of their rosters, once a table has this many players.
SAME_ROSTERS, ENOUGH_PLAYERS = 0.95, 100
SAME_AGES = 0.5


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
    return "game_id" in table or "opponent" in table or ("date" in table and "games" not in table)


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


def settle_season(
    found: list[Found], known: pd.DataFrame, chosen: int | None, warnings: list[str]
) -> tuple[list[Found], int]:
    """The players' tables decide, because standings often run on to later seasons."""
    of_players = [item for item in found if holds_players(item.table)] or found
    stated = _seasons_stated(of_players)
    year = chosen or max(stated, default=current_season())
    sheets = [item.sheet for item in read_all(of_players, year) if item.sheet]
    tables = sorted((s.rows for s in sheets if s.kind != "standings"), key=len, reverse=True)
    clues = [_by_rosters(rows, known) or _by_ages(rows, known) for rows in tables]
    if len(different := sorted(set(filter(None, clues)))) > 1:
        names = listed([season_name(season) for season in different])
        raise LabError(f"The tables are of different seasons: {names}. Keep only one.")
    players, likely = tables[0], clues[0]

    if not (chosen or stated):
        of_teams = _seasons_stated(found)
        if likely or len(of_teams) == 1:
            return found, likely or max(of_teams)
        warnings.append(f"The table does not show its season, so {season_name(year)} is assumed.")
    elif likely == year + 1 and any(has_bare_years(item.table) for item in of_players):
        warnings.append(
            f"The rows of {year} hold the players of {season_name(year + 1)}, so each year is "
            "read as the one in which its season began."
        )
        later = {item: replace(item, table=a_year_later(item.table)) for item in of_players}
        return [later.get(item, item) for item in found], chosen or year + 1
    elif likely and likely != year:
        clue = "ages" if players["age"].notna().any() else "teams"
        warnings.append(f"The players' {clue} point to {season_name(likely)}. Check the season.")
    return found, year


def _seasons_stated(found: list[Found]) -> set[int]:
    return {int(year) for item in found for year in seasons_in(item.table).dropna().unique()}


def _keys(rows: pd.DataFrame) -> pd.Series:
    return rows["player"].map({name: name_key(name) for name in rows["player"].unique()})


def _by_rosters(players: pd.DataFrame, known: pd.DataFrame) -> int | None:
    """The known season in which nearly all of these players were on these teams."""

    def pairs(rows: pd.DataFrame) -> pd.Series:
        teams = {team: franchise(team) for team in rows["team"].dropna().unique()}
        return _keys(rows) + "|" + rows["team"].map(teams)

    players = players[players["team"] != ""]
    if len(players) < ENOUGH_PLAYERS:
        return None
    votes = known.loc[pairs(known).isin(pairs(players)), "season"].value_counts()
    return int(votes.idxmax()) if votes.max() >= SAME_ROSTERS * len(players) else None


def _by_ages(players: pd.DataFrame, known: pd.DataFrame) -> int | None:
    """The season in which most of these players were the age that the table gives."""
    born = known["born"].groupby(_keys(known)).last()
    votes = (_keys(players).map(born) + players["age"]).value_counts()
    return int(votes.idxmax()) if votes.max() > SAME_AGES * len(players) else None
