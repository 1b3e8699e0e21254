"""Watch a random forest, AdaBoost, an MLP and their hybrid learn from the same players."""

from functools import partial

import streamlit as st

from core.allstars.analysis.two_features import axis_choices, players_curves, watch_players
from core.allstars.settings import ModelsView
from core.ui.address import link
from core.ui.allstars.sidebar import choose_data, credit, open_allstars
from core.ui.display import foot, plain_errors
from core.ui.frame import open_page
from core.ui.maps.view import watch_view
from core.ui.state import Form
from core.ui.training import compute

open_page(
    "pages/models.py",
    "How does a model learn?",
    "Press Play. Three models learn who is an All-Star, from the same players and two features.",
)
dataset, settings = open_allstars()
form, features = Form(ModelsView), axis_choices(dataset.name)
with st.sidebar:
    controls = st.container()
    choose_data(settings)
with controls:
    x = form.choose("x", features, "points")
    others = {name: label for name, label in features.items() if name != x}
    usual = next(name for name in ("team_win_pct", "win_pct_playing", "points") if name in others)
    y = form.choose("y", others, usual)


def link_to_the_network() -> None:
    label = "See the hybrid's network drawn, in the Explorer"
    query = link(tab="inside-the-hybrid")
    st.page_link("app.py", label=label, icon=":material/arrow_forward:", query_params=query)


with plain_errors():
    watch_view(
        form,
        partial(compute, watch_players, dataset, x, y),
        partial(compute, players_curves, dataset, x, y),
        controls,
        link_to_the_network,
    )
foot(credit(dataset))
