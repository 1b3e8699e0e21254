"""The Player page's sliders: edit his line, and score it again."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from ...allstars.analysis import whatif
from ...allstars.features import FEATURE_NAMES, readable
from ...allstars.settings import PlayerView
from ...allstars.splitting import shortfalls
from ...formats import chance_text
from ..binding import bound, button
from ..display import card, show_table
from ..state import Form, pairs, pairs_text
from .player import Subject

# Statistic: (the slider's bottom, its top, its step).
SLIDERS = {
    "points": (0.0, 45.0, 0.1),
    "rebounds": (0.0, 20.0, 0.1),
    "assists": (0.0, 15.0, 0.1),
    "steals": (0.0, 4.0, 0.1),
    "blocks": (0.0, 6.0, 0.1),
    "games": (1.0, 82.0, 1.0),
    "team_win_pct": (0.0, 1.0, 0.01),
    "win_pct_playing": (0.0, 1.0, 0.01),
}


def what_if(subject: Subject) -> None:
    model, line = subject.model, subject.line
    statistics = whatif.editable(line, model.settings.features)
    if not statistics:
        st.info(
            "The model uses none of the statistics that can be edited. Add some in the explorer."
        )
        return
    view, answer = Form(PlayerView), st.container(key="answer")

    def keep(edits: dict[str, float]) -> None:
        view.set(edits=pairs_text(edits))

    edits = edit_sliders(line, statistics, view.value.edits, keep)
    edited = whatif.edit_season(model.rows, line.name, edits)
    with answer:
        really = f"with his real figures, {chance_text(subject.probability)}"
        card("Probability", chance_text(model.chances(edited)[line.name]), really)
    undo = partial(view.reset, "edits")
    button("Back to his real figures", on_click=undo, disabled=not edits)
    if edits and shortfalls(edited.loc[line.name], model.settings):
        st.info(
            "The filters would remove a player with these figures, so the model has seen nobody "
            "like him."
        )
    note = (
        "Nothing is trained again, and the rest of the league stays as it was. More points mean "
        "more shots, and the same share of them go in. His advanced statistics change as they do "
        "across that season's players, and his ranks are worked out again."
    )
    if model.scorer.name != "best":
        note += (
            " With these models, more points can sometimes lower a chance, because nothing in "
            "their training forbids it. The Strongest preset forbids it."
        )
    st.caption(note)
    _changes(subject, edited)


def edit_sliders(
    line: pd.Series, statistics: list[str], linked: str, keep: Callable[[dict[str, float]], None]
) -> dict[str, float]:
    """The statistics that now differ from his real line. `linked` is the link's text for them."""
    wanted = pd.to_numeric(pd.Series(pairs(linked)), errors="coerce").dropna()
    edits: dict[str, float] = {}

    def on_change(name: str, value: float) -> None:
        keep(edits | {name: value})

    with st.container(horizontal=True, gap="medium"):
        for name in statistics:
            (low, high, step), real = SLIDERS[name], round(float(line[name]), 2)
            high = max(
                float(round(line["team_games"])) if name == "games" else high, real, low + step
            )
            value = min(max(float(wanted.get(name, real)), low), high)
            limits = {"min_value": low, "max_value": high, "step": step, "format": "%g"}
            label, key = FEATURE_NAMES[name], f"what-if:{name}"
            bound(st.slider, label, key, value, partial(on_change, name), width=280, **limits)
            if value != real:
                edits[name] = value
    return edits


def _changes(subject: Subject, edited: pd.DataFrame) -> None:
    index, features = [subject.line.name], list(subject.model.settings.features)
    really, now = (
        readable(rows.loc[index, features]).select_dtypes("number").iloc[0]
        for rows in (subject.model.rows, edited)
    )
    table = pd.DataFrame({"Feature": really.index.map(FEATURE_NAMES), "Really": really, "Now": now})
    table = table[(really - now).abs() > 1e-6]
    if len(table):
        show_table(table.round(3), "Features that changed")
