"""Put a chart on the page."""

import pandas as pd
import streamlit as st

from ..charts.design import Picture, Spec


def show(spec: Spec, title: str, **datasets: pd.DataFrame) -> None:
    """The title is page text, which wraps on a phone where a chart's own would be cut."""
    st.markdown(f"**{title}**")
    st.vega_lite_chart(spec=spec | {"datasets": datasets}, width="stretch", alt=title)


def draw(picture: Picture) -> None:
    show(picture.spec, picture.title, **picture.datasets)
