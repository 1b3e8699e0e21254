"""Which of a table's columns hold a classifier's scores, and which of them leads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from ..tables.table import Table
from .columns import Column, plain_values
from .label import NEGATIVE_WORDS, POSITIVE_WORDS, Label

SCORE_HEADING = re.compile(
    r"(?i)score|prob|pred|logit|odds|margin|decision|risk|conf|hat\b|^p\W?\d*$"
)
# Facts about a case that are often saved beside its scores.
OTHER_HEADING = re.compile(r"(?i)(\b|_)(age|year|season|fold|split|sex|gender)(\b|_)")


@dataclass(frozen=True, eq=False)
class Scores:
    name: str
    values: pd.Series
    # True for predicted labels, which are held as 1 and 0.
    are_labels: bool

    @property
    def are_probabilities(self) -> bool:
        return not self.are_labels and bool(self.values.dropna().between(0, 1).all())

    @property
    def is_named_as_a_score(self) -> bool:
        return bool(SCORE_HEADING.search(self.name))

    @property
    def is_likely(self) -> bool:
        return self.are_probabilities or self.is_named_as_a_score

    @property
    def is_about_the_case(self) -> bool:
        return bool(OTHER_HEADING.search(self.name)) and not self.is_named_as_a_score


def read_scores(table: Table, column: Column, label: Label) -> Scores | None:
    """None for a column that holds neither numbers nor predicted labels."""
    if column.type not in ("number", "category") or column.values.isna().all():
        return None
    if column.values.nunique() <= len(label.classes):
        answers = plain_values(table.text(column.name))[column.values.notna()]
        if (picked := _picked(set(answers), label)) is not None:
            values = answers.isin(picked).astype(float).reindex(column.values.index)
            return Scores(column.name, values, are_labels=True)
    return Scores(column.name, column.values, False) if column.type == "number" else None


def _picked(answers: set[str], label: Label) -> Iterable[str] | None:
    """The answers that predict the positive class, if all of them are predicted labels."""
    if answers <= set(label.classes):
        return [label.positive]
    if answers <= {*POSITIVE_WORDS, *NEGATIVE_WORDS}:
        return NEGATIVE_WORDS if label.positive in NEGATIVE_WORDS else POSITIVE_WORDS
    return None


def best_first(found: Iterable[Scores]) -> list[Scores]:
    def merits(scores: Scores) -> tuple[bool, ...]:
        is_graded, is_named = not scores.are_labels, scores.is_named_as_a_score
        is_a_score = not scores.is_about_the_case
        return is_a_score, is_graded and is_named, scores.are_probabilities, is_named, is_graded

    return sorted(found, key=merits, reverse=True)


def other_classes_columns(found: list[Scores], label: Label) -> dict[str, str]:
    """Where probabilities add up to 1, those of the other classes, each with the positive's."""

    def class_of(scores: Scores) -> str | None:
        heading = scores.name.casefold()
        words = {heading, *re.split(r"[\W_]+", heading), *re.findall(r"\d+$", heading)}
        return next((name for name in label.classes if name in words), None)

    probabilities = [scores for scores in found if scores.are_probabilities]
    one_for_each_class = [scores for scores in probabilities if class_of(scores)]
    others: dict[str, str] = {}
    for group in (*combinations(probabilities, 2), one_for_each_class):
        totals = pd.DataFrame({s.name: s.values for s in group}).dropna().sum(axis=1)
        if len(group) > 1 and np.allclose(totals, 1, atol=0.006 * len(group)):
            # Where the headings do not say, the positive class is last, as in scikit-learn.
            positive = next((s for s in group if class_of(s) == label.positive), group[-1])
            others |= {scores.name: positive.name for scores in group if scores is not positive}
    return others
