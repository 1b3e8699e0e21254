"""This study's pages, settings, sources and commands."""

from ..declaration import Page, Study
from .settings import AllStarSettings
from .views import BrowseView, ModelsView, PaperView, PlayerView, RaceView, SeasonsView

STUDY = Study(
    order=1,
    pages=(
        Page("app.py", "Explorer", ""),
        Page("pages/models.py", "Models", ""),
        Page("pages/race.py", "Race", ""),
        Page("pages/seasons.py", "Seasons", "More on All-Stars"),
        Page("pages/player.py", "Player", "More on All-Stars"),
        Page("pages/paper.py", "Paper", "More on All-Stars"),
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
