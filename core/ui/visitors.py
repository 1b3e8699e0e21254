"""Each visitor's files, and what was made from them. They go soon after the visitor does.

Streamlit would keep a closed tab's memory until some later clean-up, which may never come.
"""

import gc
import time
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .. import process
from ..process import most_workers

# As long as Streamlit lets a lost connection come back.
AWAY_SECONDS = 120
UPLOAD_BYTES_A_WORKER = 45_000_000


@dataclass(eq=False)
class VisitorData:
    session: str
    # By upload box, and then by name.
    files: dict[str, dict[str, bytes]] = field(default_factory=dict)
    results: dict[str, Any] = field(default_factory=dict)
    last_seen: float = field(default_factory=time.monotonic)

    @property
    def size(self) -> int:
        return sum(len(file) for box in list(self.files.values()) for file in list(box.values()))


_all_visitors: set[VisitorData] = set()


def visitor_data() -> VisitorData:
    context = get_script_run_ctx()
    own: VisitorData = st.session_state.setdefault(
        "visitor data", VisitorData(context.session_id if context else "")
    )
    _all_visitors.add(own)
    return own


def is_here(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)


def _forget(visitor: VisitorData) -> None:
    visitor.files.clear()
    visitor.results.clear()
    _all_visitors.discard(visitor)


def forget_those_who_left(after_seconds: float = AWAY_SECONDS) -> None:
    now, has_freed = time.monotonic(), False
    for visitor in list(_all_visitors):
        if is_here(visitor.session):
            visitor.last_seen = now
        elif now - visitor.last_seen >= after_seconds:
            has_freed |= bool(visitor.results or any(visitor.files.values()))
            _forget(visitor)
    if has_freed:
        gc.collect()
        process.release()


def server_has_room_for(size: int) -> bool:
    """Makes room if that is enough, beginning with whoever has been away longest."""
    everyone = sorted(_all_visitors, key=lambda visitor: visitor.last_seen)
    away = [visitor for visitor in everyone if visitor.size and not is_here(visitor.session)]
    lacking = size + sum(v.size for v in everyone) - UPLOAD_BYTES_A_WORKER * most_workers()
    if lacking > sum(visitor.size for visitor in away):
        return False
    for visitor in away:
        if lacking > 0:
            lacking -= visitor.size
            _forget(visitor)
    return True
