"""Parts of a page that run in the browser. Their scripts are joined here, with no build step."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


@cache
def files(name: str, *scripts: str) -> dict[str, Any]:
    def read(*paths: str) -> str:
        return "\n".join((Path(__file__).parent / path).read_text("utf-8") for path in paths)

    html, css = read(f"{name}/{name}.html"), read("parts.css", f"{name}/{name}.css")
    return {"html": html, "css": css, "js": read(*scripts)}


def component(name: str, *scripts: str) -> Any:
    return st.components.v2.component(name, **files(name, *scripts))


def next_key(kind: str) -> str:
    """For a part that holds no choice. One drawing of a page may have it many times over."""
    drawn = st.session_state.setdefault("parts drawn", {})
    drawn[kind] = drawn.get(kind, 0) + 1
    return f"{kind}-{drawn[kind]}"
