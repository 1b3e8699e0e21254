"""Forced picks. Each belongs to one field, and never moves to another."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from ...disk import digest
from ...madness.bracket.odds import STAGES, Draw
from ...madness.settings import MadnessView
from ..state import Form, bound, pairs, pairs_text

# The settings of MadnessView that mean nothing once the field changes.
ABOUT_ONE_FIELD = ("forced", "team", "stage")
STAGE_CHOICES = {str(wins): stage for wins, stage in enumerate(STAGES, start=1)}
FINAL_FOUR = "4"


class UploadChoices:
    """Stands in for a Form, but keeps out of the link, and starts afresh when the files change."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._version = digest(*files.values())
        if st.session_state.get("own-field-version") != self._version:
            st.session_state["own-field-version"] = self._version
            st.session_state["own-field"] = {}
        self._values: dict[str, str] = st.session_state["own-field"]

    @property
    def value(self) -> MadnessView:
        return MadnessView.among(self._values)

    def set(self, **values: str) -> None:
        self._values.update(values)

    def reset(self, name: str) -> None:
        self._values.pop(name, None)

    def choose(self, name: str, choices: Mapping[str, str], fallback: str, label: str = "") -> Any:
        return bound(
            st.selectbox,
            label or MadnessView.specs()[name].label,
            f"own-field:{name}:{self._version}",
            self._values.get(name, fallback),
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
