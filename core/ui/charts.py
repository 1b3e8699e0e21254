"""Put a chart on the page, with a button that saves it as a picture that can stand alone."""

from datetime import date

import pandas as pd
import streamlit as st

from ..charts.design import Picture, Spec
from ..formats import slug
from .browser import component, next_key

LONGEST_FILE_NAME = 100


def describe_charts(**about: str) -> None:
    """Say what is on screen, for whatever is seen without the page: pictures, Present, reports.

    The parts are the `subject` (such as the season), `data_set`, `beta`, `caveats`, `warnings`,
    `source` and `checksum`.
    """
    about_the_screen().update(about)


def about_the_screen() -> dict[str, str]:
    about: dict[str, str] = st.session_state.setdefault("about charts", {})
    return about


def warn(text: str, icon: str = ":material/warning:") -> None:
    """A warning about the result. It goes wherever the result goes."""
    st.warning(text, icon=icon)
    describe_charts(warnings=f"{about_the_screen().get('warnings', '')} {text}".strip())


def caption() -> str:
    """The subject, and all that a reader must know to read the result rightly."""
    about = about_the_screen()
    parts = [about.get(part) for part in ("subject", "data_set", "beta", "caveats", "warnings")]
    return " ".join(f"{part.rstrip('.')}." for part in parts if part).replace("`", "")


def about_picture(title: str) -> dict[str, str]:
    about, title, today = about_the_screen(), title.replace("`", ""), date.today()
    subject, source = about.get("subject", ""), about.get("source", "")
    name = slug(f"{'demo' if source.startswith('Demo') else ''} {subject} {title}")
    return {
        "title": title,
        "subject": caption(),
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
