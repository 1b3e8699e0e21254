"""Choices about an upload. They name its columns, so they stay in the session and out of links."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from ..disk import digest
from .binding import bound
from .training import compute_private
from .visitors import belongings

T = TypeVar("T")


class Choices:
    """Each file has its own. Only the file in use keeps what was computed from it."""

    def __init__(self, job: str, *contents: bytes) -> None:
        self.key = f"choices:{job}:{digest(*contents)}"
        self.values: dict[str, Any] = st.session_state.setdefault(self.key, {})
        results = belongings().results
        if results.get(job, ("",))[0] != self.key:
            results[job] = (self.key, {})
        self._job = job

    @property
    def _results(self) -> dict[Callable[..., Any], Any]:
        """Looked up each time, so that a widget's callback cannot keep them alive."""
        kept: dict[Callable[..., Any], Any] = belongings().results[self._job][1]
        return kept

    def ask(
        self,
        widget: Callable[..., Any],
        label: str,
        default: Any,
        about: str = "",
        /,
        **options: Any,
    ) -> Any:
        """A question that is `about` something, such as a column, has an answer for each."""
        name = label + about
        on_change = partial(self.values.__setitem__, name)
        value = self.values.get(name, default)
        return bound(widget, label, f"{self.key}:{name}", value, on_change, **options)

    def one(
        self, label: str, options: Sequence[str], default: str, about: str = "", **more: Any
    ) -> str:
        if self.values.get(label + about) not in options:
            self.values.pop(label + about, None)
        return str(self.ask(st.selectbox, label, default, about, options=options, **more))

    def compute(
        self,
        function: Callable[..., T],
        *arguments: Any,
        given: object = None,
    ) -> T:
        """Through the queue, and then kept for as long as `given` stays the same."""
        if function not in self._results or self._results[function][0] != given:
            self._results[function] = (
                given,
                compute_private(function, *arguments),
            )
        result: T = self._results[function][1]
        return result

    def latest(self, function: Callable[..., T]) -> T | None:
        """What `compute` last gave, whatever has changed since."""
        result: T | None = self._results.get(function, (None, None))[1]
        return result
