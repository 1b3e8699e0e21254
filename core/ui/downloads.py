"""A run as files. Each is made only when its button is pressed."""

import time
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
from .saved_text import name_box, text_box, typed

# By its label: the end of a file's name, and what makes its content.
Files = Mapping[str, tuple[str, Callable[[], bytes | str]]]


def download_button(
    label: str, stem: str, ending: str, is_demo: bool, content: Callable[[], bytes | str]
) -> None:
    name = slug(f"demo {stem}" if is_demo else stem)
    st.download_button(label, content, name + ending, on_click="ignore", icon=":material/download:")


def download_buttons(
    cut: OperatingPoint,
    choices: Student,
    history: Callable[[], pd.DataFrame],
    extra_files: Files,
) -> None:
    """`choices` is what the visitor has chosen. What he has typed is added when he asks."""
    run = cut.run
    credits = [] if run.is_demo else credits_for(run.study)
    author, texts, link = name_box(), typed(), whole_link() if run.recipe else ""
    text_box(st.text_area, "Your notes, for the report", "notes", max_chars=5000)
    st.caption(
        "The report also holds your costs, your groups, your history and your lesson answers."
    )

    def report() -> str:
        # The click that asks for it also ends the typing, and may arrive just before the text.
        time.sleep(0.4)
        student = replace(
            choices,
            name=texts.get("author", ""),
            notes=texts.get("notes", ""),
            link=link,
            history=history(),
            answers=by_question(written_answers(texts)),
        )
        return html_report(cut, credits, student)

    files: Files = {
        "Predictions (CSV)": (".csv", lambda: csv_bytes(run.predictions.table)),
        "Settings and metrics (JSON)": (".json", lambda: run_json(cut)),
        "Report (HTML)": (".html", report),
        **({"Script (Python)": (".py", lambda: python_script(cut))} if run.recipe else {}),
        **extra_files,
    }
    with st.container(horizontal=True):
        for label, (ending, content) in files.items():
            stem = f"{author} {run.title}" if content is report else run.title
            download_button(label, stem, ending, run.is_demo, content)
