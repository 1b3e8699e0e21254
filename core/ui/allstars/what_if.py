"""The Player page's sliders: edit his line, and score it again."""

from functools import partial

import pandas as pd
import streamlit as st

from ...allstars.analysis import whatif
from ...allstars.analysis.chances import shortfalls
from ...allstars.features import FEATURE_NAMES, readable
from ...allstars.views import PlayerView
from ..display import card, show_table
from ..state import Form, bound, pairs, pairs_text
from .player import Subject, chance_text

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


def _line_name(subject: Subject) -> str:
    return f"{subject.line['player_id']}:{subject.line['season']}:{subject.dataset.name}"


def tie_edits(subject: Subject) -> None:
    """Edits belong to one player, season and data set, wherever any of those is changed."""
    view = Form(PlayerView)
    if view.value.edits_for not in ("", _line_name(subject)):
        view.correct(edits=None, edits_for=None)
    elif view.value.edits and not view.value.edits_for:
        view.correct(edits_for=_line_name(subject))


def what_if(subject: Subject) -> None:
    model, line = subject.model, subject.line
    statistics = whatif.editable(line, model.settings.features)
    if not statistics:
        st.info(
            "The model uses none of the statistics that can be edited. Add some in the explorer."
        )
        return
    left, right = st.columns([3, 2], gap="large")
    with left:
        edits = _sliders(subject, statistics)
    edited = whatif.edit_season(model.rows, line.name, edits)
    with right:
        now = model.chances(edited)[line.name]
        card(
            "Probability",
            chance_text(now),
            f"with his real line, {chance_text(subject.probability)}",
        )
        if edits and shortfalls(edited.loc[line.name], model.settings):
            st.info("The filters would remove this line, so the model has seen none like it.")
        st.caption(
            "Nothing is retrained, and the rest of the league stays as it was. Shots scale with "
            "points, at the same accuracy; advanced statistics rise as they do across that "
            "season's players; his ranks are worked out again."
        )
        if model.scorer.name != "best":
            st.caption(
                "The paper's models are free to learn that more of a good thing hurts. "
                "Under the Best preset it never does."
            )
        _changes(subject, edited)


def _sliders(subject: Subject, statistics: list[str]) -> dict[str, float]:
    view, line = Form(PlayerView), subject.line
    edits: dict[str, float] = {}
    linked = pd.to_numeric(pd.Series(pairs(view.value.edits)), errors="coerce").dropna()

    def on_change(name: str, value: float) -> None:
        view.set(edits=pairs_text(edits | {name: value}), edits_for=_line_name(subject))

    for name in statistics:
        low, high, step = SLIDERS[name]
        if name == "games":
            high = float(round(line["team_games"]))
        real = round(float(line[name]), 2)
        high = max(high, real, low + step)
        value = min(max(float(linked.get(name, real)), low), high)
        limits = {"min_value": low, "max_value": high, "step": step, "format": "%g"}
        label, key = FEATURE_NAMES[name], f"what-if:{name}"
        bound(st.slider, label, key, value, partial(on_change, name), **limits)
        if value != real:
            edits[name] = value
    st.button(
        "Back to his real line",
        on_click=view.reset,
        args=("edits", "edits_for"),
        disabled=not edits,
    )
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
