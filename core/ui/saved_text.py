"""What a visitor has typed, and his uploads' tickets. His browser keeps a copy of them.

None of it enters a link or the server's disk.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from . import address
from .binding import bound

MOST_TEXTS, LONGEST_TEXT = 40, 100_000
SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def typed() -> dict[str, str]:
    texts: dict[str, str] = st.session_state.setdefault("typed", {})
    return texts


def keep_in_browser(key: str = "keeper") -> None:
    def restore() -> None:
        for name, text in list(dict(st.session_state[key].restored or {}).items())[:MOST_TEXTS]:
            if name in typed() or len(typed()) < MOST_TEXTS:
                typed()[name] = str(text)[:LONGEST_TEXT]

    keeper = st.components.v2.component("keeper", js=SCRIPT)
    # With the link, so that it looks again after Back, which leaves a box before it has reported.
    data = {"texts": typed(), "link": [address.page(), address.written()]}
    keeper(key=key, data=data, on_restored_change=restore, width="content")


def text_box(widget: Callable[..., Any], label: str, name: str, **options: Any) -> str:
    keep = partial(typed().__setitem__, name)
    return str(bound(widget, label, f"typed:{name}", typed().get(name, ""), keep, **options))


def name_box() -> str:
    # Live, so that a download has the name even if nobody pressed Enter.
    label = "Your name, for what you hand in"
    return text_box(st.text_input, label, "author", max_chars=100, live=True)
