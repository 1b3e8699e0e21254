"""One player under the microscope."""

import streamlit as st

from core.allstars.building.league import labelled_seasons
from core.allstars.settings import SET_BY_PRESET, PlayerView
from core.formats import season_span
from core.ui.allstars import player
from core.ui.allstars.career import career
from core.ui.allstars.choose_player import choose_player, current_player
from core.ui.allstars.sidebar import choose_data, credit, describe, open_allstars
from core.ui.allstars.what_if import what_if
from core.ui.controls import choose_preset
from core.ui.display import foot
from core.ui.frame import open_page, tabs
from core.ui.state import Form

open_page(
    "pages/player.py",
    "Why is a player picked, or left out?",
    "See why the model gave a player his probability, and what would change it.",
)
dataset, form = open_allstars()
with st.sidebar:
    with st.container():
        # Similar seasons are found with no model.
        if Form(PlayerView).value.section != "similar-seasons":
            choose_preset(form, SET_BY_PRESET)
    seasons = season_span(labelled_seasons(dataset["players"]))
    choose_data(form, keep={"player.id": current_player(dataset, form)})
    st.caption(f"This data covers {seasons}.")

player_id = choose_player(dataset, form)
if player_id is None:
    st.stop()
subject = player.open_subject(dataset, form, player_id)
Form(PlayerView).belong(["edits", "other"], f"{player_id}-{form.value.holdout}-{dataset.name}")
# Always present, so that the tabs keep their place when the note comes and goes.
with st.container():
    player.filter_note(subject)
tabs(
    Form(PlayerView),
    "section",
    {
        "why": ("Why", lambda: player.why(subject)),
        "compare": ("Compare", lambda: player.compare(subject)),
        "what-if": ("What if", lambda: what_if(subject)),
        "career": ("Career", lambda: career(subject, form.value)),
        "similar-seasons": ("Similar seasons", lambda: player.similar(subject)),
    },
)
foot(describe(dataset, subject.model.settings), credit(dataset))
