"""This season's All-Star race, from the daily feed or from a visitor's own table."""

import pandas as pd
import streamlit as st

from core.allstars.race.day import race_on
from core.allstars.race.season import race_of, trend
from core.allstars.race.track_record import describe_record, track_record
from core.allstars.settings import RaceView
from core.formats import counted, csv_bytes
from core.ui.address import pin_in_shared_links
from core.ui.allstars import race as panels
from core.ui.allstars import race_controls as controls
from core.ui.allstars import race_players
from core.ui.allstars.own_table import uploaded_race
from core.ui.charts import describe_charts
from core.ui.datasets import SOURCES
from core.ui.display import foot
from core.ui.downloads import download_button
from core.ui.frame import open_page, tabs
from core.ui.state import Form
from core.ui.training import compute

line = open_page("pages/race.py", "Who makes the All-Star teams this year?")
view, known, feed = Form(RaceView), controls.open_past(), None
with st.sidebar:
    # The track record is about all past seasons, so no choice of a race changes it.
    is_about_one_race = view.value.section != "track-record"
    choices_place = st.container(key="race-choices" if is_about_one_race else "unused-controls")
    data_place = st.container(key="race-data-place")
with data_place:
    controls.choose_data(known)
with choices_place:
    source = view.control("source", st.radio)
if source == "table":
    race, choices = uploaded_race(known, choices_place)
else:
    with choices_place:
        season, feed = controls.choose_season(known)
    race = compute(race_of, known, season, feed)
view.belong(controls.ABOUT_ONE_SEASON, controls.name_in_links(race))
with choices_place:
    day = controls.choose_day(race)
    injured = controls.choose_injured(race)

pin_in_shared_links(
    {} if race.is_uploaded else {"race.season": race.season, "race.date": day.date()}
)

today = race_on(race, day, injured)
caveat = " This is not a real forecast." if race.is_demo else ""
if injured:
    caveat += f" It leaves out {counted(len(injured), 'player')} whom you marked as injured."
line.markdown(f"{today.title}.{caveat} The model learns from earlier seasons at the same point.")
describe_charts(subject=today.title, caveats=panels.caveats(today))
if race.is_uploaded:
    describe_charts(source="Data: your own table, and Basketball-Reference.")
if feed:
    describe_charts(
        source="Data: ESPN by way of SportsDataverse (CC BY 4.0), Basketball-Reference."
    )


def weekly() -> pd.DataFrame:
    return choices.compute(trend, race, given=race) if race.is_uploaded else compute(trend, race)


def record() -> pd.DataFrame:
    return compute(track_record, known)


def past_races() -> None:
    describe_charts(subject="The race in past seasons", caveats="", warnings="")
    describe_charts(source=SOURCES["demo" if known.is_demo else "allstars"])
    panels.track_record(record())


views = {
    "rosters": ("Rosters", lambda: panels.rosters(today)),
    "compare": ("Compare players", lambda: race_players.compare(today, weekly)),
    "through-the-season": ("Through the season", lambda: panels.through_time(today, weekly())),
    "what-if": ("What if", lambda: race_players.what_if(today)),
    "every-player": ("Every player", lambda: panels.everyone(today)),
    "track-record": ("Track record", past_races),
}
if not race.has_dates:
    del views["through-the-season"]
tabs(view, "section", views)
download_button(
    "Chances (CSV)",
    f"race {today.date:%Y-%m-%d}" if race.has_dates else f"forecast {race.season}",
    ".csv",
    race.is_demo,
    lambda: csv_bytes(today.table),
)
# Last, because the first visitor waits some seconds for it.
if not (race.is_uploaded or today.is_too_early):
    st.markdown(describe_record(record(), today.games))
foot(controls.credit(known, feed))
