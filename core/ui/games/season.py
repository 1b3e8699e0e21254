"""One season through the best model's eyes: a match-up, the ratings, and the games left."""

import altair as alt
import pandas as pd
import streamlit as st

from ...charts.colours import CLAY, SLATE
from ...charts.design import ROWS, Spec, finish, remembered
from ...charts.general import line_chart
from ...formats import season_name
from ...games.outlook import SIMULATIONS, Outlook, outlook
from ...games.study import GameRun
from ...games.views import GamesView
from ...sources.cache import Dataset
from ..charts import draw, show
from ..feed import feed_credit
from ..state import Form, bound
from ..training import compute
from .lineup import TICKS, who_plays
from .tonight import LiveSeason


def _choose_date(season: Outlook) -> pd.Timestamp:
    view, dates = Form(GamesView), season.games.dropna(subset="home_won")["date"]
    first, last, date = dates.iloc[0], dates.iloc[-1], dates.iloc[len(dates) // 2]
    linked = pd.to_datetime(view.value.date, format="%Y-%m-%d", errors="coerce")
    if first <= linked <= last:
        date = linked
    else:
        view.correct("That date lies outside this season, so its middle is shown.", date=None)
    if first == last:
        return first
    limits = {"min_value": first.date(), "max_value": last.date(), "format": "D MMM YYYY"}
    picked = bound(
        st.slider,
        "Date",
        f"date:{first}:{last}",
        date.date(),
        lambda day: view.set(date=day, **dict.fromkeys(TICKS)),
        **limits,
    )
    return pd.Timestamp(picked)


def matchup(dataset: Dataset, test_season: int, now: LiveSeason) -> None:
    view = Form(GamesView)
    is_live = now.has_results and view.control("live", resets=["date", *TICKS])
    season = now.forecasts().outlook if is_live else compute(outlook, dataset, test_season)
    ratings = season.ratings().loc[: season.games.dropna(subset="home_won")["date"].max()]
    strongest = ratings.iloc[-1].nlargest(2).index
    left, right = st.columns(2)
    with left:
        home = view.choose("home", season.names, strongest[0])
    with right:
        away = view.choose("away", season.names, strongest[1])
    date = _choose_date(season)
    who_plays(season, season.fixture(home, away), date)
    st.caption(
        f"This is as of the morning of {date.day} {date:%B %Y}, with both teams equally rested."
    )
    lines = ratings[[home, away]].rename(columns=season.names).rename_axis("Date").reset_index()
    rows = lines.melt("Date", var_name="Team", value_name="Points better than average")
    draw(
        line_chart(
            rows[["Team", "Date", "Points better than average"]], "Ratings through the season"
        )
    )
    if is_live:
        feed_credit()


def rest_of_season(dataset: Dataset, run: GameRun) -> None:
    season = compute(outlook, dataset, run.settings.season)
    st.markdown(
        f"This replays {season_name(run.settings.season)}, the season in the sidebar, from any "
        "date. While a season is in progress, Tonight has its playoff chances."
    )
    table = season.simulate(_choose_date(season), run.settings.seed)
    inside = table["Real"].between(table["Low"], table["High"]).sum()
    st.subheader(f"{inside} of {len(table)} teams finished inside their 80% range", anchor=False)
    title = (
        f"Wins in {SIMULATIONS:,} simulations from that date: the average (dots), the middle 80% "
        "(bars) and the real total (diamonds)"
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
