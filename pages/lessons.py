"""A course of guided experiments."""

from core.lessons.course import LESSONS
from core.ui.allstars.sidebar import open_full_seasons
from core.ui.display import plain_errors
from core.ui.frame import open_page
from core.ui.lessons import HOMEWORK, overview, show_homework, show_lesson
from core.ui.state import Form
from core.views import LessonsView

open_page(
    "pages/lessons.py",
    "What do a model's scores mean?",
    "A course in three classes. In each lesson you try something, answer, and then see our answer.",
)
chosen = Form(LessonsView).one_of(
    "lesson", {"": "The overview", **dict.fromkeys([*LESSONS, HOMEWORK], "")}, ""
)
with plain_errors():
    if chosen == HOMEWORK:
        show_homework()
    elif chosen:
        show_lesson(chosen, open_full_seasons()[0])
    else:
        overview(open_full_seasons()[0])
