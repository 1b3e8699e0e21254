"""Keep each control in step with the value that it shows, however slow the connection is.

Streamlit's browser sends every control's value with every click, and a click can cross an answer
that is still on its way. Two rules keep the visitor's last action in force. We overwrite a control
only when it shows the wrong value. And a value counts as an edit only if the visitor put it there.
"""

import inspect
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import streamlit as st

# The key of a hidden box. The browser sends it back, which tells us the last drawing that it saw.
DRAWING = "drawing-number"
# These two always show what the last answer said, even if nothing was assigned to them.
CONTAINERS = (st.tabs, st.expander)


@dataclass
class _Control:
    value: Any
    on_change: Callable[[Any], None]
    # How a list writes the value. The browser holds these words, and not the value.
    wording: object
    in_browser: Any
    # The values that we have sent and the browser has not seen yet, by their drawing's number.
    on_the_way: dict[int, Any] = field(default_factory=dict)

    def take_edit(self, reported: Any, last_seen: int) -> None:
        for drawing in [drawing for drawing in self.on_the_way if drawing <= last_seen]:
            self.in_browser = self.on_the_way.pop(drawing)
        if _differ(reported, self.in_browser) and _differ(reported, self.value):
            self.on_change(reported)
            self.value = reported
        self.in_browser = reported

    def will_show(self) -> Any:
        return [self.in_browser, *self.on_the_way.values()][-1]


@dataclass
class _Inbox:
    """The numbered edits of one of our own components. Its other end is `Outbox` in outbox.js."""

    on_edit: Callable[[Any], None]
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    taken: int = 0

    def take_edit(self, reported: Any, last_seen: int) -> None:
        outbox = reported.get("outbox")
        if not outbox or outbox["to"] != self.name:
            return
        for number, edit in outbox["edits"]:
            if number > self.taken:
                self.on_edit(edit)
                self.taken = number


def _differ(one: Any, other: Any) -> bool:
    """The order in which several things were chosen is no difference."""
    if isinstance(one, list) and isinstance(other, list):
        return set(one) != set(other)
    return bool(one != other)


def _controls() -> dict[str, Any]:
    controls: dict[str, Any] = st.session_state.setdefault("controls", {})
    return controls


def take_edits() -> None:
    """Call this before anything is drawn.

    Streamlit's own callbacks will not do: they are dropped when a second click follows at once.
    """
    last_seen = st.session_state.get(DRAWING, 0)
    for key, control in list(_controls().items()):
        if key in st.session_state:
            control.take_edit(st.session_state[key], last_seen)
        else:
            del _controls()[key]


def button(
    label: str,
    key: str | None = None,
    *,
    on_click: Callable[..., Any],
    args: Sequence[Any] = (),
    kwargs: dict[str, Any] | None = None,
    **options: Any,
) -> bool:
    """A click also ends the typing in a box, and that edit must come first."""

    def press() -> None:
        take_edits()
        on_click(*args, **kwargs or {})

    return st.button(label, key, on_click=press, **options)


def number_this_drawing() -> None:
    st.session_state["drawings"] = st.session_state.get("drawings", 0) + 1
    st.session_state[DRAWING] = st.session_state["drawings"]
    st.number_input("Drawing", key=DRAWING, value=0, width=1, label_visibility="collapsed")


def bound(
    widget: Callable[..., Any],
    label: Any,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **options: Any,
) -> Any:
    """A widget that shows `value`, and calls `on_change` with the visitor's edits."""
    choices = options.get("options") if widget is st.selectbox else None
    wording = options.get("format_func", str)(value) if choices else None

    def report(edited: Any) -> None:
        # A list whose entries were reworded can send old words back in place of a value.
        if choices is None or edited in choices:
            on_change(edited)

    control = _controls().setdefault(key, _Control(value, report, wording, in_browser=value))
    is_wrong = (
        _differ(st.session_state.get(key, value), value)
        or _differ(control.will_show(), value)
        or wording != control.wording
    )
    if is_wrong or widget in CONTAINERS:
        st.session_state[key] = value
        control.on_the_way[st.session_state["drawings"]] = value
    control.value, control.on_change, control.wording = value, report, wording
    return widget(label, key=key, **options | _starting_at(widget, value, options))


def _starting_at(widget: Callable[..., Any], value: Any, options: dict[str, Any]) -> dict[str, Any]:
    """A widget that is new to the browser shows its default, so the default must be the value."""
    if widget in CONTAINERS:
        return {"on_change": "rerun"}
    keyword = _keyword_for_default(widget)
    if keyword == "index":
        return {"index": None if value is None else list(options["options"]).index(value)}
    return {keyword: value}


@cache
def _keyword_for_default(widget: Callable[..., Any]) -> str:
    keywords = inspect.signature(widget).parameters
    return next(keyword for keyword in ("value", "index", "default") if keyword in keywords)


def bound_component(
    draw: Callable[..., Any], key: str, data: dict[str, Any], on_edit: Callable[[Any], None]
) -> None:
    """Draw a component of ours. `on_edit` gets each of its edits once, in the visitor's order."""
    inbox = _controls().setdefault(key, _Inbox(on_edit))
    inbox.on_edit = on_edit
    receipt = {"name": inbox.name, "taken": inbox.taken}
    # Streamlit passes on only the state that has a callback.
    draw(key=key, data=data | {"inbox": receipt}, on_outbox_change=lambda: None)
