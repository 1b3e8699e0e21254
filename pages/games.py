"""The game-winners study."""

from collections.abc import Callable

import streamlit as st

from core.games import data, study
from core.games.settings import ANY_TEAMS, GameSettings, GamesView
from core.games.study import GameRun
from core.ui.datasets import open_study
from core.ui.frame import open_page, tabs
from core.ui.games import paper
from core.ui.games.lineup import as_day
from core.ui.games.tonight import show_day
from core.ui.guide import features_in_the_link
from core.ui.panel.threshold import threshold_panel, verdict_without_the_panel
from core.ui.state import Form
from core.ui.training import current_run

open_page(
    "pages/games.py",
    "Who wins tonight?",
    "Predict each NBA game from what its teams and players had done before it. The paper is Lin, "
    "Short and Sundaresan's, of 2014.",
)
dataset, form = open_study(data.load, GameSettings)
view = Form(GamesView)

# Links to two former tabs lead to a day in Tonight: their date, or else their season's middle.
if (old := view.value).section in ("match-up", "rest-of-the-season"):
    game = ANY_TEAMS if old.section == "match-up" else None
    if game and old.live and not dataset.is_demo:
        day = old.date or None
    else:
        games = dataset.columns("games", ["season", "date"])
        dates = games.loc[games["season"] == form.value.season, "date"].sort_values()
        is_inside = dates.min() <= as_day(old.date) <= dates.max()
        day = old.date if is_inside else f"{dates.iloc[len(dates) // 2]:%Y-%m-%d}"
    replay = dataset.is_demo or None
    view.complete(section="tonight", day=day, game=game, replay=replay, date=None, live=None)


# A link that sets a season or a model is asking about the study.
asks_for_study = any(form.is_set(name) for name in GameSettings.specs() if name != "data")
opening = "accuracy" if asks_for_study else "tonight"
with st.sidebar:
    if (view.value.section or opening) == "tonight":
        st.caption("To choose features and train the paper's models, open one of the other tabs.")
    else:
        paper.sidebar(dataset, form)
    form.control("data", st.radio)


def trained_run() -> GameRun:
    """Only the tabs that show a run wait for one."""
    run = current_run(study.run, dataset, form)
    st.markdown(paper.describe(run))
    return run


def threshold() -> None:
    features = features_in_the_link(study.run, dataset, form)
    threshold_panel(trained_run(), GamesView, features=features)


def under_a_verdict(panel: Callable[[GameRun], None]) -> Callable[[], None]:
    def draw() -> None:
        run = trained_run()
        verdict_without_the_panel(run)
        panel(run)

    return draw


tabs(
    view,
    "section",
    {
        "tonight": ("Tonight", lambda: show_day(dataset, form.value.seed)),
        "accuracy": ("Accuracy", under_a_verdict(lambda run: paper.accuracy(dataset, run))),
        "threshold": ("Threshold", threshold),
        "experiments": (
            "Experiments",
            under_a_verdict(lambda run: paper.experiment_tabs(dataset, run, form)),
        ),
        "against-other-forecasters": (
            "Against other forecasters",
            under_a_verdict(lambda run: paper.peers(dataset, run)),
        ),
    },
    opening=opening,
)
