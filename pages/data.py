"""Browse the player table and see where it comes from."""

import streamlit as st

from core.allstars.settings import BrowseView
from core.ui.allstars import browse
from core.ui.allstars.sidebar import choose_data, choose_holdout, open_allstars
from core.ui.frame import open_page
from core.ui.state import Form

open_page(
    "pages/data.py",
    "How do All-Stars differ from other players?",
    "This is the models' data before any filter, with one row for each player in each season.",
)
dataset, form = open_allstars()
view, players = Form(BrowseView), dataset["players"]
with st.sidebar:
    statistic = view.choose("statistic", browse.statistics(players), "points")
    is_one_season = view.control("holdout_only")
    with st.container():
        if is_one_season:
            choose_holdout(dataset, form)
            players = players[players["season"] == form.value.holdout]
    choose_data(form)

browse.comparison(players, statistic)
st.header("Players", anchor=False)
browse.player_table(players, view)
st.header("Sources and credits", anchor=False)
browse.source_credits()
