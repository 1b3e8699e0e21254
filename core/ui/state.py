"""Controls that hold no state: each shows its setting from the link, and edits the link."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from ..errors import quote
from ..settings import Settings, Spec, as_text
from . import address
from .binding import bound

S = TypeVar("S", bound=Settings)


def pairs(items: str | Sequence[str]) -> dict[str, str]:
    """Read a setting that holds several choices, as in "points:30,games:70"."""
    choices = {}
    for item in items.split(",") if isinstance(items, str) else items:
        name, _, value = item.partition(":")
        if name:
            choices[name] = value
    return choices


def pairs_text(choices: Mapping[str, Any]) -> str | None:
    """None if there are no choices, which takes the setting out of the link."""
    return ",".join(f"{key}:{value}" for key, value in choices.items()) or None


@lru_cache(maxsize=256)
def _parsed(read: Callable[..., Settings], query: tuple[tuple[str, str], ...]) -> Settings:
    """Every control asks for the settings, and they cannot change, so one object serves all."""
    return read(dict(query))


class Form(Generic[S]):
    """Reads, changes and draws the settings of one class."""

    def __init__(self, kind: type[S]) -> None:
        self._kind = kind

    @property
    def value(self) -> S:
        prefix, specs = self._kind.prefix, self._kind.specs()
        query = address.in_use()
        its_own = [
            (name, text) for name, text in query.items() if name.removeprefix(prefix) in specs
        ]
        return cast(S, _parsed(self._kind.from_query, tuple(its_own)))

    def is_set(self, name: str) -> bool:
        """False while the setting follows its default or its preset."""
        return address.is_written(self._kind.prefix + name)

    def is_set_for_any(self, name: str) -> bool:
        """Whether any owner has a value for this setting."""
        written = (parameter.partition(address.OF)[0] for parameter in address.written())
        return self._kind.prefix + name in written

    def _parameters(self, values: Mapping[str, Any]) -> dict[str, str | None]:
        return {
            self._kind.prefix + name: None if value is None else as_text(value)
            for name, value in values.items()
        }

    def set(self, **values: Any) -> None:
        """For callbacks. None puts a setting back to its default."""
        address.edit(self._parameters(values))

    def reset(self, *names: str) -> None:
        self.set(**dict.fromkeys(names))

    def belong(self, names: Sequence[str], owner: object) -> None:
        """These settings are about `owner`, such as a season. The link keeps each owner's."""
        address.give_owner([self._kind.prefix + name for name in names], str(owner))

    def switch(self, names: Sequence[str], leaving: str, entering: str) -> None:
        """Put these settings aside, and fetch those of the tab, table or preset being entered."""
        prefix, link = self._kind.prefix, address.written()
        aside = st.session_state.setdefault(f"aside:{prefix}{names}", {})
        aside[leaving] = {name: link.get(prefix + name) for name in names}
        self.reset(*names)
        self.set(**aside.get(entering, {}))

    def restore(self, earlier: S) -> None:
        """Go back to earlier settings, and keep the link as short as they allow."""

        def differs(name: str) -> bool:
            return bool(getattr(self.value, name) != getattr(earlier, name))

        # In the order of the fields, because a preset decides the defaults of those after it.
        for name in filter(differs, self._kind.specs()):
            self.reset(name)
            default_is_wrong = differs(name)
            if default_is_wrong:
                self.set(**{name: getattr(earlier, name)})

    def override(self, why: str = "", /, **values: Any) -> None:
        """Use other values for this drawing, and leave the link as it is. None is the default."""
        address.override(self._parameters(values), why)

    def complete(self, **values: Any) -> None:
        """While drawing, write values that the link has left open."""
        address.complete(self._parameters(values))

    def control(
        self,
        name: str,
        widget: Callable[..., Any] | None = None,
        *,
        each_has: Sequence[str] = (),
        shown: Any = None,
        **options: Any,
    ) -> Any:
        """The usual widget for the setting's type, unless another is given.

        `each_has` names the settings for which each of its values keeps choices of its own.
        `shown` is displayed in place of a default that would mean nothing to a visitor.
        """
        spec, value = self._kind.specs()[name], getattr(self.value, name)
        if widget is None:
            widget, details = _usual_widget(spec)
        else:
            details = _choices_of(spec)
        if shown is None:
            shown = list(value) if isinstance(value, tuple) else value
        on_change = partial(self._edited, name, each_has)
        options = {"help": spec.help, "on_change": on_change} | details | options
        return bound(widget, spec.label, self.key(name), shown, **options)

    def one_of(self, name: str, choices: Mapping[Any, str], fallback: Any) -> Any:
        """The setting's value if the data offers it. Otherwise it is ignored for now."""
        spec, value = self._kind.specs()[name], getattr(self.value, name)
        if value in choices:
            return value
        why = ""
        if self.is_set(name):
            # A text that the setting has no name for is an id, which means nothing to a reader.
            is_an_id = isinstance(value, str) and not spec.choices
            asked = "the earlier choice" if is_an_id else quote(spec.describe(value))
            shown = quote(choices[fallback])
            why = f"{spec.label}: {asked} is not available here, so {shown} is shown."
        # A blank default means "whichever suits the data", so it is left to follow.
        self.override(why, **{name: fallback if spec.default else None})
        return fallback

    def choose(
        self,
        name: str,
        choices: Mapping[Any, str],
        fallback: Any,
        *,
        each_has: Sequence[str] = (),
        **options: Any,
    ) -> Any:
        """A list whose entries depend on the data. A value that is not there falls back."""
        spec, value = self._kind.specs()[name], self.one_of(name, choices, fallback)
        options |= {"options": list(choices), "format_func": choices.get, "help": spec.help}
        on_change = partial(self._edited, name, each_has)
        return bound(st.selectbox, spec.label, self.key(name), value, on_change, **options)

    def span(
        self,
        label: str,
        ends: tuple[str, str],
        choices: Sequence[int],
        **options: Any,
    ) -> Any:
        """Two settings as one range over `choices`, which ascend."""
        asked = [getattr(self.value, name) for name in ends]
        inside = [choice for choice in choices if asked[0] <= choice <= asked[1]] or choices
        shown = (inside[0], inside[-1])
        for name, before, after in zip(ends, asked, shown, strict=True):
            if before != after and (self.is_set(name) or inside is choices):
                self.override(f"{label}: changed to fit the data.", **{name: after})
        describe = self._kind.specs()[ends[0]].describe
        if len(choices) == 1:
            st.caption(f"{label}: {describe(choices[0])}")
            return shown

        def on_change(edited: tuple[int, int]) -> None:
            self.set(**dict(zip(ends, edited, strict=True)))

        options |= {"options": choices, "format_func": describe}
        return bound(st.select_slider, label, self.key(ends[0]), shown, on_change, **options)

    def _edited(self, name: str, each_has: Sequence[str], value: Any) -> None:
        self.switch(each_has, as_text(getattr(self.value, name)), as_text(value))
        self.set(**{name: value})

    def key(self, name: str) -> str:
        return f"control:{self._kind.prefix}{name}"


def _choices_of(spec: Spec) -> dict[str, Any]:
    return {"options": list(spec.choices), "format_func": spec.choices.get} if spec.choices else {}


def _usual_widget(spec: Spec) -> tuple[Callable[..., Any], dict[str, Any]]:
    if isinstance(spec.default, bool):
        return st.toggle, {}
    if spec.choices is not None:
        if isinstance(spec.default, tuple):
            return st.pills, _choices_of(spec) | {"selection_mode": "multi"}
        return st.segmented_control, _choices_of(spec) | {"required": True}
    if isinstance(spec.default, str):
        return st.text_input, {"max_chars": 100}
    bounds = {"min_value": spec.low, "max_value": spec.high}
    if isinstance(spec.default, (int, float)):
        if isinstance(spec.default, float):
            # Every digit, so that a link's value between two steps is shown as it is.
            bounds["format"] = "%g"
        widget = st.number_input if spec.high > 10_000 else st.slider
        return widget, bounds | {"step": spec.step}
    return st.date_input, bounds
