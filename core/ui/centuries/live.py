"""The chance of a hundred ball by ball, and for a situation that the user types."""

import pandas as pd
import streamlit as st

from ...centuries.replay.chances import (
    LiveModel,
    calculate,
    chance_text,
    live_model,
    replay,
)
from ...centuries.replay.situation import RANGES
from ...centuries.settings import CenturiesView, Situation
from ...charts.general import line_chart
from ...sources.cache import Dataset
from ..binding import bound
from ..charts import draw
from ..display import card, card_row, headline, link_table, plain_errors
from ..state import Form
from ..training import compute


def _describe(model: LiveModel) -> str:
    cut = model.first_test_date
    return (
        "This comes from a separate model, trained at every score on matches before "
        f"{cut:%Y-%m-%d}."
    )


def replay_panel(dataset: Dataset) -> None:
    view, model = Form(CenturiesView), compute(live_model, dataset)
    answer = st.container()
    knocks = model.knocks
    names = dict(zip(knocks["knock"].astype("str"), knocks["label"], strict=True))
    latest_hundred = str(knocks["knock"][knocks["century"].idxmax()])
    view.belong(["knock"], dataset.name)
    knock = view.choose("knock", names, latest_hundred)
    view.belong(["ball"], f"{dataset.name}-{knock}")
    balls = compute(replay, dataset, model, int(knock))
    # The default, 0, means the knock's end.
    shown = min(view.value.ball or len(balls), len(balls))
    limits = {"min_value": 1, "max_value": max(len(balls), 2)}
    bound(
        st.slider, "Balls faced", "replay-ball", shown, lambda ball: view.set(ball=ball), **limits
    )
    if view.value.ball > len(balls):
        view.override(f"He faced only {len(balls)} balls.", ball=None)
    now = balls.iloc[shown - 1]
    score = f"{now['runs']} off {now['balls_faced']}"
    with answer:
        if now["runs"] >= 100:
            headline(f"On {score}, he has his hundred")
        else:
            headline(f"On {score}, his chance of a hundred is {chance_text(now['chance']).lower()}")
    with card_row():
        card("Batter", score, now["ending"] or None)
        card("Team", f"{now['team_runs']} for {now['wickets']}")
        card("Balls remaining", str(now["balls_left"]))
        card("Target", "None: batting first" if pd.isna(now["target"]) else f"{now['target']:.0f}")
    if now["ending"]:
        st.text(f"The knock ended on {score}, {now['ending']}.")
    so_far = balls.head(shown)
    rows = pd.DataFrame(
        {"Model": "Live model", "Balls faced": so_far["balls_faced"], "Chance": so_far["chance"]}
    )
    draw(line_chart(rows, "From one model trained across all scores, on earlier matches only"))
    st.caption(
        f"{_describe(model)} If rain changed an innings at an unknown moment, it is left out."
    )


def _number_box(form: Form[Situation], name: str) -> None:
    """It has no limits. A box that refuses a number would leave the last answer beside it."""
    spec = Situation.specs()[name]

    def on_change(typed: int | None) -> None:
        if typed is None:
            form.reset(name)
        else:
            form.set(**{name: min(max(typed, spec.low), spec.high)})

    key, step = f"control:{Situation.prefix}{name}", 2 if name == "boundary_runs" else 1
    bound(
        st.number_input,
        spec.label,
        key,
        getattr(form.value, name),
        on_change,
        step=step,
        help=spec.help,
    )


def calculator(dataset: Dataset) -> None:
    form, model = Form(Situation), compute(live_model, dataset)
    # One slot holds the answer or the refusal, so they are never seen together.
    with st.container(key="answer"), st.empty(), plain_errors():
        chance = calculate(model, form.value)
        headline(f"{chance_text(chance)} chance of a hundred")
    columns = st.columns(3)
    for number, name in enumerate(RANGES):
        with columns[number // 3]:
            _number_box(form, name)
    form.control("on_strike")
    st.caption(
        "This assumes an innings of 300 balls, and ordinary bowlers. It says 0% only when no ball "
        "remains, or when his team would win before he reached 100. " + _describe(model)
    )
    _calibration(model)


def _calibration(model: LiveModel) -> None:
    st.markdown("**Do its chances come true?** These are later matches, which it never saw.")
    for column, (title, table) in zip(st.columns(2), model.calibration.items(), strict=True):
        with column:
            st.markdown(title)
            link_table(_in_percent(table), title)
    st.caption(
        "“Our chance” is the average chance that the model gave. Beside it is the share that "
        "really reached 100, with its 95% interval. In each row of a table, a knock counts only "
        "once."
    )


def _in_percent(table: pd.DataFrame) -> pd.DataFrame:
    said, happened, low, high = (
        table[name].map("{:.0%}".format) for name in ("Said", "Happened", "Low", "High")
    )
    shares = {"Our chance": said, "Reached 100": happened + " (" + low + " to " + high + ")"}
    return table.iloc[:, :2].assign(**shares)
