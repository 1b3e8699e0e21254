"""This study's pages, settings, sources and commands."""

from ..declaration import Page, Study
from .views import OwnMapsView, OwnView

STUDY = Study(
    order=5,
    pages=(Page("pages/own.py", "Your data", ""),),
    settings=(OwnView, OwnMapsView),
    sources=(),
    commands=("challenge", "scores", "train"),
)
