"""Who wins on one day, tonight or in the past, and how the season goes on from there."""

from functools import partial

import altair as alt
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...charts.colours import CLAY, SLATE
from ...charts.design import ROWS, Spec, finish, remembered
from ...errors import DataUnavailableError
from ...formats import chance_text, counted, day_name, season_name
from ...games.models import TWO_FORECASTS
from ...games.settings import ANY_TEAMS, GamesView
from ...games.tonight.outlook import SIMULATIONS, Outlook, feed_games, outlook
from ...games.tonight.season import Tonight, demo_day, tonight
from ...nba import feed
from ...nba.feed_status import feed_status
from ...sources.cache import Dataset
from ..binding import bound, button
from ..charts import show
from ..datasets import check_feed, feed_credit
from ..display import headline, link_table, notice
from ..state import Form
from ..training import compute
from .lineup import as_day, show_game, switched_on

ENOUGH_GAMES = 200

view = Form(GamesView)
percent = partial(chance_text, digits=0)


def show_day(dataset: Dataset, seed: int, controls: DeltaGenerator) -> None:
    today = demo_day() if dataset.is_demo else feed.league_day()
    calendar = dataset.columns("games", ["season", "game_id", "date", "home", "home_team"])
    daily, cause = None, ""
    note = f"In this invented season, today is {day_name(pd.Timestamp(today))}."
    if not dataset.is_demo:
        daily, note, cause = _read_feed(calendar["season"].max())
    if daily:
        calendar = pd.concat([calendar, feed_games(daily, feed.current_season(), calendar)])
    # The first season has none before it to learn from.
    calendar = calendar[calendar["season"] > calendar["season"].min()]
    year, day = _linked_day(calendar)

    is_live = year == calendar["season"].max() and (daily or dataset.is_demo)
    now = compute(tonight, dataset, daily, year) if is_live else None
    season = now.outlook if now else compute(outlook, dataset, year)
    if now:
        day = day or season.next_games(pd.Timestamp(today))["date"].min()
    elif day is None:
        # On a season's last days many stars rest, and little is left to predict.
        day = season.games["date"].quantile(0.5, interpolation="lower")
        note = f"{note} So this is a day in the middle of {season_name(year)}.".strip()
    else:
        note = ""
    if note:
        notice(note, cause)
    with controls:
        _choose_day(day, calendar["date"])
    _games(season, day, "tonight" if now and day.date() == today else f"on {day_name(day)}")
    if now:
        _season_so_far(now, year)
    else:
        _rest_of_season(season.simulate(day, seed))
    if now and daily:
        st.caption(feed_credit())


def _read_feed(last_finished: int) -> tuple[Dataset | None, str, str]:
    """The daily feed of the season in progress. If it is not up to date: a note, and the cause."""
    year, daily = feed.current_season(), None
    try:
        if year > last_finished:
            check_feed()
            daily = feed.load(year)
    except DataUnavailableError as error:
        # The feed's players are identified through the logs.
        return None, f"The games of {season_name(year)} are not available.", str(error)
    note = feed_status(daily, year, feed.league_day())
    if daily and "schedule" not in daily.tables:
        note += " The schedule could not be loaded, so no coming games are known."
    elif daily and "lines" not in daily.tables:
        note += " These odds come from last season, and ignore the summer's moves."
    return daily, note, feed.last_failure(year)


def _linked_day(calendar: pd.DataFrame) -> tuple[int, pd.Timestamp | None]:
    """The season and the day that the link names, or else its game's. None stands for tonight."""
    dates, day = calendar["date"], as_day(view.value.day)
    if pd.isna(day):
        if view.value.day:
            view.override("The link's day is not a date, so the newest games are shown.", day=None)
        day = dates[calendar["game_id"] == view.value.game].max()
    if pd.isna(day):
        return int(calendar["season"].max()), None
    distances = (dates - min(max(day, dates.min()), dates.max())).abs()
    year, nearest = calendar[["season", "date"]].iloc[distances.argmin()]
    if dates[calendar["season"] == year].min() <= day <= dates[calendar["season"] == year].max():
        return int(year), day
    view.override("We have no season on that day, so the nearest is shown.", day=nearest.date())
    return int(year), nearest


def _choose_day(day: pd.Timestamp, dates: pd.Series) -> None:
    def go_to(picked: object) -> None:
        game = ANY_TEAMS if picked and view.value.game == ANY_TEAMS else None
        view.set(section="tonight", day=picked, game=game)

    limits = {"min_value": dates.min().date(), "max_value": dates.max().date()}
    bound(st.date_input, "Day", view.key("day"), day.date(), go_to, **limits)
    if view.value.day or view.value.game:
        button("Back to tonight", on_click=go_to, args=(None,))


def _games(season: Outlook, day: pd.Timestamp, when: str) -> None:
    games, names = season.games[season.games["date"] == day], season.names
    joiner = games["neutral"].map({True: " against ", False: " at "})
    sides = zip(games["game_id"], games["away"], joiner, games["home"], strict=True)
    titles = {game: names[away] + word + names[home] for game, away, word, home in sides}
    if not titles:
        headline(f"There are no games {when}")
    else:
        headline(f"Our favourites in {counted(len(games), 'game')} {when}")
        switched = [switched_on(season, games.loc[[row]], day) for row in games.index]
        odds = season.odds(games, day, set().union(*switched))
        # A second chance would only puzzle, in a game whose ticks are as they were.
        is_edited = [bool(players) for players in switched]
        _favourites(odds.assign(lineups=odds["lineups"].where(is_edited)), names, titles)
    choices = titles | {ANY_TEAMS: "Any two teams"}
    game = view.one_of("game", choices, next(iter(choices)))
    # An edit also writes the day and the game, so that its link still shows them tomorrow.
    edit = partial(view.set, section="tonight", day=day.date(), game=game)
    options = {"options": list(choices), "format_func": choices.get}
    bound(st.selectbox, "Game", view.key("game"), game, lambda new: edit(game=new), **options)
    show_game(season, games[games["game_id"] == game], day, edit)


def _favourites(games: pd.DataFrame, names: dict[str, str], titles: dict[str, str]) -> None:
    is_home = games["best"] >= 0.5
    chances = games[["best", "lineups"]].where(is_home, 1 - games[["best", "lineups"]], axis=0)
    winners = games["home"].where(games["home_won"] == 1, games["away"])
    table = {
        "Favourite": games["home"].where(is_home, games["away"]).map(names),
        "Chance": chances["best"],
        "Chance with your line-up": chances["lineups"].map(percent, na_action="ignore"),
        "Game": games["game_id"].map(titles),
        "Winner": winners.map(names).where(games["home_won"].notna()),
    }
    link_table(pd.DataFrame(table).dropna(axis="columns", how="all"), "The day's games")
    st.caption(
        "The favourite's chance is worked out the day before the game. Choose a game below, to see "
        "its players and try another line-up."
    )


def _season_so_far(now: Tonight, year: int) -> None:
    if now.standings is not None:
        st.subheader("Playoff chances", anchor=False)
        st.caption(
            f"We start from the newest results, and simulate the remaining games {SIMULATIONS:,} "
            "times from the team ratings. Ties are broken at random."
        )
        for conference, teams in now.standings.groupby("Conference"):
            st.markdown(f"**{conference}**")
            chances = teams[["Playoffs", "Top six", "Play-in"]].map(percent)
            wins = teams[["Won", "Lost", "Expected wins"]].round().astype(int)
            table = pd.concat([teams["Team"], chances, wins], axis="columns")
            link_table(table, f"Playoff chances: {conference}")
    if played := int(now.games["home_won"].count()):
        record = now.record()
        right = f"{record['Right'].iloc[0]:,} of {counted(played, 'game')}"
        st.subheader(f"Our model picked the winner in {right} of {season_name(year)}", anchor=False)
        if played < ENOUGH_GAMES:
            st.markdown("That is too few games to say which forecast is better.")
        st.caption(
            f"{TWO_FORECASTS} Both learn from earlier games only. A lower Brier score is better."
        )
        link_table(record, "The forecasts' record this season")


def _rest_of_season(table: pd.DataFrame) -> None:
    inside = table["Real"].between(table["Low"], table["High"]).sum()
    st.subheader("How many games will each team have won at the end?", anchor=False)
    st.markdown(
        f"{inside} of {len(table)} teams finished inside their 80% range. With many games left, "
        f"about {0.8 * len(table):.0f} should. Near a season's end, almost all do."
    )
    title = (
        f"Wins in {SIMULATIONS:,} simulations of the rest of the season: the average (dots), the "
        "middle 80% (bars) and the real total (diamonds)"
    )
    show(_spread(len(table)), title, rows=table)


@remembered
def _spread(teams: int) -> Spec:
    figures = ("Wins so far", "Expected", "Low", "High", "Real")
    base = alt.Chart(ROWS).encode(
        y=alt.Y("Team:N", sort=None, title=None, axis=alt.Axis(labelLimit=200, labelOverlap=False)),
        tooltip=["Team:N", *(alt.Tooltip(f"{name}:Q", format=".0f") for name in figures)],
    )
    x = alt.X("Low:Q", title="Wins", scale=alt.Scale(zero=False))
    ranges = base.mark_rule(color=SLATE, strokeWidth=6, opacity=0.45).encode(x=x, x2="High:Q")
    means = base.mark_circle(color=SLATE, size=80, opacity=1).encode(x="Expected:Q")
    real = base.mark_point(color=CLAY, shape="diamond", filled=True, size=90, opacity=1)
    return finish(ranges + means + real.encode(x="Real:Q"), 24 * teams + 70)
