"""The Data page: the player table, All-Stars against the rest, and credits."""

import math

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from ...allstars.analysis.browsing import bin_edges, search, teams_played_for
from ...allstars.features import CATEGORIES, FEATURE_NAMES, direction, readable
from ...allstars.settings import BrowseView
from ...charts.colours import CLAY, SLATE
from ...charts.design import LEGEND, ROWS, Spec, finish, remembered
from ...formats import counted, season_name
from ...sources.catalog import published, publishers
from ..charts import show
from ..display import headline, show_table, yes_or_no
from ..state import Form

ROWS_A_PAGE = 2000
GROUP_NAMES = {1: "All-Stars", 0: "Other players"}
IN_A_SENTENCE = {"All-Stars": "All-Stars", "Other players": "the others"}


def statistics(players: pd.DataFrame) -> dict[str, str]:
    """Z-scores are for models; these are the figures that people read."""
    return {
        key: name
        for key, name in FEATURE_NAMES.items()
        if key in players
        and key not in (*CATEGORIES, "season")
        and not key.endswith("_z")
        and players[key].notna().any()
    }


def player_table(players: pd.DataFrame, view: Form[BrowseView]) -> None:
    """A page at a time, because the whole table is several megabytes on every click."""
    names = statistics(players)
    left, middle, right = st.columns([2, 1, 1])
    with left:
        found = search(players, view.control("search"))
    with middle:
        orders = {"player": "Player", "season": "Season"} | names
        order = view.choose("order", orders, "points")
    view.belong(["page"], f"{order}-{len(found)}")
    if found.empty:
        st.info("No player or team matches that search.")
        return
    pages = {page: str(page) for page in range(1, math.ceil(len(found) / ROWS_A_PAGE) + 1)}
    with right:
        start = (view.choose("page", pages, 1) - 1) * ROWS_A_PAGE
    st.caption(
        f"Showing {start + 1:,} to {min(start + ROWS_A_PAGE, len(found)):,} of "
        f"{counted(len(found), 'player-season')}. Counting statistics are per game."
    )
    lowest_first = order == "player" or direction(order) < 0
    found = found.sort_values(order, ascending=lowest_first, kind="stable")
    rows = readable(found.iloc[start : start + ROWS_A_PAGE])
    table = pd.DataFrame(
        {
            "Player": rows["player"],
            "Season": rows["season"].map(season_name),
            "Team": [", ".join(codes) for codes in teams_played_for(rows)],
            "Position": rows["position"],
            "All-Star": yes_or_no(rows["all_star"]),
        }
    )
    show_table(table.join(rows[list(names)].round(3).rename(columns=names)), "Player seasons")


def comparison(players: pd.DataFrame, statistic: str) -> None:
    known = readable(players[["all_star", statistic]].dropna())
    if known.empty:
        st.info("This statistic was not recorded for these seasons.")
        return
    name = FEATURE_NAMES[statistic]
    groups = known[statistic].groupby(known["all_star"].map(GROUP_NAMES))
    edges = bin_edges([members for _, members in groups])
    rows = pd.concat(
        pd.DataFrame(
            {
                "group": group,
                "start": edges[:-1],
                "end": edges[1:],
                "share": np.histogram(members.clip(edges[0], edges[-1]), edges)[0] / len(members),
            }
        )
        for group, members in groups
    )
    medians = groups.median()
    typical = [
        f"{medians[group]:.3g} for {words}"
        for group, words in IN_A_SENTENCE.items()
        if group in medians
    ]
    headline(f"{name}: the median is {' and '.join(typical)}")
    show(_histograms(name), f"{name} of All-Stars and other players", rows=rows)
    st.caption("Each group's bars add up to 100%. The end bars include the few values beyond them.")


@remembered
def _histograms(name: str) -> Spec:
    """All-Stars above the line and the rest below it, so that neither covers the other."""
    colours = alt.Scale(domain=list(GROUP_NAMES.values()), range=[SLATE, CLAY])
    upright = alt.Axis(labelExpr="format(abs(datum.value), '.0%')")
    chart = (
        alt.Chart(ROWS)
        .transform_calculate(
            height=f"datum.group == '{GROUP_NAMES[1]}' ? datum.share : -datum.share"
        )
        .mark_rect()
        .encode(
            x=alt.X("start:Q", title=name, scale=alt.Scale(zero=False, nice=False)),
            x2="end:Q",
            y=alt.Y("height:Q", title="Share of the group", axis=upright),
            y2=alt.datum(0),
            color=alt.Color("group:N", scale=colours, legend=LEGEND),
            tooltip=[
                alt.Tooltip("group:N", title="Group"),
                alt.Tooltip("start:Q", title="From", format=".4~g"),
                alt.Tooltip("end:Q", title="To", format=".4~g"),
                alt.Tooltip("share:Q", title="Share", format=".1%"),
            ],
        )
    )
    return finish(chart, 360)


def source_credits() -> None:
    st.markdown(
        "The statistics belong to their publishers. All-Star Lab downloads them and ships none.\n"
        + "".join(
            f"\n- [{source['credit']}]({source['home']}). Licence: {source['licence']}."
            for source in publishers()
        )
    )
    studies = ("allstars", "games", "madness", "centuries")
    st.markdown(
        "The studies follow these publications.\n"
        + "".join(f"\n- {published(study)['citation']}" for study in studies)
    )
