"""Where a visitor's histories are kept, so that a reload finds them again.

A reload starts a new session. The browser's tab remembers a random name for the one before.
"""

import threading
import uuid
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from cachetools import LRUCache

from .binding import bound_component
from .browser import script
from .history import History
from .visitors import visitor_data

MOST_VISITS_KEPT = 200


@dataclass
class _Visit:
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    # By page.
    histories: dict[str, History] = field(default_factory=dict)
    has_looked_back: bool = False


_visits: LRUCache[str, _Visit] = LRUCache(MOST_VISITS_KEPT)
_lock = threading.Lock()


def _this_visit() -> _Visit:
    visit: _Visit = st.session_state.setdefault("visit", _Visit())
    with _lock:
        _visits[visit.name] = visit
    return visit


def history_of(name: str, *, is_private: bool) -> History:
    """The history of an upload is kept with the visitor's files, and goes when they do."""
    histories = visitor_data().results if is_private else _this_visit().histories
    history: History = histories.setdefault(f"history:{name}", History())
    return history


def _tables(job: str) -> dict[str, History]:
    histories: dict[str, History] = visitor_data().results.setdefault(f"histories:{job}", {})
    return histories


def history_of_table(job: str, title: str) -> History:
    """Each table has its own. Only the one on screen keeps its runs' rows, which are large."""
    for other, history in _tables(job).items():
        if other != title:
            history.private.clear()
    return _tables(job).setdefault(title, History())


def forget_removed_tables(job: str, files: Collection[str]) -> None:
    """A run's title ends with the name of its file."""
    endings = tuple(f": {name}" for name in files)
    for title in [title for title in _tables(job) if not title.endswith(endings)]:
        del _tables(job)[title]


def find_the_visit_before() -> None:
    visit = _this_visit()

    def take_over(edit: dict[str, Any]) -> None:
        with _lock:
            before = _visits.get(edit["visit"], _Visit())
        for name, older in list(before.histories.items()):
            visit.histories.setdefault(name, History()).follow(older)
        visit.has_looked_back = True

    data = {"visit": visit.name, "hasLookedBack": visit.has_looked_back}
    bound_component(script("visit", "outbox.js", "histories.js"), "visit-before", data, take_over)
