"""Show each column's type and whether it is used, and let the visitor change both."""

from functools import partial
from typing import Any

import streamlit as st

from ...errors import quote
from ...own.reading.columns import TYPES
from ...own.reading.profile import Profile
from ...own.run import OwnRun
from ...own.splitting.split import NOT_CHOSEN
from ..binding import bound
from ..choices import Choices
from ..guide import HINT_MEANING, NO_HINTS, gain_text

ROWS_WITHOUT_SCROLLING = 7


def column_editor(
    choices: Choices,
    found: Profile,
    label: str,
    latest: OwnRun | None,
    *,
    holdout_column: str = "",
    can_flip: bool = False,
) -> dict[str, Any]:
    """The settings that the visitor's changes amount to. `latest` has what we did by ourselves."""
    types, ticks, flips = (
        choices.values.setdefault(key, {}) for key in ("types", "ticks", "flips")
    )
    names = [name for name in found.types if name != label]
    report = latest.columns.to_dict("index") if latest else {}

    gains = latest.hints.worth_showing if latest and latest.hints else {}

    def type_of(name: str) -> str:
        return str(types.get(name) or report.get(name, {}).get("type") or found.types[name])

    def can_be_used(name: str) -> bool:
        return name != holdout_column and type_of(name) not in ("id", "text")

    def is_used(name: str) -> bool:
        # Until a run has worked, most columns are features and few are scores.
        usually = report.get(name, {}).get("used", not can_flip)
        return can_be_used(name) and ticks.get(name, usually)

    def row(name: str) -> None:
        def ask(widget: Any, text: str, answers: dict[str, Any], value: Any, **more: Any) -> None:
            key = f"{choices.key}:{widget.__name__}:{name}"
            bound(widget, text, key, value, partial(answers.__setitem__, name), **more)

        ask(
            st.checkbox,
            quote(name),
            ticks,
            is_used(name),
            disabled=not can_be_used(name),
            width=240,
        )
        hidden_label = {"label_visibility": "collapsed", "width": 150}
        kinds = {"options": list(TYPES), "format_func": TYPES.get}
        ask(st.selectbox, f"Type of {quote(name)}", types, type_of(name), **kinds, **hidden_label)
        if can_flip and is_used(name):
            ask(st.toggle, "Flip: lower means yes", flips, flips.get(name, False))
        if name in gains and is_used(name) == report[name]["used"]:
            colour = "green" if gains[name] > 0 else "red"
            st.markdown(f":{colour}[**{gain_text(gains[name])}**]", width="content")
        reason = report.get(name, {}).get("reason")
        is_a_surprise = reason and reason != NOT_CHOSEN
        example = f"Such as {quote(found.examples[name])}"
        st.caption(f"Left out: {reason}." if is_a_surprise else example)

    title = f"Columns: we use {sum(map(is_used, names))} of {len(names)}. Check or change them."
    # The title changes, so the box is told whether it was open.
    is_open = choices.values.get("is_open", False)
    on_toggle = partial(choices.values.__setitem__, "is_open")
    box = bound(st.expander, title, f"{choices.key}:columns", is_open, on_toggle, expanded=is_open)
    if is_open:
        is_long = len(names) > ROWS_WITHOUT_SCROLLING
        with box, st.container(height=380 if is_long else "content", border=False, gap="xsmall"):
            for name in names:
                with st.container(horizontal=True, vertical_alignment="center"):
                    row(name)
        if latest and latest.hints:
            box.caption(HINT_MEANING if gains else NO_HINTS)

    ticked = {name: ticks[name] for name in names if name in ticks and can_be_used(name)}
    settings = {
        "types": tuple(f"{name}={types[name]}" for name in names if name in types),
        "use": tuple(name for name in ticked if ticked[name]),
        "ignore": tuple(name for name in ticked if not ticked[name]),
    }
    if can_flip:
        settings["flip"] = tuple(name for name in names if flips.get(name) and is_used(name))
    return settings
