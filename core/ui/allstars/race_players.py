"""The Race page's tabs about one or two players: a comparison, and what if."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from ...allstars.race.day import RaceDay
from ...allstars.settings import RaceView
from ...formats import chance_text
from ..binding import button
from ..charts import describe_charts
from ..display import card
from ..state import Form, pairs_text
from . import explaining
from .race import lines_chart
from .race_controls import choose_in, name_in_links, player_names
from .what_if import edit_sliders

EDITABLE = ("points", "rebounds", "assists", "games", "team_win_pct")


def _fit_players(today: RaceDay) -> dict[str, str]:
    names = player_names(today.race, today.date)
    return {key: name for key, name in names.items() if key not in today.injured}


def _choose_player(today: RaceDay, names: dict[str, str]) -> pd.Series:
    """Until one is chosen, the first player out."""
    view, first_out = Form(RaceView), today.roster.loc[~today.roster["selected"], "player_id"]
    usual = next(iter(first_out), next(iter(names)))
    chosen = view.choose("player", names, usual, filter_mode="contains")
    return today.find(chosen)


def compare(today: RaceDay, weekly: Callable[[], pd.DataFrame]) -> None:
    if len(names := _fit_players(today)) < 2:
        st.info("A comparison needs two players.")
        return
    left, right = st.columns(2, gap="medium")
    with left:
        one = _choose_player(today, names)
    del names[one["player_id"]]
    with right:
        rival = today.rival_of(one, names)
        two = today.find(Form(RaceView).choose("other", names, rival, filter_mode="contains"))
    describe_charts(subject=f"{one['player']} and {two['player']}. {today.title}")
    explaining.compare(today.explainer, one.name, two.name)
    if today.race.has_dates:
        lines_chart(
            today, weekly(), [one["player_id"], two["player_id"]], "Both chances, week by week"
        )


def what_if(today: RaceDay) -> None:
    if not (names := _fit_players(today)):
        st.info("Every player is marked as injured.")
        return
    view, line = Form(RaceView), _choose_player(today, names)
    view.belong(["edits"], f"{line['player_id']}-{name_in_links(today.race)}")
    answer = st.container(key="answer")

    def keep(edits: dict[str, float]) -> None:
        choose_in(today.race, player=line["player_id"], edits=pairs_text(edits))

    edits = edit_sliders(line, list(line.filter(EDITABLE).dropna().index), view.value.edits, keep)
    chance = today.what_if(line["player_id"], edits) if edits else line["probability"]
    with answer:
        card(
            "Chance",
            chance_text(chance),
            f"with his real figures, {chance_text(line['probability'])}",
        )
    with st.container():
        if edits.get("games", line["games"]) < line["team_games"] / 2:
            st.info(
                "He has missed most of his team's games. The model has seen few stars like that, "
                "so this chance is rough, and may be far too high."
            )
    button("Back to his real figures", on_click=view.reset, args=("edits",), disabled=not edits)
    st.caption("His shots change with his points, and his ranks are worked out again.")
