"""The game-winners study."""

from collections.abc import Callable

import streamlit as st

from core.games import data, study
from core.games.settings import GameSettings
from core.games.study import GameRun
from core.games.views import GamesView
from core.ui.datasets import open_study
from core.ui.frame import open_page, tabs
from core.ui.games import paper, season
from core.ui.games.tonight import LiveSeason, show_tonight
from core.ui.panel.threshold import threshold_panel
from core.ui.state import Form
from core.ui.training import current_run

open_page(
    "pages/games.py",
    "Who wins tonight?",
    "Predict each NBA game from what its teams and players had done before it. The paper is Lin, "
    "Short and Sundaresan's, of 2014.",
)
dataset, form = open_study(data.load, GameSettings)
with st.sidebar:
    paper.sidebar(dataset, form)

with st.container():
    now = LiveSeason(dataset)


def trained(panel: Callable[[GameRun], None]) -> Callable[[], None]:
    """Only the tabs that show a run wait for one."""

    def draw() -> None:
        run = current_run(study.run, dataset, form)
        st.markdown(paper.describe(run))
        panel(run)

    return draw


# A link that sets a season or a model is asking about the study.
asks_for_study = any(form.is_set(name) for name in GameSettings.specs() if name != "data")
tabs(
    Form(GamesView),
    "section",
    {
        "tonight": ("Tonight", lambda: show_tonight(now)),
        "accuracy": ("Accuracy", trained(lambda run: paper.accuracy(dataset, run))),
        "threshold": ("Threshold", trained(lambda run: threshold_panel(run, GamesView))),
        "experiments": (
            "Experiments",
            trained(lambda run: paper.experiment_tabs(dataset, run, form)),
        ),
        "against-other-forecasters": (
            "Against other forecasters",
            trained(lambda run: paper.peers(dataset, run)),
        ),
        "match-up": (
            "Match-up",
            lambda: season.matchup(dataset, form.value.season, now),
        ),
        "rest-of-the-season": (
            "Rest of the season",
            trained(lambda run: season.rest_of_season(dataset, run)),
        ),
    },
    opening="accuracy" if asks_for_study else "tonight",
)
