"""The game-winners study."""

from collections.abc import Callable

import streamlit as st

from core.games import data, study
from core.games.settings import GameSettings, GamesView
from core.games.study import GameRun
from core.sources.catalog import published
from core.ui.datasets import SOURCES, open_study
from core.ui.display import foot
from core.ui.frame import open_page, tabs
from core.ui.games import paper
from core.ui.games.tonight import show_day
from core.ui.guide import features_in_the_link
from core.ui.panel.threshold import threshold_panel, verdict_without_the_panel
from core.ui.state import Form
from core.ui.training import current_run

open_page(
    "pages/games.py",
    "Who wins tonight?",
    "Our model predicts each NBA basketball game from what its teams and players did before it.",
)
dataset, form = open_study(data.load, GameSettings)
view = Form(GamesView)

# A link that sets a season or a model is asking about the study.
asks_for_study = any(form.is_set(name) for name in GameSettings.specs() if name != "data")
opening = "accuracy" if asks_for_study else "tonight"
with st.sidebar:
    controls = st.container()
    form.control("data", st.radio)
if (view.value.section or opening) in ("accuracy", "threshold", "experiments"):
    with controls:
        paper.sidebar(dataset, form)


def threshold() -> None:
    features = features_in_the_link(study.run, dataset, form)
    run = current_run(study.run, dataset, form)
    threshold_panel(run, GamesView, features=features)
    st.caption(paper.describe(run))


def under_a_verdict(panel: Callable[[GameRun], None]) -> Callable[[], None]:
    def draw() -> None:
        run = current_run(study.run, dataset, form)
        verdict_without_the_panel(run)
        panel(run)
        st.caption(paper.describe(run))

    return draw


tabs(
    view,
    "section",
    {
        "tonight": ("Tonight", lambda: show_day(dataset, form.value.seed, controls)),
        "accuracy": ("Accuracy", under_a_verdict(lambda run: paper.accuracy(dataset, run))),
        "threshold": ("Threshold", threshold),
        "experiments": (
            "Experiments",
            under_a_verdict(lambda run: paper.experiment_tabs(dataset, run, form)),
        ),
        "against-other-forecasters": (
            "Against other forecasters",
            lambda: paper.peers(dataset),
        ),
    },
    opening=opening,
)
foot(
    f"The paper: {published('games')['citation']}", SOURCES["demo" if dataset.is_demo else "games"]
)
