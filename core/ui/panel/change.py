"""What the last change did: its verdict, and how the run stands against the visit's first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ...runs.comparison import Comparison, OperatingPoint, what_is_held_out
from .. import address
from ..histories import history_of, history_of_table
from ..history import History


@dataclass(frozen=True)
class Change:
    comparison: Comparison
    # Which run it is compared with, if the visitor chose one, and how it stands against the first.
    details: str
    # The run before, if it was tested on the same cases.
    earlier: OperatingPoint | None


def remember(
    now: OperatingPoint,
    come_back: Callable[[], None] | None = None,
    also_trained: Sequence[str] = (),
) -> History:
    """Add the run to its history. `come_back` returns to it later, where the link cannot.

    `also_trained` names parameters that shaped the run, and are not among its settings.
    """
    run = now.run
    if come_back:
        history = history_of_table(run.study, run.title)
    else:
        history = history_of(f"{run.study} on {address.page()}", is_private=not run.recipe)
        link = address.written()
        trained = [*run.settings.to_query(), *also_trained]
        come_back = partial(address.edit, {name: link.get(name) for name in trained})
    history.add(run, come_back, address.arrivals())
    return history


def last_change(history: History, now: OperatingPoint) -> Change | None:
    before = history.run(history.against)
    comparison = history.compare(history.against, history.shown, now)
    if not (before and comparison):
        return None
    details = _since_the_first(history, now)
    if history.against == history.chosen:
        details = f"This is against run {history.entries[history.chosen].number}. {details}"
    is_same_test = what_is_held_out(before) == what_is_held_out(now.run)
    return Change(comparison, details, now.of(before) if is_same_test else None)


def _since_the_first(history: History, now: OperatingPoint) -> str:
    """Many small gains, each of which could be chance, can add up to a real one."""
    first = history.first_like(history.shown)
    if first in (history.shown, history.against):
        return ""
    comparison = history.compare(first, history.shown, now)
    verdict = comparison.verdict if comparison else None
    if verdict is None or verdict.change == 0:
        return ""
    standing = f"this is {verdict.word}" if verdict.is_real else "the difference could be chance"
    return f"Against your first run, {standing}: the score {verdict.movement}."
