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
from core.allstars.settings import SeasonsView
from core.formats import season_span
from core.ui.allstars import every_season as panels
from core.ui.allstars.opening import player_links, predictions_file
from core.ui.allstars.race_controls import choose_real_or_demo
from core.ui.allstars.sidebar import (
    choose_features,
    credit,
    describe,
    model_controls,
    open_allstars,
)
from core.ui.allstars.snubs import snubs_panel
from core.ui.charts import describe_charts
from core.ui.display import foot
from core.ui.frame import open_page, tabs
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import compute, replacing, train_button
from core.views import View

open_page(
    "pages/seasons.py",
    "Does the model work in every season?",
    "A model can be lucky in one season, so we hide each season in turn.",
)
dataset, form = open_allstars()
view = Form(SeasonsView)
wanted = holdouts(dataset, form.value)
with st.sidebar:
    # The snubs come from the race's model, which has no settings.
    if view.value.section == "snubs-and-surprises":
        choose_real_or_demo()
    else:
        first, last = view.span("Seasons to hold out", ("since", "until"), wanted)
        wanted = [season for season in wanted if first <= season <= last]
        choose_features(dataset, form)
        model_controls(dataset, form, wanted)
        train_button(form)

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
    answer = st.container()
    results = panels.seasons_one_by_one(dataset, settings, seasons, answer)
    trained, is_cross_validated = settings, results is None
    with answer:
        if results is None:
            trained = for_cross_validation(settings, seasons)
            with replacing():
                results = cross_validated(dataset, compute(study.run, dataset, trained), seasons)
        if results:
            show(results, is_cross_validated)
    st.caption(describe(dataset, trained))


def threshold(results: BySeason, is_cross_validated: bool) -> None:
    pooled = pool(dataset, results, settings, is_cross_validated)
    links = player_links(dataset, pooled.predictions)
    span = ["seasons.since", "seasons.until", "seasons.every_model", "seasons.one_by_one"]
    threshold_panel(
        pooled,
        View,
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
foot(credit(dataset))
