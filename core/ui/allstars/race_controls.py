"""The Race page's choices: the season, the day, and who is injured."""

import threading
from typing import Any

import pandas as pd
import streamlit as st

from ...allstars import data
from ...allstars.building.league import describe_newest
from ...allstars.race import past
from ...allstars.race.season import Race
from ...allstars.settings import AllStarSettings, RaceView
from ...formats import season_name
from ...nba import feed
from ...nba.finding import searchable
from ...sources.cache import Dataset
from .. import address
from ..binding import bound
from ..datasets import check_feed, feed_credit, open_data, warn_of_missing_parts
from ..display import notice, plain_errors, progress_bar
from ..state import Form

MOST_INJURED = 20
ABOUT_ONE_SEASON = ("date", "injured", "player", "other", "lines")
_refreshing = threading.Lock()


def open_past() -> Dataset:
    known = open_data(past.load, "demo" if Form(AllStarSettings).value.data == "demo" else "real")
    view = Form(RaceView).value
    with st.container():
        is_newest = view.source == "feed" and view.season in (0, feed.current_season())
        is_coming = not known.is_demo and past.has_logs(known) and check_feed(may_wait=is_newest)
        if is_newest and not is_coming and (why := past.why_not_today(known, feed.league_day())):
            notice(why, feed.last_failure(feed.current_season()))
    warn_of_missing_parts(known.missing)
    return known


def choose_season(known: Dataset) -> tuple[int, Dataset | None]:
    feeds = past.feeds(known)
    if not (seasons := sorted([*past.logged_seasons(known), *feeds], reverse=True)):
        st.stop()
    names = {season: season_name(season) for season in seasons}
    season = Form(RaceView).choose("season", names, seasons[0])
    return season, feeds.get(season)


def name_in_links(race: Race) -> str:
    source = "table-" if race.is_uploaded else ""
    return f"{'demo-' if race.is_demo else ''}{source}{race.season}"


def choose_in(race: Race, **values: Any) -> None:
    """The season goes with a choice, so that the link means the same next year."""
    Form(RaceView).set(**values, **({} if race.is_uploaded else {"season": race.season}))


def choose_day(race: Race) -> pd.Timestamp:
    view, (first, last) = Form(RaceView), race.played.index[[0, -1]]
    day = pd.to_datetime(view.value.date, format="%Y-%m-%d", errors="coerce")
    if not first <= day <= last:
        if view.value.date:
            view.override(
                "That date lies outside this season's games, so it is not used.", date=None
            )
        day = race.usual_day
    if first < last:
        bound(
            st.slider,
            "Date",
            f"race-date:{first}:{last}",
            day.date(),
            lambda chosen: choose_in(race, date=chosen),
            min_value=first.date(),
            max_value=last.date(),
            format="D MMM YYYY",
        )
    return race.played.index[race.played.index <= day][-1]


def player_names(race: Race, day: pd.Timestamp) -> dict[str, str]:
    """Those who have played by then, the biggest scorers first."""
    people = race.games.on(day, race.season).set_index("player_id")
    people = people[~race.people["is_filler"].reindex(people.index)]
    order = (people["points"] * people["games"]).sort_values(ascending=False).index
    names = people.loc[order, "player"].map(searchable)
    return dict(names.mask(names.duplicated(keep=False), names + " " + names.index).items())


def choose_injured(race: Race) -> list[str]:
    view, names = Form(RaceView), player_names(race, race.played.index[-1])
    asked = [player for player in view.value.injured.split(",") if player]
    injured = [player for player in dict.fromkeys(asked) if player in names][:MOST_INJURED]
    absent = [player for player in asked if player not in names]
    bound(
        st.multiselect,
        "Out injured",
        f"race-injured:{race.season}",
        injured,
        lambda chosen: choose_in(race, injured=[*chosen, *absent] or None),
        options=list(names),
        format_func=names.get,
        max_selections=MOST_INJURED,
        placeholder="Nobody",
        filter_mode="contains",
        help="They get no place, and their chances go to the others.",
    )
    return injured


def choose_real_or_demo() -> None:
    form = Form(AllStarSettings)

    def on_change(name: str) -> None:
        form.set(data="demo" if name == "Demo" else None)

    shown = "Demo" if form.value.data == "demo" else "Real"
    bound(st.radio, "Data set", "race-data", shown, on_change, options=["Real", "Demo"])


def choose_data(known: Dataset) -> None:
    choose_real_or_demo()
    meaning = "This downloads the newest All-Stars, awards and finished seasons."
    icon = ":material/refresh:"
    if st.button("Get the latest seasons", icon=icon, help=meaning, disabled=known.is_demo):
        with plain_errors(), progress_bar("Fetching") as progress, _refreshing:
            address.note(describe_newest(data.refresh(progress)))
            st.rerun()


def credit(known: Dataset, its_feed: Dataset | None) -> str:
    if its_feed:
        return feed_credit()
    return "" if known.is_demo else "Game logs: NBA.com and ESPN. There are none for 2012-13."
