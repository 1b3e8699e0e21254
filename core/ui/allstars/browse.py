"""The Data page: the player table, All-Stars against the rest, and credits."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from ...allstars.features import ADDED_GROUPS, CATEGORIES, FEATURE_NAMES
from ...allstars.names import name_key
from ...formats import counted, season_name
from ...sources.catalog import published, publishers
from ..charts import BLUE, GREY, LEGEND, ROWS, Spec, finish, remembered, show
from ..display import show_table, yes_or_no

MOST_ROWS = 2000
GROUP_NAMES = {1: "All-Stars", 0: "Other players"}


def statistics(players: pd.DataFrame) -> dict[str, str]:
    """Ranks and z-scores are for models; these are the figures that people read."""
    hidden = (*CATEGORIES, "season", *ADDED_GROUPS["Standing in the season"])
    return {
        key: name for key, name in FEATURE_NAMES.items() if key in players and key not in hidden
    }


def search(players: pd.DataFrame, text: str) -> pd.DataFrame:
    key = name_key(text)
    if not key:
        return players
    names = [name for name in players["player"].unique() if key in name_key(name)]
    return players[players["player"].isin(names) | (players["team"] == text.strip().upper())]


def player_table(players: pd.DataFrame) -> None:
    if players.empty:
        st.info("No player matches that search.")
        return
    cut = f"; the top {MOST_ROWS:,} scorers are shown" if len(players) > MOST_ROWS else ""
    st.caption(f"{counted(len(players), 'player-season')}{cut}. Counting statistics are per game.")
    rows, names = players.nlargest(MOST_ROWS, "points"), statistics(players)
    table = pd.DataFrame(
        {
            "Player": rows["player"],
            "Season": rows["season"].map(season_name),
            "Team": rows["team"],
            "Position": rows["position"],
            "All-Star": yes_or_no(rows["all_star"]),
        }
    )
    show_table(table.join(rows[list(names)].round(3).rename(columns=names)), "Player seasons")


def comparison(players: pd.DataFrame, statistic: str) -> None:
    known = players.dropna(subset=["all_star", statistic])
    if known.empty:
        st.info("This statistic was not recorded for these seasons.")
        return
    name, values = FEATURE_NAMES[statistic], known[statistic]
    values = values.clip(*values.quantile([0.002, 0.9998]))
    edges = np.histogram_bin_edges(values, 30)
    groups = values.groupby(known["all_star"].map(GROUP_NAMES))
    rows = pd.concat(
        pd.DataFrame(
            {
                "group": group,
                "start": edges[:-1],
                "end": edges[1:],
                "share": np.histogram(members, edges)[0] / len(members),
            }
        )
        for group, members in groups
    )
    medians = ", ".join(f"{group} {value:.3g}" for group, value in groups.median().items())
    show(_histograms(name), f"{name}, at the median: {medians}", rows=rows)


@remembered
def _histograms(name: str) -> Spec:
    colours = alt.Scale(domain=list(GROUP_NAMES.values()), range=[BLUE, GREY])
    chart = (
        alt.Chart(ROWS)
        .mark_rect(opacity=0.6)
        .encode(
            x=alt.X("start:Q", title=name, scale=alt.Scale(zero=False)),
            x2="end:Q",
            y=alt.Y("share:Q", title="Share of the group", axis=alt.Axis(format="%")),
            y2=alt.datum(0),
            color=alt.Color("group:N", scale=colours, legend=LEGEND),
            tooltip=["group:N", alt.Tooltip("share:Q", format=".1%")],
        )
    )
    return finish(chart, 320)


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
