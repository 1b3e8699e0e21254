"""The cricket study."""

import streamlit as st

from core.centuries import data, study
from core.centuries.settings import CenturiesView, CenturySettings
from core.ui.centuries import article, live
from core.ui.datasets import open_study
from core.ui.frame import open_page, tabs
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import current_run

open_page("pages/centuries.py", "Will this fifty become a hundred?")
dataset, form = open_study(data.load, CenturySettings)
with st.sidebar:
    article.sidebar(form)

run = current_run(study.run, dataset, form)
st.markdown(
    f"**{run.title}** · The data is men's one-day international cricket. A knock is one batter's "
    f"turn to bat. {study.describe(run)} {data.describe_skipped(dataset)} {data.CREDIT}"
)
tabs(
    Form(CenturiesView),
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
