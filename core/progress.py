"""How long work tells its caller how far it has got."""

from collections.abc import Callable

Progress = Callable[[float, str], None]


def silent(fraction: float, message: str) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float, prefix: str = "") -> Progress:
    """Map a step's own 0 to 1 onto its stretch of the whole."""
    return lambda fraction, message: progress(start + fraction * (end - start), prefix + message)
