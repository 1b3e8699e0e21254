"""The drawn bracket, its forced picks and its odds, for a held-out or an uploaded field."""

import numpy as np
import pandas as pd
import streamlit as st

from ...formats import csv_bytes
from ...madness.bracket import ROUNDS, STAGES, Draw, expected_score, pool_score
from ...madness.drawing import bracket_svg
from ...madness.field import arrange, read_field, template
from ...madness.models import MODEL_NAMES
from ...madness.picks import pick_bracket
from ...madness.study import MadnessRun
from ..display import show_table
from ..downloads import download_button
from ..state import Form, pairs, pairs_text
from ..uploads import upload_box
from ..views import MadnessView
from .article import value_panel

PICKERS = ("best", "madnet", "seeds")


def _forced_picks(draw: Draw, teams: pd.DataFrame, tag: str) -> dict[int, int]:
    """They are kept in the URL under the field's tag, so that they never move to another field."""
    view = Form(MadnessView)
    stored, forced = pairs(view.value.forced), dict[int, int]()
    if stored.pop("field", None) == tag:
        for row, wins in stored.items():
            if row in map(str, range(len(teams))) and wins in map(str, range(ROUNDS + 1)):
                forced = draw.force(forced, int(row), int(wins))

    def add() -> None:
        chosen = draw.force(forced, st.session_state["force-team"], st.session_state["force-stage"])
        view.set(forced=pairs_text({"field": tag} | {str(row): n for row, n in chosen.items()}))

    names = [f"{team.seed} {team.team}" for team in teams.itertuples()]
    by_seed = np.argsort(teams["seed"].to_numpy(), kind="stable").tolist()
    st.selectbox("Force a pick", by_seed, format_func=names.__getitem__, key="force-team")
    st.selectbox("To reach", range(1, ROUNDS + 1), 3, lambda wins: STAGES[wins - 1], "force-stage")
    st.button("Force", on_click=add, type="primary")
    st.button("Clear", on_click=view.reset, args=("forced",), disabled=not forced)
    return forced


@st.fragment
def bracket_panel(run: MadnessRun, field: pd.DataFrame, tag: str) -> None:
    teams = field[field["in_main_draw"]]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picker = Form(MadnessView).choose("picker", {n: MODEL_NAMES[n] for n in PICKERS}, "best")
        draw, _ = pick_bracket(field, picker, run.models[picker])
        forced = _forced_picks(draw, teams, tag)
    picks, odds = pick_bracket(field, picker, run.models[picker], forced)[1], draw.odds(forced)

    expected = f"{expected_score(picks, odds):.0f} points expected"
    if "wins" in teams:
        wins = teams["wins"].to_numpy()
        chalk = pool_score(pick_bracket(field, "seeds", run.models["seeds"])[1], wins)
        expected = (
            f"{pool_score(picks, wins):,} points, against {chalk:,} for the better seed; {expected}"
        )
    st.subheader(expected, anchor=False)
    if forced:
        st.text(
            "Forced: "
            + ", ".join(f"{teams['team'].iloc[r]} ({STAGES[n - 1]})" for r, n in forced.items())
        )
    is_dark = st.context.theme.type == "dark"
    st.image(bracket_svg(teams, picks, dark=is_dark), width="stretch", alt="The picked bracket")
    st.caption(
        "✓ marks a pick that came true, ✗ one that did not. "
        * ("wins" in teams)
        + "A right pick scores 10 in the first round, doubling each round. The odds are exact, "
        "with forced games taken as won. Changing a pick refits nothing."
    )

    table = pd.DataFrame(odds[:, 1:].round(3), teams.index, STAGES)
    table.insert(0, "Picked to reach", [("", *STAGES)[max(wins, 0)] for wins in picks])
    table = teams[["team", "region", "seed"]].rename(columns=str.capitalize).join(table)
    table = table.sort_values(list(STAGES[::-1]), ascending=False)
    show_table(table, "Each team's odds of reaching each round", 3)
    with st.container(horizontal=True):
        stem = f"bracket {tag}"
        download_button(
            "Bracket (SVG)", stem, ".svg", run.is_demo, lambda: bracket_svg(teams, picks)
        )
        download_button("Picks and odds (CSV)", stem, ".csv", run.is_demo, lambda: csv_bytes(table))


def own_field(run: MadnessRun) -> None:
    st.markdown(
        "Fill the template with a new field: team, region, seed and the fifteen statistics from "
        "before the tournament. Two teams on one seed line meet in a play-in game."
    )
    download_button(
        "Template", "field", ".csv", run.is_demo, lambda: csv_bytes(template(run.field))
    )
    if not (files := upload_box("madness", "CSV, TSV or xlsx")):
        return
    field = read_field(files)
    _, *rivals = sorted(field["region"].unique())
    # By number, so that nothing from the upload enters the URL.
    choices = {str(number): region for number, region in enumerate(rivals)}
    field = arrange(field, choices[Form(MadnessView).choose("semifinal", choices, "0")])
    bracket_panel(run, field, "upload")
    value_panel(run, field)
