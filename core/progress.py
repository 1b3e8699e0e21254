"""How long work tells its caller how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, fraction: float, message: str, preview: Any = None, /) -> None:
        """`preview` is a result so far that a page may draw, such as a learning curve."""


def silent(fraction: float, message: str, preview: Any = None) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    """Map a step's own 0 to 1 onto its stretch of the whole."""
    return lambda fraction, message, preview=None: progress(
        start + fraction * (end - start), prefix + message, preview
    )


def each(
    items: Sequence[T], progress: Progress, name: Callable[[T], str] = str
) -> Iterator[tuple[T, Progress]]:
    """Each item with an equal part of the progress, whose messages start with its name."""
    for done, item in enumerate(items):
        yield item, part(progress, done / len(items), (done + 1) / len(items), f"{name(item)}. ")
