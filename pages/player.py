"""One player under the microscope."""

import streamlit as st

from core.allstars import study
from core.allstars.settings import SET_BY_PRESET
from core.ui.allstars import player
from core.ui.allstars.sidebar import choose_data, describe, open_allstars
from core.ui.frame import open_page, tabs
from core.ui.state import Form
from core.ui.training import current_run
from core.ui.views import PlayerView

open_page(
    "pages/player.py",
    "One player",
    "Why the model gave him that probability, and what would have changed its mind.",
)
dataset, form = open_allstars()
with st.sidebar:
    form.control("preset", resets=SET_BY_PRESET)
    choose_data(form)

player_id = player.choose_player(dataset, form)
run = current_run(study.run, dataset, form, pressed=True)
if run.settings != form.value:
    st.stop()
st.caption(describe(run.settings))
line = run.season_rows[run.season_rows["player_id"] == player_id].iloc[0]
subject = player.Subject(dataset, run, line)
tabs(
    Form(PlayerView),
    "section",
    {
        "Why": lambda: player.why(subject),
        "What if": lambda: player.what_if(subject, subject.probability),
        "Career": lambda: player.career(subject),
        "Similar seasons": lambda: player.similar(subject),
    },
)
