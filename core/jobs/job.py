"""One piece of work, and how far it has got."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

Request = tuple[Callable[..., Any], tuple[Hashable, ...]]


@dataclass(frozen=True)
class Private:
    """A call on one visitor's own files. It is never shared, and its result is never kept."""

    # Equal only for the same visitor and the same inputs, so that a rerun keeps its place.
    token: str
    arguments: tuple[Any, ...] = field(compare=False)
    is_large: bool = False


class Stopwatch:
    def __init__(self) -> None:
        # The seconds before its last start, and that moment while it runs.
        self._state: tuple[float, float | None] = (0.0, None)

    @property
    def seconds(self) -> float:
        before, since = self._state
        return before if since is None else before + time.monotonic() - since

    def start(self) -> None:
        self._state = (self.seconds, time.monotonic())

    def stop(self) -> None:
        self._state = (self.seconds, None)


@dataclass(eq=False)
class Job:
    request: Request
    # The time that it has had on a worker, without the time that it stood still.
    clock: Stopwatch = field(default_factory=Stopwatch)
    # The processor time that it has used since it last started.
    work_seconds: float = 0.0
    started_at: float = 0.0
    in_line_since: float = field(default_factory=time.monotonic)
    # What its clock showed when its last turn ended.
    turn_ended_at: float = 0.0
    must_restart: bool = False
    has_given_way: bool = False
    has_crashed: bool = False
    # The visitor who may want it next. It is None once anyone has really asked for it.
    suggested_to: Hashable = None
    step: tuple[Any, ...] = (0.0, "Starting")
    is_running: bool = False
    finished: threading.Event = field(default_factory=threading.Event)
    value: Any = None
    error: Exception | None = None
    # Until when it is wanted, for each visitor and each time that he has watched it.
    wanted_until: dict[tuple[Hashable, object], float] = field(default_factory=dict)

    @property
    def private(self) -> Private | None:
        return next((item for item in self.request[1] if isinstance(item, Private)), None)

    @cached_property
    def is_large(self) -> bool:
        """Whether it takes a large data set or a large upload, which fills much of its worker."""
        if self.private:
            return self.private.is_large
        return any(getattr(item, "is_set_aside", False) for item in self.request[1])

    def end_turn_after(self, seconds: float) -> None:
        if self.clock.seconds - self.turn_ended_at >= seconds:
            self.in_line_since, self.turn_ended_at = time.monotonic(), self.clock.seconds

    def result(self) -> Any:
        self.finished.wait()
        if self.error:
            raise self.error
        return self.value
