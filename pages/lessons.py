"""Guided experiments."""

from functools import partial

from core.ui.allstars.sidebar import open_full_seasons
from core.ui.frame import open_page, tabs
from core.ui.lessons import show_lesson
from core.ui.questions import QUESTIONS
from core.ui.state import Form
from core.views import LessonsView

open_page(
    "pages/lessons.py",
    "Lessons",
    "Experiments of about five minutes each. Each answer is computed when you ask for it.",
)
dataset, _ = open_full_seasons()
tabs(
    Form(LessonsView),
    "lesson",
    {
        name: (lesson.label, partial(show_lesson, name, dataset))
        for name, lesson in QUESTIONS.items()
    },
    each_has=["answers"],
)
