"""Tables, cards and messages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..errors import DataUnavailableError, LabError
from ..evaluation.summary import Section
from ..formats import chance_text
from ..progress import Progress
from .binding import bound_component
from .browser import component, next_key


def show_error(error: LabError) -> None:
    if isinstance(error, DataUnavailableError):
        notice("The data for this is not available now.", str(error))
    else:
        st.error(str(error), icon=":material/error:")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show a problem that the user can put right as a message, and carry on below it."""
    try:
        yield
    except LabError as error:
        show_error(error)


@contextmanager
def progress_bar(message: str) -> Iterator[Progress]:
    """For work done in the page's own thread."""
    bar = st.progress(0.0, message)

    def progress(fraction: float, message: str, preview: Any = None) -> None:
        bar.progress(fraction, message)

    try:
        yield progress
    finally:
        bar.empty()


def headline(text: str) -> None:
    """The screen's answer. It is never read as Markdown, so it may hold a user's text."""
    st.html(f'<h2 class="headline">{escape(text, quote=False)}</h2>')


def foot(*paragraphs: str) -> None:
    """The settings behind a result, and its credits. Call it last."""
    with st.container(key="foot"):
        for paragraph in filter(None, paragraphs):
            st.caption(paragraph)


def notice(text: str, for_the_host: str = "") -> None:
    """File names and addresses mean nothing to a visitor, so they are folded away."""
    with st.container(key=next_key("notice"), gap=None):
        st.info(text)
        if for_the_host:
            st.expander("If you run this app", type="compact").markdown(for_the_host)


def card_row() -> DeltaGenerator:
    return st.container(horizontal=True, border=True)


def card(label: str, value: str, beside: str | None = None, meaning: str | None = None) -> None:
    st.metric(label, value, beside, "off", delta_arrow="off", help=meaning)


def yes_or_no(flags: pd.Series) -> pd.Series:
    return flags.astype(float).map({1: "Yes", 0: "No"})


def show_table(rows: pd.DataFrame, description: str, digits: int = 0, **options: Any) -> None:
    """A data grid, which shows text as text. Columns named Probability become bars."""
    bar = st.column_config.ProgressColumn(min_value=0, max_value=1, format="%.3f", width=120)
    fixed = st.column_config.NumberColumn(format=f"%.{digits}f")
    formats = dict.fromkeys(rows.select_dtypes(float) if digits else (), fixed)
    st.dataframe(
        rows,
        hide_index=True,
        column_config=formats
        | {"Probability": bar, "Reasons": st.column_config.TextColumn(width=350)},
        placeholder="",
        alt=description,
        **options,
    )


def link_table(
    rows: pd.DataFrame,
    description: str,
    links: Mapping[str, Sequence[str]] | None = None,
    *,
    digits: int = 3,
    most_height: int | None = None,
    buttons: Mapping[str, Callable[[str], None]] | None = None,
) -> None:
    """A table whose text wraps. `links` has an address for each row of a column, by its heading.

    Columns named Probability or Chance are drawn as bars. Each row gets all the `buttons`, whose
    callbacks are given its label in the index.
    """

    def text(value: Any, heading: str) -> str:
        if pd.isna(value):
            return ""
        if heading == "Chance" and heading in bars:
            return chance_text(value, 0)
        if isinstance(value, float):
            return f"{value:.3g}" if 0 < abs(value) < 10**-digits else f"{value:z.{digits}f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    headings, cells = list(map(str, rows.columns)), rows.to_numpy(object)
    # A user's own column of texts may have one of these headings too.
    bars = {
        name: cells[:, place]
        for place, name in enumerate(headings)
        if name in ("Probability", "Chance") and rows.dtypes.iloc[place].kind == "f"
    }
    data = {
        "description": description,
        "headings": headings,
        "rows": [list(map(text, row, headings)) for row in cells.tolist()],
        "links": dict(links or {}),
        "shares": {
            name: np.nan_to_num(bar.astype(float)).round(3).tolist() for name, bar in bars.items()
        },
        "mostHeight": most_height,
        "buttons": list(buttons or {}),
    }
    table, key = component("table", "outbox.js", "links.js", "table/table.js"), next_key("table")
    if not buttons:
        table(key=key, data=data)
        return

    def on_press(edit: dict[str, str]) -> None:
        buttons[edit["button"]](edit["row"])

    bound_component(table, f"buttons:{description}", data | {"keys": list(rows.index)}, on_press)


def show_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        st.subheader(section.title, anchor=False)
        if section.note:
            st.markdown(section.note)
        link_table(section.table, section.title)
