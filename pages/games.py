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

view = Form(GamesView)

# Links to two former tabs lead to a day in Tonight: their date, or else their season's middle.
if (old := view.value).section in ("match-up", "rest-of-the-season"):
    game = ANY_TEAMS if old.section == "match-up" else None
    if game and old.live and not dataset.is_demo:
        day = old.date or old.switched_in.split(":")[0] or None
    else:
        games = dataset.columns("games", ["season", "date"])
        dates = games.loc[games["season"] == form.value.season, "date"].sort_values()
        is_inside = dates.min() <= as_day(old.date) <= dates.max()
        day = old.date if is_inside else f"{dates.iloc[len(dates) // 2]:%Y-%m-%d}"
    replay = dataset.is_demo or None
    view.correct(section="tonight", day=day, game=game, replay=replay, date=None, live=None)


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
    view,
    "section",
    {
        "tonight": ("Tonight", lambda: show_day(dataset, form.value.seed)),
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
    },
    opening="accuracy" if asks_for_study else "tonight",
)
