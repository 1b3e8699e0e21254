"""Let a visitor overrule how a file's columns were read. Kept in the session, never the link."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from ...allstars.uploads.files import COLUMN_NAMES, Correction, FileReading
from ...disk import digest
from ...errors import quote
from ..state import bound

SCALES = {"": "Work it out", "per game": "Per game", "totals": "Season totals"}
CHOICES = {"": "Ignored"} | dict(sorted(COLUMN_NAMES.items(), key=lambda item: item[1]))


def _key(name: str, content: bytes) -> str:
    """Another file of the same name starts afresh."""
    return digest(name.encode(), content)


def corrections_for(files: Mapping[str, bytes]) -> dict[str, Correction]:
    """By file name. A removed file's corrections go with it."""
    kept = st.session_state.get("corrections", {})
    keys = {name: _key(name, content) for name, content in files.items()}
    st.session_state["corrections"] = {key: kept[key] for key in keys.values() if key in kept}
    return {name: kept[key] for name, key in keys.items() if key in kept}


def show_corrections(
    readings: list[FileReading], files: Mapping[str, bytes], *, is_open: bool
) -> None:
    if readings:
        with st.expander("Correct the columns", expanded=is_open, icon=":material/edit:"):
            for reading in readings:
                _file_controls(reading, _key(reading.name, files[reading.name]))


def _file_controls(reading: FileReading, key: str) -> None:
    def correction() -> Correction:
        current: Correction = st.session_state["corrections"].get(key, Correction())
        return current

    def keep(**changes: Any) -> None:
        st.session_state["corrections"][key] = replace(correction(), **changes)

    def read_as(column: str) -> None:
        # A statistic comes from one heading, so an earlier choice of it gives way.
        others = {
            label: "" if chosen == column else chosen
            for label, chosen in correction().columns.items()
        }
        keep(columns=others | {heading: column})

    chosen_headings = st.session_state.setdefault("headings to correct", {})
    heading = chosen_headings.get(key)
    heading = heading if heading in reading.columns else next(iter(reading.columns))
    st.markdown(quote(reading.name))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.selectbox,
            "Heading",
            f"heading:{key}",
            heading,
            lambda label: chosen_headings.update({key: label}),
            options=list(reading.columns),
        )
        bound(
            st.selectbox,
            "Read it as",
            f"column:{key}",
            reading.columns[heading],
            read_as,
            options=list(CHOICES),
            format_func=CHOICES.get,
        )
        bound(
            st.selectbox,
            "The figures are",
            f"scale:{key}",
            correction().scale or "",
            lambda scale: keep(scale=scale or None),
            options=list(SCALES),
            format_func=SCALES.get,
        )
        st.button(
            "Undo corrections",
            key=f"undo:{key}",
            disabled=correction() == Correction(),
            on_click=lambda: st.session_state["corrections"].pop(key, None),
        )
