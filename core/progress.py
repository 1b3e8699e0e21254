"""How long work tells its caller how far it has got."""

from typing import Any, Protocol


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
