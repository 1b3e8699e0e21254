"""The chance of a hundred ball by ball, and for a situation that the user types."""

import pandas as pd
import streamlit as st

from ...centuries.replay import calculate, replay
from ...centuries.settings import Situation
from ...centuries.study import CenturyRun
from ...sources.cache import Dataset
from ..charts import line_chart
from ..display import card, card_row, plain_errors
from ..state import Form, bound
from ..views import CenturiesView


@st.fragment
def replay_panel(dataset: Dataset, run: CenturyRun) -> None:
    view, table = Form(CenturiesView), run.predictions.table.iloc[::-1]
    names = dict(zip(table["knock"].astype("str"), run.predictions.labels[::-1], strict=True))
    latest_hundred = str(table["knock"][table["century"].idxmax()])
    balls = replay(dataset, run, int(view.choose("knock", names, latest_hundred, resets=["ball"])))
    shown = min(view.value.ball or len(balls), len(balls))
    limits = {"min_value": 1, "max_value": max(len(balls), 2)}
    bound(
        st.slider, "Balls faced", "replay-ball", shown, lambda ball: view.set(ball=ball), **limits
    )
    now = balls.iloc[shown - 1]
    with card_row():
        card("Chance of a hundred", f"{now['chance']:.0%}")
        card("Batter", f"{now['runs']} off {now['balls_faced']}" + ", out" * int(now["is_out"]))
        card("Team", f"{now['team_runs']} for {now['wickets']}")
        card("Balls remaining", str(now["balls_left"]))
    so_far = balls.head(shown)
    rows = pd.DataFrame(
        {"Model": "Best", "Balls faced": so_far["balls_faced"], "Chance": so_far["chance"]}
    )
    line_chart(rows, "From one model trained across all scores, on earlier matches only")


@st.fragment
def calculator(run: CenturyRun) -> None:
    form, answer = Form(Situation), st.container()
    columns = st.columns(3)
    for number, name in enumerate(Situation.specs()):
        with columns[number // 3]:
            form.control(name, st.number_input)
    with answer, plain_errors():
        st.subheader(f"{calculate(run, form.value):.0%} chance of a hundred", anchor=False)
    st.caption(
        "In a full 50-over innings, against an ordinary attack of the latest training years."
    )
