"""Reduce a table's rows to one a player: a traded player has one a team, and often a total."""

from collections import Counter

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...nba.names import name_key
from ..building.statistics import COUNTING, CUMULATIVE

COMBINED_TEAM = r"TOT|\dTM"


def one_row_a_player(rows: pd.DataFrame, skipped: Counter[str]) -> pd.DataFrame:
    """Adds `stints`, such as "LAC:33 DET:25". The team is the first one played for."""
    copies = rows.drop(columns="rank").duplicated()
    skipped["exact copies of another row"] += int(copies.sum())
    rows = rows[~copies]
    is_combined = rows["team"].str.fullmatch(COMBINED_TEAM)
    team = rows["team"].mask(is_combined, "")
    stints = (team + ":" + rows["games"].astype(int).astype("str")).where(team != "", "")
    teams, spells = team.to_dict(), stints.to_dict()
    games, combined = rows["games"].to_dict(), is_combined.to_dict()
    person, is_certain = _identity(rows)
    has_age = rows["age"].notna()

    repeated = person.duplicated(keep=False)
    dropped, summed = [], {}
    for labels in person[repeated].groupby(person[repeated]).groups.values():
        most = max(labels, key=lambda label: (combined[label], games[label]))
        parts = [label for label in labels if label != most]
        sums_the_rest = len(parts) > 1 and games[most] == sum(games[label] for label in parts)
        if combined[most] or (sums_the_rest and not teams[most]):
            played = parts
        elif is_certain[most] or (has_age[most] and teams[most]):
            played = list(labels)
            if len({teams[label] for label in played}) < len(played) and teams[most]:
                raise LabError(
                    f"Rows {played[0]} and {played[1]} are both {quote(rows.at[most, 'player'])} "
                    "on one team. Keep one season, and leave out the playoffs."
                )
            summed[most] = played
        else:
            continue  # Namesakes, as far as the table says.
        teams[most] = teams[played[0]]
        spells[most] = " ".join(filter(None, (spells[label] for label in played)))
        dropped += parts

    players = rows.assign(team=pd.Series(teams), stints=pd.Series(spells))
    if summed:
        totals = _add_up(rows, summed)
        players.loc[totals.index, totals.columns] = totals
    skipped["team rows of traded players, counted in their totals"] += len(dropped)
    return players.drop(index=dropped).drop(columns="rank")


def _identity(rows: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """A key for each person, and whether rows that share it are surely one person."""
    by_name = rows["player"].map(name_key) + "|" + rows["age"].astype("str").fillna("")
    # Some exports give a traded player's rows one rank; others number every row.
    ranks_name_people = bool(rows["rank"].dropna().duplicated().any())
    if ranks_name_people:
        by_name += "|" + rows["rank"].astype("str").fillna("")
    has_id = rows["player_id"] != ""
    return rows["player_id"].where(has_id, by_name), has_id | ranks_name_people


def _add_up(rows: pd.DataFrame, parts_by_row: dict[int, list[int]]) -> pd.DataFrame:
    """Totals for players whose combined row is missing. Rates are weighted by games."""
    parts = rows.loc[np.concatenate(list(parts_by_row.values()))].select_dtypes("number")
    owner = np.repeat(list(parts_by_row), [len(labels) for labels in parts_by_row.values()])
    weights = parts.notna().mul(parts["games"], axis=0).groupby(owner).sum()
    totals = parts.mul(parts["games"], axis=0).groupby(owner).sum() / weights
    additive = parts.columns.intersection(["games", "starts", *CUMULATIVE])
    totals[additive] = parts[additive].groupby(owner).sum(min_count=1)
    return totals.round(dict.fromkeys(COUNTING, 1))
