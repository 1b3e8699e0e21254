"""Every season held out in turn."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.allstars import study
from core.allstars.analysis.every_season import (
    BySeason,
    cross_validated,
    describe_skipped,
    for_cross_validation,
    holdouts,
    pool,
    untrainable,
)
from core.allstars.building.league import last_usual_season
from core.allstars.settings import SeasonsView
from core.formats import season_span
from core.ui.allstars import every_season as panels
from core.ui.allstars.opening import player_links, predictions_file
from core.ui.allstars.sidebar import choose_features, describe, model_controls, open_allstars
from core.ui.allstars.snubs import snubs_panel
from core.ui.charts import describe_charts
from core.ui.display import one_line
from core.ui.frame import open_page, tabs
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import compute, replacing, train_button
from core.views import View

open_page("pages/seasons.py", "A model can be lucky in one season, so here is every season")
dataset, form = open_allstars()
view = Form(SeasonsView)
with st.sidebar:
    choose_features(dataset, form)
    available = holdouts(dataset, form.value)
    first, last = view.span(
        "Seasons to hold out",
        ("since", "until"),
        available,
        usual_end=last_usual_season(dataset.name),
    )
    wanted = [season for season in available if first <= season <= last]
    train_button(form)
    model_controls(dataset, form, wanted)

settings = form.value


def each_season(show: Callable[[BySeason, bool], None]) -> None:
    """Only the tabs that need them wait for the seasons' predictions."""
    skipped = untrainable(dataset, settings, wanted)
    seasons = [season for season in wanted if season not in skipped]
    describe_charts(subject=f"All-Stars, {season_span(wanted)}")
    with st.container():
        if skipped:
            st.info(describe_skipped(skipped), icon=":material/skip_next:")
        if not seasons:
            return
        results = panels.seasons_one_by_one(dataset, settings, seasons)
    trained, is_cross_validated = settings, results is None
    if results is None:
        trained = for_cross_validation(settings, seasons)
        with replacing():
            results = cross_validated(dataset, compute(study.run, dataset, trained), seasons)
    one_line(describe(dataset, trained))
    if results:
        show(results, is_cross_validated)


def threshold(results: BySeason, is_cross_validated: bool) -> None:
    pooled = pool(dataset, results, settings, is_cross_validated)
    links = player_links(dataset, pooled.predictions)
    span = ["seasons.since", "seasons.until", "seasons.every_model", "seasons.one_by_one"]
    threshold_panel(
        pooled,
        View,
        study.PAPER_PICKS * len(results),
        links=links,
        extra_files=partial(predictions_file, dataset),
        also_trained=span,
    )


tabs(
    view,
    "section",
    {
        "models-compared": (
            "Models compared",
            lambda: each_season(lambda found, _: panels.comparison(found)),
        ),
        "threshold": ("Threshold", lambda: each_season(threshold)),
        "snubs-and-surprises": ("Snubs and surprises", lambda: snubs_panel(dataset.is_demo)),
    },
)
