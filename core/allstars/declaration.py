"""This study's pages, settings, sources and commands."""

from ..declaration import Page, Study
from .settings import AllStarSettings
from .views import BrowseView, ModelsView, PaperView, PlayerView, RaceView, SeasonsView

STUDY = Study(
    order=1,
    pages=(
        Page("app.py", "Explorer", "NBA All-Stars"),
        Page("pages/models.py", "Models", "NBA All-Stars"),
        Page("pages/race.py", "Race", "NBA All-Stars"),
        Page("pages/seasons.py", "Seasons", "NBA All-Stars"),
        Page("pages/player.py", "Player", "NBA All-Stars"),
        Page("pages/paper.py", "Paper", "NBA All-Stars"),
    ),
    settings=(
        AllStarSettings,
        SeasonsView,
        PaperView,
        PlayerView,
        BrowseView,
        ModelsView,
        RaceView,
    ),
    sources=("allstars", "allstars-january", "player-ids", "game-logs", "games"),
    commands=("allstars", "race", "forecast", "snubs", "paper", "groups"),
)
