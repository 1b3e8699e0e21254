"""Bring your own predictions, scores or labelled table."""

from core.own.settings import ABOUT_ONE_RESULT, OwnView
from core.ui.display import foot
from core.ui.frame import open_page, tabs
from core.ui.own.challenge import challenge_job
from core.ui.own.choose_table import SAMPLE_CREDITS, SAMPLES, TUMOURS, tables_of
from core.ui.own.table import scores_job, train_job
from core.ui.state import Form

line = open_page("pages/own.py", "How well can your own table be predicted?")
view, table = Form(OwnView), tables_of("train").chosen or TUMOURS
shows_a_sample = view.value.section not in ("scores", "challenge") and table in SAMPLES
line.markdown(
    "This is a sample. Add your own table in the sidebar, and the same models will learn from it."
    if shows_a_sample
    else "The same models and scores work on any table, and on any classifier's scores."
)
tabs(
    view,
    "section",
    {
        "train": ("Train on any table", train_job),
        "scores": ("Any classifier's scores", scores_job),
        "challenge": ("Beat the hybrid", challenge_job),
    },
    each_has=ABOUT_ONE_RESULT,
)
if shows_a_sample:
    foot(SAMPLE_CREDITS[table])
