"""NBA teams by season: codes, names and conferences."""

import re
from functools import cache

import pandas as pd

from .. import DATA_FOLDER

STANDINGS_MARKS = re.compile(r"\*|\(\d+\)")


@cache
def _history() -> pd.DataFrame:
    teams = pd.read_csv(DATA_FOLDER / "nba_teams.csv").fillna({"last": 9999, "aliases": ""})
    return teams.assign(name=teams["city"] + " " + teams["nickname"])


@cache
def _franchises() -> dict[str, str]:
    return {
        spelling.upper(): team.franchise
        for team in _history().itertuples()
        for spelling in (team.code, team.name, team.nickname, *team.aliases.split("|"))
        if spelling
    }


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
    # Two franchises have been the Hornets; that season's holder of a nickname wins.
    return spellings | dict(zip(teams["nickname"].str.upper(), teams.index, strict=True))


def team_code(text: str, season: int) -> str | None:
    """That season's code for any code or name that the franchise has had."""
    return _spellings(season).get(STANDINGS_MARKS.sub("", text).strip().upper())
