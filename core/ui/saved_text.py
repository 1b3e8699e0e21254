"""What a visitor has typed, and his uploads' tickets. The browser's tab keeps a copy for a reload.

None of it enters a link or the server's disk, and it goes when the tab is closed.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from .state import bound

MOST_TEXTS, LONGEST_TEXT = 40, 100_000
KEEPER = """
export default function ({ data, setTriggerValue }) {
  const stored = JSON.parse(sessionStorage.getItem("typed") ?? "{}");
  sessionStorage.setItem("typed", JSON.stringify({ ...stored, ...data }));
  if (Object.keys(stored).some((name) => !(name in data))) setTriggerValue("restored", stored);
  // After a lost connection the old screen would stay, with files that the server no longer has.
  const app = document.querySelector(".stApp");
  const redraw = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("restored", data);
  });
  const connection = { attributeFilter: ["data-test-connection-state"] };
  if (Object.keys(data).length) redraw.observe(app, connection);
  return () => redraw.disconnect();
}
"""


def typed() -> dict[str, str]:
    texts: dict[str, str] = st.session_state.setdefault("typed", {})
    return texts


def keep_in_browser(key: str = "keeper") -> None:
    def restore() -> None:
        for name, text in list(dict(st.session_state[key].restored or {}).items())[:MOST_TEXTS]:
            typed().setdefault(name, str(text)[:LONGEST_TEXT])

    keeper = st.components.v2.component("keeper", js=KEEPER)
    keeper(key=key, data=typed(), on_restored_change=restore, width="content")


def text_box(widget: Callable[..., Any], label: str, name: str, **options: Any) -> str:
    keep = partial(typed().__setitem__, name)
    return str(bound(widget, label, f"typed:{name}", typed().get(name, ""), keep, **options))


def name_box() -> str:
    # Live, so that a download has the name even if nobody pressed Enter.
    label = "Your name, for what you hand in"
    return text_box(st.text_input, label, "author", max_chars=100, live=True)
