"""Every study, and what they add up to."""

from .allstars.study import STUDY as ALLSTARS
from .centuries.study import STUDY as CENTURIES
from .games.study import STUDY as GAMES
from .madness.study import STUDY as MADNESS
from .own.study import STUDY as OWN
from .settings import Settings
from .study import Page
from .views import LessonsView, ProjectorView, View

STUDIES = [ALLSTARS, GAMES, MADNESS, CENTURIES, OWN]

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
    *(study.settings for study in STUDIES if study.settings.goes_in_links),
    *(view for study in STUDIES for view in study.views),
)
SOURCE_GROUPS = tuple(dict.fromkeys(group for study in STUDIES for group in study.sources))
