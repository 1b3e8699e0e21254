"""Controls that more than one study uses."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from .state import Form, bound


def feature_picker(form: Form[Any], groups: Mapping[str, Mapping[str, str]]) -> None:
    """Features singly and by group."""
    chosen = form.value.features

    def replace(group: Mapping[str, str], members: Iterable[str]) -> None:
        kept = [name for name in form.value.features if name not in group]
        form.set(features=(*kept, *members))

    def switch(group: Mapping[str, str], is_on: bool) -> None:
        replace(group, group if is_on else ())

    with st.expander("Features", icon=":material/tune:"):
        st.caption(f"{len(chosen)} are chosen. A tick turns a whole group on or off.")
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
