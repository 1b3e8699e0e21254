"""Put a chart on the page, with a button that saves it as a picture that can stand alone."""

from datetime import date

import pandas as pd
import streamlit as st

from ..charts.design import Picture, Spec
from ..formats import slug
from .browser import component, next_key

LONGEST_FILE_NAME = 100


def describe_charts(**about: str) -> None:
    """Set the `subject` (such as the season), `source` or `caveats` of the saved pictures."""
    st.session_state.setdefault("about charts", {}).update(about)


def about_picture(title: str) -> dict[str, str]:
    about, title, today = (
        st.session_state.get("about charts", {}),
        title.replace("`", ""),
        date.today(),
    )
    subject, source = about.get("subject", ""), about.get("source", "")
    name = slug(f"{'demo' if source.startswith('Demo') else ''} {subject} {title}")
    return {
        "title": title,
        "subject": ". ".join(filter(None, [subject, about.get("caveats")])),
        "credit": f"{source} Made with All-Star Lab on {today.day} {today:%B %Y}.",
        "file": f"{name[:LONGEST_FILE_NAME].strip('-')}.png",
    }


def show(spec: Spec, title: str, **datasets: pd.DataFrame) -> None:
    """The title is page text, which wraps on a phone where a chart's own would be cut."""
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, wrap=False):
            st.markdown(f"**{title}**", width="stretch")
            save = component("save", "save/picture.js", "save/save.js")
            save(key=next_key("save"), data=about_picture(title), width="content")
        st.vega_lite_chart(spec=spec | {"datasets": datasets}, width="stretch", alt=title)


def draw(picture: Picture) -> None:
    show(picture.spec, picture.title, **picture.datasets)
