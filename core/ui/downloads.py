"""A run as files. Each is made only when its button is pressed."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import pandas as pd
import streamlit as st

from ..formats import csv_bytes, slug
from ..lessons.sheets import by_question, written_answers
from ..runs.comparison import OperatingPoint
from ..runs.report import Student, html_report, python_script, run_json
from ..sources.catalog import credits_for
from .address import whole_link
from .binding import bound_component
from .browser import next_key, script
from .charts import about_the_screen, caption
from .private_names import private_name
from .saved_text import name_box, text_box, typed

PREDICTIONS = "Predictions (CSV)"
# By its label: the end of a file's name, and what makes its content.
Files = Mapping[str, tuple[str, Callable[[], bytes | str]]]


def _pressed() -> set[str]:
    """The keys of the buttons that wait for their files."""
    keys: set[str] = st.session_state.setdefault("downloads pressed", set())
    return keys


def download_button(
    label: str, stem: str, ending: str, is_demo: bool, content: Callable[[], bytes | str]
) -> None:
    name = slug(f"demo {stem}" if is_demo else stem)
    # The key keeps the button in place while its file's name changes, so that no click is lost.
    key, icon = next_key(f"download-{slug(label)}"), ":material/download:"
    # Streamlit can make the file later by itself, but other visitors' drawings soon delete such a
    # file. One that is part of this drawing stays until this visitor's next.
    file = content() if key in _pressed() else content
    st.download_button(label, file, name + ending, key=key, on_click="ignore", icon=icon)
    _pressed().discard(key)


def draw_again_before_downloads() -> None:
    """The click on a download also ends the typing, so its file must wait for the next drawing."""
    part = script("downloads", "outbox.js", "downloads.js")
    bound_component(part, "before-downloads", {}, lambda edit: _pressed().update(edit["keys"]))


def download_buttons(
    point: OperatingPoint,
    choices: Student,
    history: Callable[[], pd.DataFrame],
    extra_files: Files,
) -> None:
    """`choices` is what the visitor has chosen. What he has typed is added here."""
    run = point.run
    credits = [] if run.is_demo else credits_for(run.study)
    author, texts, link = name_box(), typed(), whole_link() if run.recipe else ""
    # Notes on one upload must not reach the report on another.
    kept_as = "notes" if run.recipe else f"notes-{private_name(run.title)}"
    notes = text_box(st.text_area, "Your notes, for the report", kept_as, max_chars=5000)
    on_screen, checksum = caption(), about_the_screen().get("checksum", "")
    st.caption(
        "The report also holds your costs, your groups, your history and your lesson answers."
    )

    def report() -> str:
        student = replace(
            choices,
            name=author,
            notes=notes,
            caption=on_screen,
            data_checksum=checksum,
            link=link,
            history=history(),
            answers=by_question(written_answers(texts)),
        )
        return html_report(point, credits, student)

    files: Files = {
        PREDICTIONS: (".csv", lambda: csv_bytes(run.predictions.table)),
        "Settings and metrics (JSON)": (".json", lambda: run_json(point, checksum)),
        "Report (HTML)": (".html", report),
        **({"Script (Python)": (".py", lambda: python_script(point))} if run.recipe else {}),
        **extra_files,
    }
    with st.container(horizontal=True):
        for label, (ending, content) in files.items():
            stem = f"{author} {run.title}" if content is report else run.title
            download_button(label, stem, ending, run.is_demo, content)
