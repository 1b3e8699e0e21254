"""The March Madness study."""

import streamlit as st

from core.madness import data, study
from core.madness.settings import MadnessSettings, MadnessView
from core.ui.datasets import SOURCES, open_study
from core.ui.display import foot
from core.ui.frame import open_page, tabs
from core.ui.madness import article, bracket
from core.ui.madness.own_field import own_field
from core.ui.state import Form
from core.ui.training import current_run

open_page(
    "pages/madness.py",
    "Who wins March Madness?",
    "We hid one year of the US college basketball tournament, and asked for a bracket: a pick for "
    "every game.",
)
dataset, form = open_study(data.load, MadnessSettings)
view = Form(MadnessView)
with st.sidebar:
    bracket_controls = article.sidebar(dataset, form, view.value)

run = current_run(study.run, dataset, form, preview=article.learning_curves)
tabs(
    view,
    "section",
    {
        "bracket": ("Bracket", lambda: bracket.held_out_field(run, bracket_controls)),
        "madnet": ("MadNet", lambda: article.madnet_panel(run)),
        "over-and-undervalued": (
            "Over- and undervalued",
            lambda: article.value_panel(run, run.field),
        ),
        "is-this-an-upset": ("Is this an upset?", lambda: article.upset_panel(dataset, run)),
        "every-tournament": ("Every tournament", lambda: article.record_panel(dataset, run)),
        "your-own-field": ("Your own field", lambda: own_field(run, bracket_controls)),
    },
)
foot(article.describe(run, view.value), SOURCES["demo" if dataset.is_demo else "madness"])
