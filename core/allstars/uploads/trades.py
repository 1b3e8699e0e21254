"""Reduce a table's rows to one a player: a traded player has one a team, and often a total."""

from collections import Counter

import pandas as pd

from ...errors import LabError, quote
from ...nba.names import name_key
from ..building.statistics import COMBINED_TEAM, COUNTING, completed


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
