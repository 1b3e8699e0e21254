"""The Race page's choices: the season, the day, and who is injured."""

from datetime import date

import pandas as pd
import streamlit as st

from ...allstars.race import past as history
from ...allstars.race.season import Race
from ...allstars.race.status import seasons_with_a_race, why_not_today
from ...allstars.settings import AllStarSettings
from ...allstars.views import RaceView
from ...formats import searchable, season_name
from ...sources.cache import Dataset
from ..datasets import open_data
from ..feed import check_feed, feed_credit
from ..state import Form, bound

MOST_INJURED = 20
ABOUT_ONE_SEASON = ("date", "injured", "player", "edits")


def open_history() -> Dataset:
    past = open_data(history.load, "demo" if Form(AllStarSettings).value.data == "demo" else "real")
    with st.container():
        is_coming = not past.is_demo and check_feed()
        is_newest = Form(RaceView).value.season in (0, max(seasons_with_a_race(past, date.today())))
        if is_newest and not is_coming and (why := why_not_today(past, date.today())):
            st.info(why, icon=":material/event:")
    return past


def choose_season(past: Dataset) -> tuple[int, Dataset | None]:
    seasons = seasons_with_a_race(past, date.today())
    names = {season: season_name(season) for season in sorted(seasons, reverse=True)}
    season = Form(RaceView).choose("season", names, max(seasons), resets=ABOUT_ONE_SEASON)
    return season, seasons[season]


def choose_day(race: Race) -> pd.Timestamp:
    view, (first, last) = Form(RaceView), race.played.index[[0, -1]]
    day = pd.to_datetime(view.value.date, format="%Y-%m-%d", errors="coerce")
    if not first <= day <= last:
        view.correct("That date lies outside this season's games, so it was dropped.", date=None)
        day = race.usual_day
    if first < last:
        bound(
            st.slider,
            "Date",
            f"race-date:{first}:{last}",
            day.date(),
            # The season goes with it, so that the link means the same next year.
            lambda chosen: view.set(season=race.season, date=chosen, edits=None),
            min_value=first.date(),
            max_value=last.date(),
            format="D MMM YYYY",
        )
    return race.day(day.date())


def player_names(race: Race, day: pd.Timestamp) -> dict[str, str]:
    """Those who have played by then, the biggest scorers first."""
    lines = race.lines[race.lines["date"] <= day]
    people = lines.groupby("player_id").agg(name=("player", "last"), points=("points", "sum"))
    names = people.sort_values("points", ascending=False)["name"].map(searchable)
    return dict(names.mask(names.duplicated(keep=False), names + " " + names.index).items())


def choose_injured(race: Race) -> list[str]:
    view, names = Form(RaceView), player_names(race, race.played.index[-1])
    asked = [player for player in view.value.injured.split(",") if player]
    injured = [player for player in dict.fromkeys(asked) if player in names][:MOST_INJURED]
    if injured != asked:
        view.correct("Players who are not in this season were dropped.", injured=injured or None)
    bound(
        st.multiselect,
        "Out injured",
        f"race-injured:{race.season}",
        injured,
        lambda chosen: view.set(season=race.season, injured=chosen or None),
        options=list(names),
        format_func=names.get,
        max_selections=MOST_INJURED,
        placeholder="Nobody",
        help="They get no place, and their chances go to the others.",
    )
    return injured


def choose_data() -> None:
    form = Form(AllStarSettings)

    def on_change(name: str) -> None:
        form.set(data="demo" if name == "Demo" else None)
        Form(RaceView).reset("season", *ABOUT_ONE_SEASON)

    shown = "Demo" if form.value.data == "demo" else "Real"
    bound(st.radio, "Data", "race-data", shown, on_change, options=["Real", "Demo"])


def credit(past: Dataset, feed: Dataset | None) -> None:
    if feed:
        feed_credit()
    elif not past.is_demo:
        st.caption("Game logs: NBA.com and ESPN. There are none for 2012-13.")
