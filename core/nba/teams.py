"""NBA teams by season: codes, names and conferences."""

import re
from functools import cache

import pandas as pd

from .. import DATA_FOLDER

LONGEST_NAME = 80
# Seeds, stars and clinch marks, as in "Boston Celtics* (1)", "x - Boston" and "3 Celtics - e".
STANDINGS_MARKS = re.compile(r"[*\u2020]|\(\w{1,2}\)|^\d{1,2}\b|^[a-z]{1,2} ?-+|- ?[a-z]{1,2}$")
NOT_IN_A_NAME = re.compile(r"[^A-Z0-9]")


@cache
def _history() -> pd.DataFrame:
    teams = pd.read_csv(DATA_FOLDER / "nba_teams.csv").fillna({"last": 9999, "aliases": ""})
    return teams.assign(name=teams["city"] + " " + teams["nickname"])


def _key(text: str) -> str:
    return NOT_IN_A_NAME.sub("", text.upper())


@cache
def _franchises() -> dict[str, str]:
    return {
        _key(spelling): team.franchise
        for team in _history().itertuples()
        for spelling in (team.code, team.name, team.nickname, *team.aliases.split("|"))
        if spelling
    }


@cache
def _cities() -> set[str]:
    return set(map(_key, _history()["city"]))


@cache
def _full_names() -> list[str]:
    return [*map(_key, _history()["name"].unique()), "LACLIPPERS", "LALAKERS"]


@cache
def all_codes() -> list[str]:
    """Every code that a publisher uses for a team, longest first."""
    history = _history()
    spellings = {*history["code"], *history["aliases"].str.split("|").explode()}
    return sorted(filter(str.isupper, spellings), key=lambda code: (-len(code), code))


@cache
def teams_of(season: int) -> pd.DataFrame:
    """The league that season, indexed by code."""
    history = _history()
    return history[(history["first"] <= season) & (season <= history["last"])].set_index("code")


@cache
def _spellings(season: int) -> dict[str, str]:
    teams = teams_of(season)
    codes = dict(zip(teams["franchise"], teams.index, strict=True))
    spellings = {text: codes[owner] for text, owner in _franchises().items() if owner in codes}
    # A city stands for its team only in a season when it has exactly one.
    cities = teams["city"].drop_duplicates(keep=False)
    spellings |= dict(zip(cities.map(_key), cities.index, strict=True))
    # Two franchises have been the Hornets; that season's holder of a nickname wins.
    return spellings | dict(zip(teams["nickname"].map(_key), teams.index, strict=True))


def _spelling(text: str) -> str:
    """The key of the team's name or code, without what standings put around it."""
    text = text.strip()[:LONGEST_NAME]
    for key in (_key(text), _key(STANDINGS_MARKS.sub("", text))):
        if key in _franchises() or key in _cities():
            return key
    # Only a full name is looked for inside other text: the Long Island Nets are not the Nets.
    return max((name for name in _full_names() if name in key), key=len, default="")


def franchise(text: str) -> str | None:
    """Today's code for any code or name that a team has had."""
    return _franchises().get(_spelling(text))


def team_code(text: str, season: int) -> str | None:
    """That season's code for any code or name that the franchise has had."""
    return _spellings(season).get(_spelling(text))


def conferences(rows: pd.DataFrame) -> pd.Series:
    """East or West for each row's season and team; blank where the team is unknown."""
    known = {
        (season, code): conference
        for season in rows["season"].unique()
        for code, conference in teams_of(int(season))["conference"].items()
    }
    keys = zip(rows["season"], rows["team"], strict=True)
    return pd.Series([known.get(key, "") for key in keys], rows.index, dtype="str")
