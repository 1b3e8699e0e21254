"""Every season held out in turn."""

from collections.abc import Callable

import streamlit as st

from core.allstars.analysis.every_season import (
    BySeason,
    describe_skipped,
    holdouts,
    pool,
    untrainable,
)
from core.allstars.analysis.feature_groups import group_gains
from core.allstars.building.league import last_built_in
from core.allstars.study import PAPER_PICKS
from core.allstars.views import SeasonsView
from core.formats import season_span
from core.ui.allstars import every_season as panels
from core.ui.allstars.opening import player_links
from core.ui.allstars.sidebar import describe, model_controls, open_allstars
from core.ui.allstars.snubs import snubs_panel
from core.ui.charts import describe_charts
from core.ui.display import show_sections
from core.ui.frame import open_page, tabs
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import compute
from core.views import View

open_page(
    "pages/seasons.py",
    "Every season",
    "A model can be lucky in one season. Here each season is held out in turn.",
)
dataset, form = open_allstars()
view = Form(SeasonsView)
with st.sidebar:
    available = holdouts(dataset, form.value)
    first, last = view.span(
        "Seasons to hold out", ("since", "until"), available, usual_end=last_built_in(dataset.name)
    )
    wanted = [season for season in available if first <= season <= last]
    model_controls(dataset, form, wanted)

settings = form.value


def each_season(show: Callable[[BySeason], None]) -> None:
    """Only the tabs that need them wait for the seasons to be trained."""
    paused, skipped = view.value.paused, untrainable(dataset, settings, wanted)
    seasons = [season for season in wanted if season not in skipped]
    st.markdown(describe(dataset, settings))
    describe_charts(subject=f"All-Stars, {season_span(wanted)}")
    with st.container():
        if skipped:
            st.info(describe_skipped(skipped), icon=":material/skip_next:")
    with st.container(horizontal=True, vertical_alignment="center"):
        switch = st.empty()
        every_model = settings.preset != "best" or view.control("every_model")
    switch.button(
        "Resume" if paused else "Stop",
        icon=":material/play_arrow:" if paused else ":material/stop:",
        on_click=view.set,
        kwargs={"paused": not paused},
    )
    results = panels.run_seasons(dataset, settings, seasons, every_model, paused=paused)
    if len(results) == len(seasons):
        switch.empty()
    elif paused:
        st.info(f"Stopped with {len(results)} of {len(seasons)} seasons done. Resume keeps them.")
    if results:
        show(results)


def threshold(results: BySeason) -> None:
    pooled = pool(dataset, results, settings)
    links = player_links(dataset, pooled.predictions)
    threshold_panel(pooled, View, PAPER_PICKS * len(results), links=links)


tabs(
    view,
    "section",
    {
        "models-compared": ("Models compared", lambda: each_season(panels.comparison)),
        "threshold": ("Threshold", lambda: each_season(threshold)),
        "snubs-and-surprises": ("Snubs and surprises", lambda: snubs_panel(dataset.is_demo)),
        "what-each-group-adds": (
            "What each group adds",
            lambda: show_sections([compute(group_gains, dataset, settings.seed)]),
        ),
    },
)
