"""The rule that turns scores into picks. The page, the report, the command and Python share it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from ..errors import quote
from ..formats import counted, exact_text, listed
from .metrics import top_picks


@dataclass(frozen=True)
class Rule:
    threshold: float
    # The column that forms the groups, and the thresholds of those groups that have their own.
    column: str = ""
    group_thresholds: Mapping[str, float] = field(default_factory=dict)
    at_most: int | None = None
    # Whether we chose the threshold, because the user gave none.
    is_suggested: bool = False

    def picks(self, scores: pd.Series, groups: pd.Series | None = None) -> pd.Series:
        """A limit raises every threshold by the same amount, so the groups keep their distance."""
        thresholds: pd.Series | float = self.threshold
        if self.group_thresholds and groups is not None:
            own = groups.astype("str").map(self.group_thresholds)
            thresholds = own.astype(float).fillna(self.threshold)
        passes = scores >= thresholds
        if self.at_most is None:
            return passes
        return passes & top_picks(scores - thresholds, int(self.at_most))

    def __str__(self) -> str:
        threshold = exact_text(self.threshold)
        sentences = [f"The threshold is {threshold}."]
        if self.is_suggested:
            sentences.append("In training, it had the best F1, which is F-beta with a beta of 1.")
        if self.group_thresholds:
            own = [f"{exact_text(t)} for {quote(g)}" for g, t in self.group_thresholds.items()]
            sentences.append(
                f"These groups of {quote(self.column)} have their own: {listed(own, 40)}."
            )
        if self.at_most is not None:
            sentences.append(
                f"There can be at most {counted(self.at_most, 'pick')}. If more pass, those who "
                "are furthest above their threshold are picked."
            )
        return " ".join(sentences)
