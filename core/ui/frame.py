"""What every page starts with: its link's settings, the navigation and a title."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ..allstars.settings import AllStarSettings
from ..centuries.settings import CenturySettings, Situation
from ..games.settings import GameSettings
from ..madness.settings import MadnessSettings
from . import views
from .display import plain_errors
from .state import Form, adopt_link

# Script: (name, icon).
PAGES = {
    "app.py": ("Explorer", "star"),
    "pages/seasons.py": ("Seasons", "calendar_month"),
    "pages/player.py": ("Player", "person"),
    "pages/forecast.py": ("Forecast", "upload"),
    "pages/paper.py": ("Paper", "article"),
    "pages/games.py": ("Games", "sports_basketball"),
    "pages/madness.py": ("Madness", "account_tree"),
    "pages/centuries.py": ("Cricket", "sports_cricket"),
    "pages/lessons.py": ("Lessons", "school"),
    "pages/data.py": ("Data", "table"),
}
LINKED_SETTINGS = (
    AllStarSettings,
    GameSettings,
    MadnessSettings,
    CenturySettings,
    Situation,
    views.View,
    views.SeasonsView,
    views.PaperView,
    views.PlayerView,
    views.ForecastView,
    views.GamesView,
    views.MadnessView,
    views.CenturiesView,
    views.LessonsView,
    views.BrowseView,
)


def open_page(script: str, title: str, introduction: str) -> None:
    name = PAGES[script][0]
    # An emoji, because a Material icon here would be fetched from the internet.
    st.set_page_config(f"{name} · All-Star Lab", "⭐", layout="wide")
    notes = adopt_link(script, LINKED_SETTINGS)
    with st.container(horizontal=True, gap="xxsmall"):
        for target, (label, icon) in PAGES.items():
            st.page_link(target, label=label, icon=f":material/{icon}:")
    st.title(title, anchor=False)
    st.caption(introduction)
    # Always present, so that what follows keeps its place when the notes go.
    with st.container():
        for note in notes:
            st.warning(note, icon=":material/link_off:")


def tabs(form: Form[Any], name: str, panels: Mapping[str, Callable[[], None]]) -> None:
    """Tabs whose choice is in the URL. Only the open one is computed."""
    labels, chosen = list(panels), getattr(form.value, name)
    key = f"tabs:{st.session_state['page']}:{name}"
    containers = st.tabs(
        labels,
        default=chosen if chosen in labels else labels[0],
        key=key,
        on_change=lambda: form.set(**{name: st.session_state[key]}),
    )
    for container, draw in zip(containers, panels.values(), strict=True):
        if container.open:
            with container, plain_errors():
                draw()
