"""Turn probabilities into two teams under the selection rules of their era."""

from functools import cache

import pandas as pd

from .. import DATA_FOLDER
from ..formats import listed
from .building.ranks import ROLES

FIRST_OUT = 3
WHOLE_LEAGUE = "League"
# A role's own places first, so that the open ones are left for others.
PLACES_FOR_ROLE = {
    "G": ("guards", "any_position"),
    "F": ("forwards", "frontcourt", "any_position"),
    "C": ("centres", "frontcourt", "any_position"),
    "": ("any_position", "frontcourt", "forwards", "guards", "centres"),
}


@cache
def _rules() -> pd.DataFrame:
    return pd.read_csv(DATA_FOLDER / "roster_rules.csv", index_col="first_season")


@cache
def places(season: int) -> dict[str, int]:
    """One conference's places by position."""
    return {kind: int(count) for kind, count in _rules().loc[:season].iloc[-1].items() if count}


def describe_rules(season: int) -> str:
    if list(kinds := places(season)) == ["any_position"]:
        return f"Each conference has {kinds['any_position']} places, for any position."
    names = {"frontcourt": "forwards or centres", "any_position": "of any position"}
    parts = [f"{count} {names.get(kind, kind)}" for kind, count in kinds.items()]
    return f"Each conference has places for {listed(parts)}."


def pick_roster(rows: pd.DataFrame, probability: pd.Series, season: int) -> pd.DataFrame:
    """The chosen and the first few out, likeliest first, with `pool` and `selected` columns.

    A table with no teams has no conferences, so the league is one pool with twice the places.
    """
    rows = rows.assign(probability=probability).sort_values(
        ["probability", "player"], ascending=[False, True]
    )
    has_conferences = (rows["conference"] != "").mean() >= 0.5
    rows["pool"] = rows["conference"] if has_conferences else WHOLE_LEAGUE
    multiple = 1 if has_conferences else 2
    picked = []
    for _, pool in rows[rows["pool"] != ""].groupby("pool"):
        free = {kind: count * multiple for kind, count in places(season).items()}
        selected = pd.Series(False, pool.index)
        for index, position in pool["position"].items():
            if not any(free.values()):
                break
            for kind in PLACES_FOR_ROLE[ROLES.get(position, "")]:
                if free.get(kind):
                    free[kind] -= 1
                    selected[index] = True
                    break
        picked.append(pool[selected].assign(selected=True))
        picked.append(pool[~selected].head(FIRST_OUT * multiple).assign(selected=False))
    return pd.concat(picked)
