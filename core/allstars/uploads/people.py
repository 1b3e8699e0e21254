"""Who each row of a table is: name, id, team, position and age."""

import re
from functools import cache

import numpy as np
import pandas as pd

from ...nba.teams import all_codes, team_code
from ...tables.table import BLANKS, Table
from ..building.statistics import COMBINED_TEAM
from .refusals import refuse_other_leagues

# G and F are made more exact later, from the player's earlier seasons.
POSITIONS = {name: name for name in ("PG", "SG", "SF", "PF", "C", "G", "F")} | {
    **{"GUARD": "G", "FORWARD": "F", "CENTER": "C", "CENTRE": "C"},
    **{"POINT": "PG", "SHOOTING": "SG", "SMALL": "SF", "POWER": "PF"},
}
NAME_AND_POSITION = r"^(.+?),? (PG|SG|SF|PF|C|G|F)$"
NO_TEAM = {*map(str.upper, BLANKS), "FA", "FREE AGENT"}


@cache
def _name_and_team() -> str:
    """ESPN's "Luka DoncicDAL", "Gary Payton IIGS" and "Pascal SiakamTOR/IND"."""
    code = "(?:" + "|".join(all_codes()) + ")"
    return rf"^(.*?(?:[^A-Z/ ,]| II| III| IV| V)),? ?({code}(?:/{code})*)$"


def read_people(table: Table, season: int) -> pd.DataFrame:
    # Basketball-Reference marks the Hall of Fame with a star, and wrote Name\id in older exports.
    parts = table.text("player").str.partition("\\")
    names, ids = parts[0].str.rstrip("* "), parts[2].str.rstrip("*")
    ids = ids.where(ids != "", table.text("player_id")).str.lower().str.removesuffix(".0")
    teams, positions = table.text("team"), table.text("position")
    if "team" not in table:
        names, teams = _split_off(names, _name_and_team())
    if "position" not in table:
        names, positions = _split_off(names, NAME_AND_POSITION)

    codes = teams.map({text: _team(text, season) for text in teams.unique()}).astype("str")
    is_combined = codes.str.fullmatch(COMBINED_TEAM)
    refuse_other_leagues(codes[~is_combined])
    age = np.floor(table.numbers("age"))
    table.refuse((age < 15) | (age > 55), "age", "is no possible age")
    first_word = positions.str.upper().str.extract(r"^([A-Z]+)")[0]
    return pd.DataFrame(
        {
            "rank": pd.to_numeric(table.cells.get("rank", np.nan), errors="coerce"),
            "player": names,
            "player_id": ids.mask(ids.isin({*BLANKS, "-9999"}), ""),
            "team": codes,
            "position": first_word.map(POSITIONS).fillna("").astype("str"),
            "age": age,
        }
    )


def _split_off(names: pd.Series, pattern: str) -> tuple[pd.Series, pd.Series]:
    """The names, and whatever most of them have stuck to their ends."""
    distinct = pd.Series(names.unique(), names.unique())
    parts = distinct.str.extract(pattern).reindex(names).set_axis(names.index)
    if parts[0].notna().mean() < 0.6:
        return names, pd.Series("", names.index, dtype="str")
    return parts[0].fillna(names), parts[1].fillna("")


def _team(text: str, season: int) -> str:
    """That season's code, or the text itself. Of "TOR/IND", the last."""
    if text.upper() in NO_TEAM:
        return ""
    last = re.split("[/,]", text)[-1]
    return team_code(text, season) or team_code(last, season) or text.upper()
