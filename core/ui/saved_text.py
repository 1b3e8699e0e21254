"""What a visitor has typed, and which boxes he gave files to. His browser keeps a copy.

None of it enters a link or the server's disk.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ..errors import quote
from .binding import DRAWING, bound, bound_component
from .browser import next_key, script

MOST_TEXTS, LONGEST_TEXT = 40, 100_000
SCRIPTS = ("outbox.js", "saved_text.js")


def typed() -> dict[str, str]:
    texts: dict[str, str] = st.session_state.setdefault("typed", {})
    return texts


def _people() -> list[str]:
    """Those whose texts this browser holds, until the visitor has said who he is."""
    people: list[str] = st.session_state.setdefault("people", [])
    return people


def keep_in_browser() -> None:
    def restore(edit: dict[str, Any]) -> None:
        _people()[:] = [str(name)[:100] for name in edit["people"][:MOST_TEXTS]]
        for name, text in list(edit["texts"].items())[:MOST_TEXTS]:
            if name in typed() or len(typed()) < MOST_TEXTS:
                typed()[name] = str(text)[:LONGEST_TEXT]

    # The script runs only when its data changes, and it must look at every drawing.
    data = {"texts": typed(), "people": _people(), "drawing": st.session_state[DRAWING]}
    bound_component(script("keeper", *SCRIPTS), "keeper", data, restore)


def copy_to_browser() -> None:
    """For a text that has changed since the top of the page was drawn."""
    data = {"texts": typed(), "people": _people()}
    script("keeper", *SCRIPTS)(key="keeper again", data=data)


def ask_who_it_is() -> None:
    """Only once on a page. The browser holds the texts, so its script acts on these buttons."""
    is_first_call = next_key("who") == "who-1"
    place = st.container()
    if not (_people() and is_first_call):
        return
    with place, st.container(border=True):
        st.markdown("This browser holds someone's notes or answers. **Continue as this name?**")
        with st.container(horizontal=True):
            for number, name in enumerate(_people()):
                label = f"Continue as {quote(name)}" if name.strip() else "Continue, with no name"
                st.button(label, f"continue-as-{number}")
            st.button("I am someone else", f"continue-as-{len(_people())}")


def text_box(widget: Callable[..., Any], label: str, name: str, **options: Any) -> str:
    ask_who_it_is()
    keep, text = partial(typed().__setitem__, name), typed().get(name, "")
    options["disabled"] = bool(_people())
    return str(bound(widget, label, f"typed:{name}", text, keep, **options))


def name_box() -> str:
    label = "Your name, for what you hand in"
    return text_box(st.text_input, label, "author", max_chars=100)
