"""Parts of a page that run in the browser. Their scripts are joined here, with no build step."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from ..disk import digest


@cache
def _read(*paths: str) -> str:
    return "\n".join((Path(__file__).parent / path).read_text("utf-8") for path in paths)


def files(name: str, *scripts: str) -> dict[str, Any]:
    """A part's HTML and CSS are named after it. Any more CSS is listed with its scripts."""
    styles = [path for path in scripts if path.endswith(".css")]
    return {
        "html": _read(f"{name}/{name}.html"),
        "css": _read("parts.css", f"{name}/{name}.css", *styles),
        "js": _read(*(path for path in scripts if path not in styles)),
    }


def component(name: str, *scripts: str) -> Any:
    return st.components.v2.component(name, **files(name, *scripts))


def script(name: str, *scripts: str) -> Any:
    """A part that draws nothing."""
    return st.components.v2.component(name, js=_read(*scripts))


class Large:
    """Data for a component that is too large to send with every drawing."""

    def __init__(self, place: str, value: dict[str, Any]) -> None:
        """The browser keeps one value in each place."""
        content = json.dumps(value).encode()
        self._place, self._version = place, digest(content)
        self._content = b'["%s","%s",%s]' % (place.encode(), self._version.encode(), content)

    def sent(self) -> dict[str, Any]:
        """What the component's own data must hold, for `withLarge` in its script."""
        keep = st.components.v2.component(
            "large", js=_read("large.js") + "export default keepLarge;"
        )
        keep(key=f"large-{self._place}", data=self._content)
        return {"large": {"place": self._place, "version": self._version}}


def next_key(kind: str) -> str:
    """For a part that holds no choice. One drawing of a page may have it many times over."""
    drawn = st.session_state.setdefault("parts drawn", {})
    drawn[kind] = drawn.get(kind, 0) + 1
    return f"{kind}-{drawn[kind]}"
