"""This season's All-Star race."""

import streamlit as st

from core.allstars.race.past import describe_record
from core.allstars.race.season import race_of
from core.allstars.views import RaceView
from core.formats import csv_bytes
from core.ui.allstars import race as panels
from core.ui.allstars import race_controls as controls
from core.ui.downloads import download_button
from core.ui.frame import open_page, tabs
from core.ui.state import Form
from core.ui.training import compute

open_page(
    "pages/race.py",
    "Who makes it this year?",
    "Learnt from earlier seasons, as they stood at the same point.",
)
history = controls.open_history()
with st.sidebar:
    season, feed = controls.choose_season(history)
race = compute(race_of, history, season, feed)
with st.sidebar:
    day = controls.choose_day(race)
    injured = controls.choose_injured(race)
    controls.choose_data()

today = race.on(day, injured)
st.header(today.title, anchor=False)
st.markdown(describe_record(history, today.games))
tabs(
    Form(RaceView),
    "section",
    {
        "rosters": ("Rosters", lambda: panels.rosters(race, today, injured)),
        "through-the-season": (
            "Through the season",
            lambda: panels.through_time(race, today, injured),
        ),
        "what-if": ("What if", lambda: panels.what_if(race, today, injured)),
        "every-player": ("Every player", lambda: panels.everyone(today)),
        "track-record": ("Track record", lambda: panels.track_record(history)),
    },
)
download_button(
    "Chances (CSV)",
    f"race {today.date:%Y-%m-%d}",
    ".csv",
    today.is_demo,
    lambda: csv_bytes(today.table),
)
controls.credit(history, feed)
