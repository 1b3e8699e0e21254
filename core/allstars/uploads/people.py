"""Who is who in a user's table, with one row for a player who was traded."""

import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...nba.names import name_key
from ...nba.teams import all_codes, team_code
from ...tables.table import BLANKS, Table
from ..building.statistics import COMBINED_TEAM, COUNTING, completed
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


def one_row_a_player(rows: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """His team is the last one that he played for, as in the race."""
    copies = rows.drop(columns="rank").duplicated()
    skipped["exact copies of another row"] += int(copies.sum())
    rows = rows[~copies]
    person, is_certain = _identity(rows)
    is_repeated = person.duplicated(keep=False)
    merged = [
        _as_one(his, bool(is_certain[his.index[0]]))
        for _, his in rows[is_repeated].groupby(person[is_repeated])
    ]
    players = pd.concat([rows[~is_repeated], *merged]).sort_index()
    skipped["team rows of traded players, counted in their totals"] += len(rows) - len(players)
    team = players["team"].mask(players["team"].str.fullmatch(COMBINED_TEAM), "")
    return players.assign(team=team).drop(columns="rank")


def _identity(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """A key for each person, and whether rows that share it are surely one person."""
    by_name = rows["player"].map(name_key) + "|" + rows["age"].astype("str").fillna("")
    # Some exports give a traded player's rows one rank; others number every row.
    ranks_name_people = bool(rows["rank"].dropna().duplicated().any())
    if ranks_name_people:
        by_name += "|" + rows["rank"].astype("str").fillna("")
    has_id = rows["player_id"] != ""
    return rows["player_id"].where(has_id, by_name), has_id | ranks_name_people


def _as_one(his: pd.DataFrame, is_one_person: bool) -> pd.DataFrame:
    is_combined, most = his["team"].str.fullmatch(COMBINED_TEAM), his["games"].idxmax()
    has_teams, others = (his["team"] != "").all(), his.drop(index=most)
    # With no column of teams, the combined row is the one that adds up the others.
    adds_up = len(others) > 1 and others["games"].sum() == his.at[most, "games"]
    if is_combined.any() or (adds_up and not has_teams):
        return his.loc[[most]].assign(team=others["team"].iloc[-1])
    if not (is_one_person or (has_teams and his["age"].notna().all())):
        return his  # Namesakes, as far as the table says.
    if has_teams and his["team"].duplicated().any():
        raise LabError(
            f"Rows {his.index[0]} and {his.index[1]} are both {quote(his.at[most, 'player'])} "
            "on one team. Keep one season, and leave out the playoffs."
        )
    averages = (
        his.filter(COUNTING).dropna(axis=1, how="all").mul(his["games"], axis=0).sum(min_count=1)
        / his["games"].sum()
    )
    return his.tail(1).assign(**completed(averages.to_frame().T).iloc[0], games=his["games"].sum())
