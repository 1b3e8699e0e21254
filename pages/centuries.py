"""The cricket study."""

import streamlit as st

from core.centuries import data, study
from core.centuries.settings import CenturiesView, CenturySettings
from core.ui.centuries import article, live
from core.ui.datasets import open_study
from core.ui.display import foot
from core.ui.frame import open_page, tabs
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import current_run

open_page(
    "pages/centuries.py",
    "Will this fifty become a hundred?",
    "A cricket batter's turn is called a knock. Part of the way through it, our model says whether "
    "he will reach 100 runs.",
)
dataset, form = open_study(data.load, CenturySettings)
view = Form(CenturiesView)
# These tabs train on settings of their own.
uses_the_settings = view.value.section not in ("the-article", "replay", "calculator")
with st.sidebar:
    if uses_the_settings:
        article.sidebar(dataset, form)
    form.control("data", st.radio)

run = current_run(study.run, dataset, form)
tabs(
    view,
    "section",
    {
        "threshold": ("Threshold", lambda: threshold_panel(run, CenturiesView)),
        "filters-and-models": ("Filters and models", lambda: article.funnel_and_models(run)),
        "the-article": ("The article", lambda: article.article_panel(dataset, run)),
        "by-milestone": ("By milestone", lambda: article.milestone_panel(dataset, run)),
        "replay": ("Replay", lambda: live.replay_panel(dataset)),
        "calculator": ("Calculator", lambda: live.calculator(dataset)),
    },
)
foot(
    study.describe(run) if uses_the_settings else "",
    f"The data is men's one-day international cricket. {data.describe_skipped(dataset)} "
    f"{data.CREDIT}",
)
