"""Forced picks. Each belongs to one field, and never moves to another."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from ...madness.bracket.odds import STAGES, Draw
from ...madness.settings import MadnessView
from ..binding import bound
from ..saved_text import typed
from ..state import Form, pairs, pairs_text

# The settings of MadnessView that mean nothing once the field changes.
ABOUT_ONE_FIELD = ("forced", "team", "stage")
STAGE_CHOICES = {str(wins): stage for wins, stage in enumerate(STAGES, start=1)}
FINAL_FOUR = "4"
KEPT_AS, TAG = "choices for the field", "upload"
# Two fields are the same one if they share this much of their teams.
SAME_FIELD = 0.8


def _renamed(before: list[str], now: list[str]) -> dict[str, str]:
    """Each earlier name as it is spelt now, unless it has gone."""
    new = [name for name in now if name not in before]
    found = {
        name: [name] if name in now else get_close_matches(name, new, 1, 0.5) for name in before
    }
    return {name: matches[0] for name, matches in found.items() if matches}


class UploadChoices:
    """Stands in for a Form, for a visitor's own field. His browser keeps it, and not the link."""

    def __init__(self, field: pd.DataFrame) -> None:
        self._teams = field.loc[field["in_main_draw"], "team"].tolist()
        self._regions, self._values = sorted(field["region"].unique()), dict[str, str]()
        if kept := typed().get(KEPT_AS):
            self._carry_over(**json.loads(kept))

    def _carry_over(self, teams: list[str], regions: list[str], values: dict[str, str]) -> None:
        """Choices follow their teams through corrections, but never to another field."""
        if len(set(teams) & set(self._teams)) < SAME_FIELD * len(teams):
            return
        same_team, same_region = _renamed(teams, self._teams), _renamed(regions, self._regions)
        rows = {
            str(teams.index(old)): str(self._teams.index(new)) for old, new in same_team.items()
        }
        forced = {rows[r]: n for r, n in pairs(values.get("forced", "")).items() if r in rows}
        self._values = values | {"forced": pairs_text({"field": TAG} | forced) if forced else ""}
        pair = {same_region.get(name) for name in (regions[0], values.get("semifinal", regions[1]))}
        first, *others = self._regions
        # The two other regions meet each other too.
        rivals = [region for region in others if (region in pair) == (first in pair)]
        self._values["semifinal"] = (rivals or others)[0]

    @property
    def value(self) -> MadnessView:
        return MadnessView.among(self._values)

    def set(self, **values: str) -> None:
        self._values.update(values)
        kept = {"teams": self._teams, "regions": self._regions, "values": self._values}
        typed()[KEPT_AS] = json.dumps(kept)

    def reset(self, name: str) -> None:
        self.set(**{name: ""})

    def choose(self, name: str, choices: Mapping[str, str], fallback: str, label: str = "") -> Any:
        return bound(
            st.selectbox,
            label or MadnessView.specs()[name].label,
            f"own-field:{name}",
            self._values[name] if self._values.get(name) in choices else fallback,
            lambda chosen: self.set(**{name: chosen}),
            options=list(choices),
            format_func=choices.get,
        )


Choices = Form[MadnessView] | UploadChoices


def forced_picks(choices: Choices, draw: Draw, tag: str) -> dict[int, int]:
    """They are stored as "field:2019,12:4": the field's tag, then each team's row and wins."""
    stored, forced = pairs(choices.value.forced), dict[int, int]()
    if stored.pop("field", None) != tag:
        return forced
    for row, wins in stored.items():
        if row in map(str, range(len(draw.places))) and wins in STAGE_CHOICES:
            forced = draw.force(forced, int(row), int(wins))
    return forced


def force_controls(choices: Choices, draw: Draw, teams: pd.DataFrame, tag: str) -> None:
    # A team is named with its field's tag, so no other field can mistake it for one of its own.
    rows = {f"{tag}-{row}": int(row) for row in np.argsort(teams["seed"].to_numpy(), kind="stable")}
    names = [f"{team.seed} {team.team}" for team in teams.itertuples()]
    team = choices.choose("team", {key: names[row] for key, row in rows.items()}, next(iter(rows)))
    stage = choices.choose("stage", STAGE_CHOICES, FINAL_FOUR)

    def add() -> None:
        # Read afresh: a box may have changed in the same instant as the button was pressed.
        row = rows.get(choices.value.team, rows[team])
        wins = choices.value.stage if choices.value.stage in STAGE_CHOICES else stage
        forced = draw.force(forced_picks(choices, draw, tag), row, int(wins))
        choices.set(forced=pairs_text({"field": tag} | {str(r): n for r, n in forced.items()}))

    st.button("Force", on_click=add, type="primary")
    st.button("Clear", on_click=choices.reset, args=("forced",), disabled=not choices.value.forced)
