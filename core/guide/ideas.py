"""Changes of features that are worth a click, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .hints import Hints

MOST_IDEAS = 2


@dataclass(frozen=True)
class Idea:
    label: str
    action: Literal["add", "remove", "only"]
    features: Sequence[str]

    def applied_to(self, in_use: Sequence[str]) -> list[str]:
        others = [feature for feature in in_use if feature not in self.features]
        if self.action == "remove":
            return others
        return [*others, *self.features] if self.action == "add" else list(self.features)


def ideas_from(hints: Hints) -> list[Idea]:
    """The best addition comes first. Where nothing would help, taking away still teaches."""
    gains, in_use = hints.worth_showing, hints.in_use
    additions = [
        Idea(f"Add “{hints.names[feature]}”", "add", [feature])
        for feature, gain in gains.items()
        if gain > 0 and feature not in in_use
    ]
    if len(in_use) == 1:
        return additions[:MOST_IDEAS]
    alone = Idea(f"Only “{hints.names[hints.single]}”", "only", [hints.single])
    removals = [
        Idea(f"Remove “{hints.names[feature]}”", "remove", [feature])
        for feature in reversed(gains)
        if feature in in_use
    ]
    return [*(additions or removals)[:1], alone]
