"""Forced picks. Each is kept by its team's name, for one year's field or for the visitor's own."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd
import streamlit as st

from ...madness.bracket.odds import STAGES, Draw
from ...madness.settings import MadnessView
from ..binding import bound, button
from ..saved_text import typed
from ..state import Form, pairs

STAGE_CHOICES = {str(wins): stage for wins, stage in enumerate(STAGES, start=1)}
FINAL_FOUR = "4"
KEPT_AS = "choices for your field"


class UploadChoices:
    """Stands in for a Form, for a visitor's own field. His browser keeps it, and not the link."""

    @property
    def _values(self) -> dict[str, Any]:
        return dict(json.loads(typed().get(KEPT_AS) or "{}"))

    @property
    def value(self) -> MadnessView:
        return MadnessView.among(self._values)

    def set(self, **values: Any) -> None:
        typed()[KEPT_AS] = json.dumps(self._values | values)

    def reset(self, name: str) -> None:
        self.set(**{name: None})

    def choose(self, name: str, choices: Mapping[str, str], fallback: str) -> Any:
        return bound(
            st.selectbox,
            MadnessView.specs()[name].label,
            f"own-field:{name}",
            self._values[name] if self._values.get(name) in choices else fallback,
            lambda chosen: self.set(**{name: chosen}),
            options=list(choices),
            format_func=choices.get,
        )

    def choose_rival(self, first: str, rivals: list[str], label: str) -> str:
        """The region that `first` meets in the Final Four. It is kept as a pair of names."""
        pair = self._values.get("semifinal", [])
        # The two other regions meet each other too.
        fitting = [rival for rival in rivals if (rival in pair) == (first in pair)]

        def keep(rival: str) -> None:
            self.set(semifinal=[first, rival])

        shown = (fitting or rivals)[0]
        return str(bound(st.selectbox, label, "own-field:semifinal", shown, keep, options=rivals))


Choices = Form[MadnessView] | UploadChoices


def _rows(teams: pd.DataFrame) -> dict[str, int]:
    """Each team's row, by a name that has no comma or colon, from the best seed down."""
    order = np.argsort(teams["seed"].to_numpy(), kind="stable")
    return {quote(teams["team"].iloc[row], safe=" "): int(row) for row in order}


def forced_picks(choices: Choices, draw: Draw, teams: pd.DataFrame, tag: str) -> dict[int, int]:
    """Each forced team's row and wins. Where two picks clash, the later one counts."""
    rows, picks = _rows(teams), pairs(choices.value.forced)
    if picks.get("field") == tag:
        # A link may also name its field, and then each team by its row.
        rows |= {str(row): row for row in range(len(teams))}
    forced: dict[int, int] = {}
    for team, wins in picks.items():
        if team in rows and wins in STAGE_CHOICES:
            forced = draw.force(forced, rows[team], int(wins))
    return forced


def force_controls(choices: Choices, teams: pd.DataFrame) -> None:
    labels = [f"{team.seed} {team.team}" for team in teams.itertuples()]
    names = {name: labels[row] for name, row in _rows(teams).items()}
    shown_team = choices.choose("team", names, next(iter(names)))
    shown_stage = choices.choose("stage", STAGE_CHOICES, FINAL_FOUR)

    def add() -> None:
        # Read afresh: a box may have changed in the same instant as the button was pressed.
        now = choices.value
        team = now.team if now.team in names else shown_team
        wins = now.stage if now.stage in STAGE_CHOICES else shown_stage
        others = [pick for pick in now.forced if not pick.startswith(f"{team}:")]
        choices.set(forced=[*others, f"{team}:{wins}"])

    with st.container(horizontal=True):
        button("Force", on_click=add, type="primary")
        button("Clear", on_click=choices.reset, args=("forced",), disabled=not choices.value.forced)
