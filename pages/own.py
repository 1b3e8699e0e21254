"""Bring your own predictions, scores or labelled table."""

from core.own.settings import ABOUT_ONE_RESULT, OwnView
from core.ui.frame import open_page, tabs
from core.ui.own.challenge import challenge_job
from core.ui.own.table import scores_job, train_job
from core.ui.state import Form

open_page("pages/own.py", "Bring your own", "Use the same models and scores on your own table.")
tabs(
    Form(OwnView),
    "section",
    {
        "train": ("Train on any table", train_job),
        "scores": ("Any classifier's scores", scores_job),
        "challenge": ("Beat the hybrid", challenge_job),
    },
    each_has=ABOUT_ONE_RESULT,
)
