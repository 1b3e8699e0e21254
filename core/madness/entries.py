"""What is written on a bracket's lines, whichever way it is laid out."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .bracket import STAGES

# Where a team stands after no wins, one win, and so on.
HEADINGS = ("First round", *STAGES)
# They tell right picks from wrong ones without colour.
MARKS = {"open": "", "right": "✓", "wrong": "✗"}
NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")

Outcome = Literal["open", "right", "wrong"]


@dataclass(frozen=True)
class Entry:
    seed: int
    name: str
    outcome: Outcome


def entries(teams: pd.DataFrame, picks: np.ndarray) -> dict[tuple[int, int], Entry]:
    """By (wins, slot). Where `teams` has the real `wins`, each pick is right or wrong."""
    lines = {}
    for team, picked in zip(teams.itertuples(), picks, strict=True):
        for wins in range(picked + 1):
            outcome: Outcome = "open"
            if wins > 0 and "wins" in teams:
                outcome = "right" if team.wins >= wins else "wrong"
            lines[wins, team.place >> wins] = Entry(team.seed, NOT_XML.sub("", team.team), outcome)
    return lines


def region_names(teams: pd.DataFrame) -> list[str]:
    """In the order of the draw."""
    regions = teams.groupby(teams["place"] // 16)["region"].first()
    return [f"{NOT_XML.sub('', region)} region" for region in regions]
