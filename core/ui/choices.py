"""Choices about an upload. They name its columns, so they stay in the session and out of links."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from ..disk import digest
from .binding import bound
from .training import compute, compute_private
from .visitors import visitor_data

T = TypeVar("T")


@dataclass
class _Computed:
    """What was worked out from the file that a job is using."""

    file: str
    # By function: what it was given, and what it gave.
    given: dict[Callable[..., Any], object] = field(default_factory=dict)
    results: dict[Callable[..., Any], Any] = field(default_factory=dict)


def _computed(job: str) -> _Computed:
    """Looked up each time, so that a widget's callback cannot keep the results alive."""
    computed: _Computed = visitor_data().results.setdefault(job, _Computed(""))
    return computed


def latest_result(job: str, function: Callable[..., T]) -> T | None:
    """What `Choices.compute` last gave, whatever has changed since."""
    return _computed(job).results.get(function)


class Choices:
    """Each file has its own. Only the file in use keeps what was computed from it."""

    def __init__(self, job: str, *contents: bytes) -> None:
        self.checksum = digest(*contents)
        self.key, self.job = f"choices:{job}:{self.checksum}", job
        self.values: dict[str, Any] = st.session_state.setdefault(self.key, {})
        if _computed(job).file != self.key:
            visitor_data().results[job] = _Computed(self.key)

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
        if widget is st.selectbox and value not in options["options"]:
            value = default
        return bound(widget, label, f"{self.key}:{name}", value, on_change, **options)

    def one(
        self, label: str, options: Sequence[str], default: str, about: str = "", **more: Any
    ) -> str:
        return str(self.ask(st.selectbox, label, default, about, options=options, **more))

    def compute(
        self,
        function: Callable[..., T],
        *arguments: Any,
        given: object = None,
        is_public: bool = False,
    ) -> T:
        """Through the queue, and then kept for as long as `given` stays the same."""
        computed = _computed(self.job)
        if function not in computed.results or computed.given[function] != given:
            if is_public:
                # Everyone shares the work. Each gets a copy, since his new rows are kept with it.
                computed.results[function] = deepcopy(compute(function, *arguments))
            else:
                computed.results[function] = compute_private(function, *arguments)
            computed.given[function] = given
        result: T = computed.results[function]
        return result

    def latest(self, function: Callable[..., T]) -> T | None:
        return latest_result(self.job, function)
