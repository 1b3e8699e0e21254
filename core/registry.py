"""Every study that has declared itself, and what they add up to."""

from importlib import import_module

from . import ROOT
from .declaration import Page, Study
from .settings import Settings
from .views import LessonsView, ProjectorView, View

_declared: list[Study] = [
    import_module(f"{__package__}.{path.parent.name}.declaration").STUDY
    for path in ROOT.glob("core/*/declaration.py")
]
STUDIES = sorted(_declared, key=lambda study: study.order)
SHARED_PAGES = (
    Page("pages/lessons.py", "Lessons", ""),
    Page("pages/data.py", "Browse", "More on All-Stars"),
)

PAGES = {
    page.script: page
    for page in (*(page for study in STUDIES for page in study.pages), *SHARED_PAGES)
}
LINKED_SETTINGS: tuple[type[Settings], ...] = (
    View,
    LessonsView,
    ProjectorView,
    *(kind for study in STUDIES for kind in study.settings),
)
SOURCE_GROUPS = tuple(dict.fromkeys(group for study in STUDIES for group in study.sources))
COMMANDS = ("app", *(command for study in STUDIES for command in study.commands), "data")
