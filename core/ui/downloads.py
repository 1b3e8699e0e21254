"""A run as files. Each is made only when its button is pressed."""

import time
from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from ..formats import csv_bytes, slug
from ..runs.comparison import Cut
from ..runs.report import html_report, python_script, run_json
from ..sources.catalog import credits_for
from .address import whole_link
from .state import bound


def download_button(
    label: str, stem: str, ending: str, is_demo: bool, content: Callable[[], bytes | str]
) -> None:
    name = slug(f"demo {stem}" if is_demo else stem)
    st.download_button(label, content, name + ending, on_click="ignore", icon=":material/download:")


def download_buttons(cut: Cut, extra_files: Mapping[str, tuple[str, Callable[[], bytes]]]) -> None:
    run = cut.run
    credits = [] if run.is_demo else credits_for(run.study)
    # Kept out of the link, which gets shared. A button reads them only when it is pressed.
    cover, link = st.session_state.setdefault("cover", {"author": "", "notes": ""}), whole_link()
    for name, widget, label, limit in (
        ("author", st.text_input, "Your name, for the report", 100),
        ("notes", st.text_area, "Your notes, for the report", 5000),
    ):
        on_change = partial(cover.__setitem__, name)
        bound(widget, label, f"cover:{name}", cover[name], on_change, max_chars=limit)

    def report() -> str:
        # The click that asks for it also ends the typing, and may arrive just before the text.
        time.sleep(0.4)
        return html_report(cut, credits, link=link, **cover)

    files: dict[str, tuple[str, Callable[[], bytes | str]]] = {
        "Predictions (CSV)": (".csv", lambda: csv_bytes(run.predictions.table)),
        "Settings and metrics (JSON)": (".json", lambda: run_json(cut)),
        "Report (HTML)": (".html", report),
        **({"Script (Python)": (".py", lambda: python_script(cut))} if run.recipe else {}),
        **extra_files,
    }
    with st.container(horizontal=True):
        for label, (ending, content) in files.items():
            download_button(label, run.title, ending, run.is_demo, content)
