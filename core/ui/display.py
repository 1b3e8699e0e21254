"""Tables and cards."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import streamlit as st

from ..evaluation.summary import Section


def card(label: str, value: str, beside: str | None = None, meaning: str | None = None) -> None:
    st.metric(label, value, beside, "off", delta_arrow="off", border=True, help=meaning)


def show_table(rows: pd.DataFrame, description: str, **options: Any) -> None:
    """A data grid, which shows text as text. Columns named Probability become bars."""
    bar = st.column_config.ProgressColumn(min_value=0, max_value=1, format="%.3f")
    st.dataframe(
        rows,
        hide_index=True,
        column_config={"Probability": bar},
        placeholder="",
        alt=description,
        **options,
    )


def show_sections(sections: Iterable[Section]) -> None:
    for section in sections:
        st.subheader(section.title, anchor=False)
        if section.note:
            st.markdown(section.note)
        show_table(section.table.round(3), section.title, height="content")
