"""The coming games, the playoff chances and the forecasts' record, from the daily feed."""

from datetime import date

import pandas as pd
import streamlit as st

from ...errors import DataUnavailableError
from ...formats import counted, day_name, season_name
from ...games import demo, live
from ...games.models import TWO_FORECASTS
from ...games.outlook import SIMULATIONS, Outlook, outlook
from ...games.study import seasons
from ...games.tonight import Tonight, demo_day, tonight
from ...games.views import GamesView
from ...nba import feed
from ...nba.feed_status import feed_status
from ...sources.cache import Dataset
from ..display import link_table
from ..feed import check_feed, feed_credit
from ..state import Form
from ..training import compute
from .lineup import switched_on, who_plays

DAYS_OFFERED = 7
ENOUGH_GAMES = 200


class LiveSeason:
    """What the feed has today. The demo stands still on a day of its last season."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.feed: Dataset | None = None
        self.today, self.season = demo_day(), demo.SEASONS[-1]
        self.has_coming_games = self.has_results = False
        self.note = f"In this invented season, today is {day_name(pd.Timestamp(self.today))}."
        if not dataset.is_demo:
            self._read_feed(feed.league_day())

    def _read_feed(self, today: date) -> None:
        self.today, self.season = today, feed.current_season(today)
        history = self.dataset.columns("games", ["season", "date", "home", "home_team"])
        try:
            if self.season > history["season"].max():
                check_feed()
                self.feed = feed.load(self.season)
            self.note = feed_status(self.feed, self.season, today)
        except DataUnavailableError as error:
            # The feed's players are identified through the logs.
            self.note = f"The games of {season_name(self.season)} could not be loaded. {error}"
        if self.feed:
            games = live.feed_games(self.feed, self.season, history)
            self.has_coming_games = len(live.coming(games, today)) > 0
            self.has_results = bool(games["home_won"].notna().any())
            if "schedule" not in self.feed.tables:
                self.note += " The schedule could not be loaded, so no coming games are known."
            elif not self.has_results:
                self.note += " These odds come from last season, and ignore the summer's moves."

    def forecasts(self) -> Tonight:
        return compute(tonight, self.dataset, self.feed, self.season)


def show_tonight(now: LiveSeason) -> None:
    if now.note:
        st.info(now.note, icon=":material/event:")
    if not (now.dataset.is_demo or now.has_coming_games or now.has_results):
        _games(compute(outlook, now.dataset, seasons(now.dataset)[-1]), now.today)
        return
    found = now.forecasts()
    _games(found.outlook, now.today)
    if found.standings is not None:
        _playoffs(found.standings)
    if played := int(found.games["home_won"].count()):
        record = found.record()
        st.subheader(
            f"Best was right about {record['Right'].iloc[0]:,} of {counted(played, 'game')} in "
            f"{season_name(now.season)}",
            anchor=False,
        )
        if played < ENOUGH_GAMES:
            st.markdown("That is too few games to say which forecast is better.")
        st.caption(
            f"{TWO_FORECASTS} Both learn from earlier games only. A lower Brier score is better."
        )
        link_table(record, "The forecasts' record this season")
    if now.feed:
        feed_credit()


def _games(season: Outlook, today: date) -> None:
    view, names, coming = Form(GamesView), season.names, season.next_games(pd.Timestamp(today))
    if are_played := coming["home_won"].notna().all():
        st.markdown(
            "This is the latest day that has games. For an earlier day, choose a season in the "
            "sidebar, press Train, and open the Match-up tab."
        )
    coming = coming[coming["date"].isin(coming["date"].unique()[:DAYS_OFFERED])]
    joiner = coming["neutral"].map({True: " against ", False: " at "})
    titles = coming["away"].map(names) + joiner + coming["home"].map(names)
    labels = titles + ", " + coming["date"].map(day_name)
    choices = dict(zip(coming["game_id"], labels, strict=True))
    game = view.one_of("game", choices, next(iter(choices)))
    fixture = coming[coming["game_id"] == game]
    day = fixture["date"].iloc[0]

    switched = switched_on(season, day)
    games = season.odds(coming[coming["date"] == day], day, switched)
    when = "tonight" if day.date() == today and not are_played else f"on {day_name(day)}"
    st.subheader(f"{counted(len(games), 'game')} {when}", anchor=False)
    is_home = games["best"] >= 0.5
    chances = {
        heading: games[forecast].where(is_home, 1 - games[forecast])
        for heading, forecast in (("The day before", "best"), ("With the ticks", "lineups"))
        if games[forecast].notna().any()
    }
    # The favourite and its chance come first, so that a phone shows them.
    favourites = games["home"].where(is_home, games["away"]).map(names)
    table = pd.DataFrame({"Favourite": favourites, **chances, "Game": titles[games.index]})
    if are_played:
        table["Winner"] = games["home"].where(games["home_won"] == 1, games["away"]).map(names)
    _show_chances(table, "The day's games", list(chances))
    note = "This is the favourite's chance, as it was the day before."
    if len(chances) > 1:
        note += " Beside it is its chance if exactly the ticked players play."
    st.caption(
        f"{note} Choose a game to see its players. The sidebar's settings change nothing in this "
        "tab."
    )
    view.choose("game", choices, game)
    who_plays(season, fixture, day, game=game)


def _playoffs(standings: pd.DataFrame) -> None:
    st.subheader("Playoff chances", anchor=False)
    st.caption(
        f"We simulate the remaining games {SIMULATIONS:,} times, from the team ratings. Ties are "
        "broken at random. 100% is rounded, and does not mean that a team has qualified."
    )
    for conference, teams in standings.groupby("Conference"):
        table = teams.drop(columns="Conference").rename(columns={"Team": conference}).round(3)
        table["Expected wins"] = table["Expected wins"].round().astype(int)
        _show_chances(table, f"Playoff chances: {conference}", ["Playoffs", "Top six", "Play-in"])


def _show_chances(table: pd.DataFrame, description: str, chances: list[str]) -> None:
    bar = st.column_config.ProgressColumn(min_value=0, max_value=100, format="%.0f%%")
    st.dataframe(
        table.assign(**{name: 100 * table[name] for name in chances}),
        hide_index=True,
        column_config=dict.fromkeys(chances, bar),
        height="content",
        alt=description,
    )
