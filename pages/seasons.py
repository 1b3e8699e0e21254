"""Every season held out in turn."""

import streamlit as st

from core.allstars.analysis.every_season import describe_skipped, holdouts, pool, untrainable
from core.allstars.analysis.feature_groups import group_gains
from core.allstars.building.league import last_built_in
from core.allstars.study import PAPER_PICKS
from core.allstars.views import SeasonsView
from core.ui.allstars import every_season as panels
from core.ui.allstars.opening import player_links
from core.ui.allstars.sidebar import describe, model_controls, open_allstars
from core.ui.display import show_sections
from core.ui.frame import open_page, tabs
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import compute
from core.views import View

open_page(
    "pages/seasons.py",
    "Every season",
    "One season can flatter any model. Here each is held out in turn, with your current settings.",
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

settings, paused = form.value, view.value.paused
skipped = untrainable(dataset, settings, wanted)
seasons = [season for season in wanted if season not in skipped]
st.markdown(describe(dataset, settings))
with st.container():
    if skipped:
        st.info(describe_skipped(skipped), icon=":material/skip_next:")
switch = st.empty()
switch.button(
    "Resume" if paused else "Stop",
    icon=":material/play_arrow:" if paused else ":material/stop:",
    on_click=view.set,
    kwargs={"paused": not paused},
)
results = panels.run_seasons(dataset, settings, seasons, panels.season_chart, paused=paused)
if len(results) == len(seasons):
    switch.empty()
elif paused:
    st.info(f"Stopped with {len(results)} of {len(seasons)} seasons done. Resume keeps them.")

if results:
    pooled = pool(results, settings)
    panels.season_links(results)
    tabs(
        view,
        "section",
        {
            "models-compared": ("Models compared", lambda: panels.comparison(results)),
            "threshold": (
                "Threshold",
                lambda: threshold_panel(
                    pooled,
                    View,
                    PAPER_PICKS * len(results),
                    links=player_links(dataset, pooled.predictions),
                ),
            ),
            "snubs-and-surprises": ("Snubs and surprises", lambda: panels.snubs(pooled)),
            "what-each-group-adds": (
                "What each group adds",
                lambda: show_sections([compute(group_gains, dataset, settings.seed, is_long=True)]),
            ),
        },
    )
