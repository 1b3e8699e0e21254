"""Guided experiments."""

from functools import partial

from core.ui.allstars.sidebar import open_full_seasons
from core.ui.frame import open_page, tabs
from core.ui.lessons import LESSONS, show_lesson
from core.ui.state import Form
from core.ui.views import LessonsView

open_page(
    "pages/lessons.py",
    "Lessons",
    "Six experiments of about five minutes each. Their answers are computed as you open them.",
)
dataset, _ = open_full_seasons()
tabs(
    Form(LessonsView),
    "lesson",
    {name: partial(show_lesson, lesson, dataset) for name, lesson in LESSONS.items()},
)
