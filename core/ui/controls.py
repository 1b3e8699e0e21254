"""Controls that more than one study uses."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from . import address
from .binding import bound_component, button
from .browser import component
from .state import Form


def feature_picker(form: Form[Any], groups: Mapping[str, Mapping[str, str]]) -> None:
    """Features singly and by group. `groups` has each feature's name on screen."""
    offered = [name for group in groups.values() for name in group]

    def switch(edit: dict[str, Any]) -> None:
        names = [name for name in offered if name in edit["names"]]
        others = [name for name in form.value.features if name not in names]
        form.set(features=others + names if edit["isOn"] else others)

    picker = component("picker", "outbox.js", "links.js", "large.js", "picker/picker.js")
    data = {"groups": groups, "inUse": form.value.features, "page": address.page()}
    bound_component(picker, "features", data, switch)


def choose_preset(form: Form[Any], its_settings: Sequence[str]) -> None:
    """Each preset keeps the changes that were made to it."""
    form.control("preset", each_has=its_settings)
    button(
        "Undo my changes to this preset",
        type="tertiary",
        icon=":material/undo:",
        on_click=form.reset,
        args=tuple(its_settings),
        disabled=not any(map(form.is_set, its_settings)),
    )


def advanced(form: Form[Any], *names: str) -> None:
    with st.expander("Advanced", icon=":material/settings:"):
        for name in names:
            form.control(name)
