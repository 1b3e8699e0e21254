"""The All-Star explorer."""

import streamlit as st

from core.ui.starting import QUEUE, starting

TITLE = "Who makes the NBA All-Star teams?"

with starting(TITLE):
    from core.allstars import study
    from core.allstars.analysis.export import feature_rows, hybrid_joblib
    from core.allstars.settings import PAPER_MODELS
    from core.formats import counted, csv_bytes, season_name
    from core.runs.comparison import OperatingPoint
    from core.sources.catalog import published
    from core.ui.allstars.opening import player_links, predictions_file
    from core.ui.allstars.season import importance_panel, roster_panel
    from core.ui.allstars.sidebar import (
        choose_features,
        choose_holdout,
        credit,
        describe,
        model_controls,
        open_allstars,
    )
    from core.ui.display import foot
    from core.ui.downloads import Files
    from core.ui.frame import Panels, open_page
    from core.ui.guide import features_in_the_link
    from core.ui.panel.hybrid_details import inside_panel
    from core.ui.panel.threshold import threshold_panel
    from core.ui.state import Form
    from core.ui.training import compute, current_run, start_early, train_button
    from core.views import View

line = open_page("app.py", TITLE)
dataset, form = open_allstars()
view = Form(View)
start_early(study.run, dataset, form.value)
with st.sidebar:
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        choose_holdout(dataset, form)
        train_button(form)
    choose_features(dataset, form)
    model_controls(dataset, form, [form.value.holdout])

who = f"{counted(len(form.value.models), 'model')} and their mix, the Hybrid,"
if form.value.preset == "best":
    who = "our model"
line.markdown(
    f"We hid the {season_name(form.value.holdout)} basketball season, and asked {who} to name its "
    "best players: the All-Stars."
)
run = current_run(study.run, dataset, form)
links = player_links(dataset, run.predictions)


def own_tabs(point: OperatingPoint) -> Panels:
    paper = dict(zip(PAPER_MODELS, published("allstars")["table_6"]["weights"], strict=True))
    ids, hybrid = run.predictions.table["player_id"], run.hybrid.classifier
    return {
        "predicted-roster": ("Predicted roster", lambda: roster_panel(run, point.model, links)),
        "inside-the-hybrid": (
            "Inside the hybrid",
            lambda: inside_panel(point, view, hybrid, ids, None if run.is_demo else paper),
        ),
        "which-features-matter": (
            "Which features matter",
            lambda: importance_panel(run, point.model),
        ),
    }


def own_files(point: OperatingPoint) -> Files:
    label = "Fitted hybrid (joblib)"
    if run.best:
        label = "The hybrid only, not the model on screen (joblib)"
    return {
        **predictions_file(dataset, point),
        label: (".joblib", lambda: hybrid_joblib(run)),
        "Its held-out rows (CSV)": ("-features.csv", lambda: csv_bytes(feature_rows(run))),
    }


threshold_panel(
    run,
    View,
    links=links,
    features=features_in_the_link(study.run, dataset, form),
    extra_tabs=own_tabs,
    training_precision=lambda: compute(study.AllStarRun.training_precision, run, dataset),
    extra_files=own_files,
)
foot(describe(dataset, run.settings), credit(dataset))
QUEUE.warm_up()
