"""Which of a table's columns hold a classifier's scores, and which of them leads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...evaluation.metrics import Ranking
from ...tables.table import Table
from ..reading.columns import Column, values_of
from ..reading.label import NEGATIVE_WORDS, POSITIVE_WORDS, Label

PREDICTION_HEADING = re.compile(r"(?i)prob(?!lem)|pred|logit|hat\b|^p(\W|\d|_|$)")
# Features have such names too, as in "credit score".
SCORE_HEADING = re.compile(r"(?i)score|odds|margin|decision|risk|conf")
PERCENT_HEADING = re.compile(r"(?i)%|percent|pct|prob")
# Facts about a case that are often saved beside its scores.
OTHER_HEADING = re.compile(r"(?i)(\b|_)(age|year|season|fold|split|sex|gender)(\b|_)")
# Rank correlations with the leading score. Models of one label agree, and most features do not.
AGREES, AGREES_CLOSELY = 0.4, 0.85
ROWS_COMPARED = 5000
# In standard errors of the ROC AUC.
CLEARLY_BETTER = 2.5


@dataclass(frozen=True, eq=False)
class Scores:
    name: str
    values: pd.Series
    # True for predicted labels, which are held as 1 and 0.
    are_labels: bool
    # How the values were made from the column, if they are not as it has them.
    note: str = ""
    # True where the numbers have shown it to be a model's, as two that add up to 1 do.
    is_proven: bool = False

    @cached_property
    def are_probabilities(self) -> bool:
        return not self.are_labels and bool(self.values.dropna().between(0, 1).all())

    @property
    def may_be_a_scaled_feature(self) -> bool:
        return not self.are_labels and (self.values.min(), self.values.max()) == (0, 1)

    @property
    def is_named_as_a_prediction(self) -> bool:
        return self.is_proven or bool(PREDICTION_HEADING.search(self.name))

    @property
    def is_named_as_a_score(self) -> bool:
        return self.is_named_as_a_prediction or bool(SCORE_HEADING.search(self.name))

    @property
    def is_about_the_case(self) -> bool:
        return bool(OTHER_HEADING.search(self.name)) and not self.is_named_as_a_score

    def skill(self, truth: pd.Series) -> float:
        """As probabilities: 1 if perfect, and 0 if no better than the base rate (Brier skill)."""
        if not self.are_probabilities:
            return 0
        return max(0, float(1 - ((self.values - truth) ** 2).mean() / truth.var(ddof=0)))


def read_scores(table: Table, column: Column, label: Label) -> Scores | None:
    """None for a column that holds neither numbers nor predicted labels."""
    name, values = column.name, column.values
    if column.type not in ("number", "category") or values.isna().all():
        return None
    if values.nunique() <= len(label.classes):
        answers = values_of(table, name)[values.notna()]
        if not set(answers) <= set(label.classes):
            answers = answers.str.replace(r"^(label|class)[_ ]?", "", regex=True)
        if (picked := _picked(set(answers), label)) is not None:
            return Scores(name, answers.isin(picked).astype(float).reindex(values.index), True)
    if column.type != "number":
        return None
    has_signs = table.cells.at[values.first_valid_index(), name].endswith("%")
    in_percent = PERCENT_HEADING.search(name) and values.max() > 2
    if (has_signs or in_percent) and values.dropna().between(0, 100).all():
        return from_percent(Scores(name, values, False))
    return Scores(name, values, False)


def from_percent(scores: Scores) -> Scores:
    note = "is in percent, so it was divided by 100"
    return replace(scores, values=(scores.values / 100).round(15), note=note)


def _picked(answers: set[str], label: Label) -> Iterable[str] | None:
    """The answers that predict the positive class, if all of them are predicted labels."""
    if answers <= set(label.classes):
        return [label.positive]
    if answers <= {*POSITIVE_WORDS, *NEGATIVE_WORDS}:
        return NEGATIVE_WORDS if label.positive in NEGATIVE_WORDS else POSITIVE_WORDS
    return None


def best_first(found: list[Scores], truth: pd.Series) -> list[Scores]:
    """The likeliest to be a model's score comes first. Among equals, the table's order holds."""
    skilled = _skilled(found, truth)

    def merits(scores: Scores) -> tuple[bool, ...]:
        is_graded = not scores.are_labels
        return (
            not scores.is_about_the_case,
            is_graded and scores.is_named_as_a_prediction,
            scores in skilled,
            is_graded and scores.is_named_as_a_score,
            scores.is_named_as_a_prediction,
            scores.are_probabilities,
            is_graded,
        )

    return sorted(found, key=merits, reverse=True)


def _skilled(found: list[Scores], truth: pd.Series) -> list[Scores]:
    """Those that work as probabilities of the label, and not far worse than the best one does."""
    skills = {scores: scores.skill(truth) for scores in found}
    best = max(skills.values(), default=0)
    return [s for s in found if skills[s] > best * (0.8 if s.may_be_a_scaled_feature else 0.3)]


def seeming_features(found: list[Scores], truth: pd.Series) -> list[str]:
    """Scores are often saved beside the features that they came from. These seem to be those.

    Where any column is plainly a feature, the others need a sign of being scores. None may have it.
    """
    lead, skilled = best_first(found, truth)[0], _skilled(found, truth)
    rows = pd.DataFrame({scores.name: scores.values for scores in found})
    ranks = rows.iloc[:: len(rows) // ROWS_COMPARED + 1].rank()
    with np.errstate(invalid="ignore", divide="ignore"):
        agreement = ranks.corrwith(ranks[lead.name]).abs()

    def has_a_sign(scores: Scores) -> bool:
        is_like_the_lead = agreement[scores.name] >= AGREES_CLOSELY
        is_named = scores.is_named_as_a_score and is_like_the_lead
        return is_named or scores.is_named_as_a_prediction or scores in skilled

    def is_plainly_a_feature(scores: Scores) -> bool:
        is_a_share = scores.are_probabilities and not scores.may_be_a_scaled_feature
        needed = AGREES if is_a_share or scores.are_labels else AGREES_CLOSELY
        return agreement[scores.name] < needed and not has_a_sign(scores)

    all_rank_alike = all(lead_over_chance(s.values, truth) >= CLEARLY_BETTER for s in found)
    if all_rank_alike or not any(map(is_plainly_a_feature, found)):
        return []
    return [scores.name for scores in found if not has_a_sign(scores)]


def lead_over_chance(values: pd.Series, truth: pd.Series) -> float:
    """How far the ROC AUC lies above 0.5, in the standard errors that guessing would have."""
    known = truth[values.notna()]
    positives, negatives = known.sum(), len(known) - known.sum()
    if not positives * negatives:
        return 0
    auc = Ranking(known, values.dropna()).auc()
    return float((auc - 0.5) / np.sqrt((len(known) + 1) / (12 * positives * negatives)))
