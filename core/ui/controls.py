"""Controls that more than one study uses."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from .state import Form, bound

MOST_WITHOUT_SCROLLING, SCROLLING_HEIGHT = 20, 430


def feature_picker(form: Form[Any], groups: Mapping[str, Mapping[str, str]]) -> None:
    """Features singly and by group."""
    chosen = form.value.features

    def replace(group: Mapping[str, str], members: Iterable[str]) -> None:
        kept = [name for name in form.value.features if name not in group]
        form.set(features=(*kept, *members))

    def switch(group: Mapping[str, str], is_on: bool) -> None:
        replace(group, group if is_on else ())

    with st.container(
        key="all-or-none", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"
    ):
        st.markdown(f"**Features** ({len(chosen)})", width="stretch")
        everything = [name for group in groups.values() for name in group]
        st.button("All", on_click=form.set, kwargs={"features": everything})
        st.button("None", on_click=form.set, kwargs={"features": ()})
    height: Any = SCROLLING_HEIGHT if len(everything) > MOST_WITHOUT_SCROLLING else "content"
    with st.container(key="features", height=height, border=True, gap="xsmall"):
        for title, group in groups.items():
            members = [name for name in group if name in chosen]
            bound(
                st.checkbox, f"**{title}**", f"group:{title}", bool(members), partial(switch, group)
            )
            bound(
                st.pills,
                title,
                f"features:{title}",
                members,
                partial(replace, group),
                options=list(group),
                format_func=group.get,
                selection_mode="multi",
                label_visibility="collapsed",
            )


def advanced(form: Form[Any], *names: str) -> None:
    with st.expander("Advanced", icon=":material/settings:"):
        for name in names:
            form.control(name)
