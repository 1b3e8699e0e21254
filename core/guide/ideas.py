"""Changes of features that are worth a click, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .hints import Hints

MOST_IDEAS = 2
# Whoever has no more features than this is building a small model, and need not start again.
A_FEW = 4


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
    """The best additions, and one feature alone. A removal is offered only if it would help."""
    in_use = hints.in_use
    helpful = [
        Idea(f"Remove “{hints.names[feature]}”", "remove", [feature])
        if feature in in_use
        else Idea(f"Add “{hints.names[feature]}”", "add", [feature])
        for feature, gain in hints.worth_showing.items()
        if gain > 0
    ]
    if len(in_use) <= A_FEW:
        return helpful[:MOST_IDEAS]
    return [*helpful[:1], Idea(f"Only “{hints.names[hints.single]}”", "only", [hints.single])]
