"""One store of settings for each visitor, mirrored in the URL and kept across pages."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st

from ..errors import LabError
from ..settings import Settings, Spec, as_text

S = TypeVar("S", bound=Settings)


def _store() -> dict[str, str]:
    store: dict[str, str] = st.session_state.setdefault("settings", {})
    return store


def _write_url() -> None:
    if st.query_params.to_dict() != _store():
        st.query_params.from_dict(_store())


def adopt_link(page: str, kinds: Sequence[type[Settings]]) -> list[str]:
    """On arriving at a page, take its link's settings. Returns a note for each bad value."""
    st.session_state["just_arrived"] = st.session_state.get("page") != page
    st.session_state["page"] = page
    notes = []
    if just_arrived() and st.query_params:
        specs = {kind.prefix + name: spec for kind in kinds for name, spec in kind.specs().items()}
        _store().clear()
        for parameter in specs.keys() & st.query_params.keys():
            try:
                _store()[parameter] = as_text(specs[parameter].parse(st.query_params[parameter]))
            except LabError as error:
                notes.append(f"{error} The link's value was replaced by the default.")
    _write_url()
    return notes


def link(**changes: Any) -> dict[str, str]:
    """The visitor's settings with some parameters changed, as a link's query."""
    return _store() | {name: as_text(value) for name, value in changes.items()}


def pairs(text: str) -> dict[str, str]:
    """Read a setting that holds several choices, as in "points:30,games:70"."""
    return dict(item.split(":", 1) for item in text.split(",") if ":" in item)


def pairs_text(choices: Mapping[str, Any]) -> str:
    return ",".join(f"{key}:{value}" for key, value in choices.items())


def just_arrived() -> bool:
    return bool(st.session_state["just_arrived"])


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_change: Callable[[Any], None],
    **options: Any,
) -> Any:
    """A widget that shows `value` and reports edits, holding no state of its own."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return widget(label, key=key, on_change=lambda: on_change(st.session_state[key]), **options)


class Form(Generic[S]):
    """Reads, changes and draws the settings of one class."""

    def __init__(self, kind: type[S], **forced: Any) -> None:
        self._kind = kind
        self._forced = {kind.prefix + name: as_text(value) for name, value in forced.items()}

    @property
    def value(self) -> S:
        return self._kind.from_query(_store() | self._forced)

    def set(self, **values: Any) -> None:
        _store().update({self._kind.prefix + name: as_text(v) for name, v in values.items()})
        _write_url()

    def reset(self, *names: str) -> None:
        for name in names:
            _store().pop(self._kind.prefix + name, None)
        _write_url()

    def restore(self, settings: S) -> None:
        """Go back to earlier settings, writing only those that differ."""
        for name in self._kind.specs():
            if getattr(self.value, name) != getattr(settings, name):
                self.set(**{name: getattr(settings, name)})

    def control(
        self,
        name: str,
        widget: Callable[..., Any] | None = None,
        *,
        resets: Sequence[str] = (),
        **options: Any,
    ) -> Any:
        """The usual widget for the setting's type, unless another is given."""
        spec, value = self._kind.specs()[name], getattr(self.value, name)
        usual, details = _usual_widget(spec)

        def on_change(edited: Any) -> None:
            self.reset(*resets)
            # A field that was emptied goes back to its default.
            self.reset(name) if edited is None else self.set(**{name: edited})

        shown = list(value) if isinstance(value, tuple) else value
        options = {"help": spec.help} | details | options
        return bound(widget or usual, spec.label, self._key(name), shown, on_change, **options)

    def choose(
        self, name: str, choices: Mapping[Any, str], fallback: Any, *, resets: Sequence[str] = ()
    ) -> Any:
        """A list whose entries depend on the data. A value that is not there falls back."""
        spec, value = self._kind.specs()[name], getattr(self.value, name)
        if value not in choices:
            if value != spec.default:
                st.caption(f"{spec.label}: that choice is not available, so it was replaced.")
            value = fallback
            # A blank default means "whichever suits the data", so it is left to follow.
            self.set(**{name: value}) if spec.default else self.reset(name)

        def on_change(edited: Any) -> None:
            self.reset(*resets)
            self.set(**{name: edited})

        options = {"options": list(choices), "format_func": choices.get, "help": spec.help}
        return bound(st.selectbox, spec.label, self._key(name), value, on_change, **options)

    def _key(self, name: str) -> str:
        return f"control:{self._kind.prefix}{name}"


def _usual_widget(spec: Spec) -> tuple[Callable[..., Any], dict[str, Any]]:
    if isinstance(spec.default, bool):
        return st.toggle, {}
    if spec.choices is not None:
        details = {"options": list(spec.choices), "format_func": spec.choices.get}
        if isinstance(spec.default, tuple):
            return st.pills, details | {"selection_mode": "multi"}
        return partial(st.segmented_control, required=True), details
    if isinstance(spec.default, str):
        return st.text_input, {"max_chars": 100}
    bounds = {"min_value": spec.low, "max_value": spec.high}
    if isinstance(spec.default, (int, float)):
        widget = st.number_input if spec.high > 10_000 else st.slider
        return widget, bounds | {"step": spec.step}
    return st.date_input, bounds
