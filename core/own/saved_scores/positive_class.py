"""Saved probabilities are not always those of the positive class. This finds the ones that are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...formats import listed
from ..reading.label import Label
from .score_columns import CLEARLY_BETTER, Scores, from_percent, lead_over_chance

SYNONYMS = (("1", "yes", "true", "positive", "pos"), ("0", "no", "false", "negative", "neg"))
ROWS_COMPARED = 500


def for_the_positive_class(
    found: list[Scores], label: Label, insisted: list[str], flipped: list[str]
) -> tuple[list[Scores], dict[str, str]]:
    """The scores, turned where that is needed, and why any other class's column is left out."""
    by_name, reasons = {scores.name: scores for scores in found}, dict[str, str]()
    predicted = [scores for scores in found if scores.are_labels]
    for group in _adding_up_to_one(found, label):
        wanted = [scores for scores in group if scores.name in insisted]
        positive = wanted[0] if wanted else _positive_one(group, predicted, label)
        why = f"it is for another class, and {quote(positive.name)} is for the positive one"
        reasons |= {scores.name: why for scores in group if scores is not positive}
        by_name |= {scores.name: replace(scores, is_proven=True) for scores in group}
    for negative, positive in _pairs_of_logits(found, label):
        if negative.name not in insisted:
            note = f"is one class's logit, so it is used minus {quote(negative.name)}"
            values = positive.values - negative.values
            by_name[positive.name] = replace(positive, values=values, note=note, is_proven=True)
            reasons[negative.name] = "it is the other class's logit"
    for name, scores in by_name.items():
        if not (scores.are_labels or scores.is_proven or name in flipped):
            by_name[name] = _turned(scores, predicted, label)
    return list(by_name.values()), reasons


def _spaced(text: str) -> str:
    """Its words and numbers, each between spaces, so that "no" is not found in "nothing"."""
    return " ".join(["", *re.findall(r"[^\W\d_]+|\d+", text.casefold()), ""])


def _class_of(scores: Scores, label: Label) -> str | None:
    """The class that a heading names. Of "spam" and "not spam", the longer that fits."""
    spellings = {_spaced(name): name for name in label.classes}
    for synonyms in SYNONYMS if len(label.classes) == 2 else ():
        for name in set(label.classes) & set(synonyms):
            spellings = dict.fromkeys(map(_spaced, synonyms), name) | spellings
    heading = _spaced(scores.name) + _spaced(re.sub(r"([a-z])([A-Z])", r"\1 \2", scores.name))
    named = [words for words in spellings if words.strip() and words in heading]
    return spellings[max(named, key=len)] if named else None


def _adding_up_to_one(found: list[Scores], label: Label) -> list[list[Scores]]:
    """Each model's columns, where it saved one for each class."""
    shares = [scores for scores in found if not scores.are_labels and scores.values.min() >= 0]
    size, groups = len(label.classes), []
    side_by_side = (shares[start : start + size] for start in range(len(shares) - size + 1))
    tops = {scores: scores.values.to_numpy()[:ROWS_COMPARED] for scores in shares}
    for group in combinations(shares, 2) if size == 2 else side_by_side:
        totals = np.sum([tops[scores] for scores in group], axis=0)
        known = totals[~np.isnan(totals)]
        for whole in (1, 100):
            if len(known) and np.allclose(known, whole, atol=0.006 * size * whole):
                groups.append(list(group if whole == 1 else map(from_percent, group)))
    return groups


def _pairs_of_logits(found: list[Scores], label: Label) -> Iterator[tuple[Scores, Scores]]:
    """A network gives each class a number, and only their difference says which it prefers."""
    logits = [scores for scores in found if scores.values.min() < 0 and _class_of(scores, label)]
    for one, other in pairwise(logits) if len(label.classes) == 2 else ():
        classes = _class_of(one, label), _class_of(other, label)
        is_named = one.is_named_as_a_score or one.name.endswith("]")
        if is_named and classes[0] != classes[1] and one.name[:3] == other.name[:3]:
            negative, positive = (other, one) if classes[0] == label.positive else (one, other)
            if not _are_two_models(negative.values, positive.values, label.truth):
                yield negative, positive


def _are_two_models(first: pd.Series, second: pd.Series, truth: pd.Series) -> bool:
    """They rank the cases the same way. A pair of logits runs opposite ways, or shares noise."""
    leads = [lead_over_chance(values, truth) for values in (first, second)]
    difference_is_worse = lead_over_chance(second - first, truth) < leads[1]
    return bool(first.corr(second) > 0 and (min(leads) >= CLEARLY_BETTER or difference_is_worse))


def _positive_one(group: list[Scores], predicted: list[Scores], label: Label) -> Scores:
    classes = [_class_of(scores, label) for scores in group]
    # p0 and p1 can be places in a list, so the headings count only if they name every class.
    if set(classes) == set(label.classes):
        return group[classes.index(label.positive)]
    for labels in predicted:
        if len(fitting := [one for one in group if _explains(one.values, labels)]) == 1:
            return fitting[0]
    leads = {scores: lead_over_chance(scores.values, label.truth) for scores in group}
    if max(leads.values()) >= CLEARLY_BETTER:
        return max(group, key=leads.__getitem__)
    raise LabError(
        f"{listed([quote(scores.name) for scores in group])} hold a probability for each class, "
        f"but we cannot tell which is for {quote(label.positive)}. Choose it under Columns, or "
        "with the option `columns`."
    )


def _turned(scores: Scores, predicted: list[Scores], label: Label) -> Scores:
    """Some tools save the probability of whichever class they predicted, or of the negative one."""
    share = from_percent(scores) if 2 < scores.values.max() <= 100 else scores
    if not share.are_probabilities:
        return scores
    values, other_classes = share.values, len(label.classes) - 1
    # The subtraction leaves 0.29999... where 0.3 is meant.
    rest = ((1 - values) / other_classes).round(15)

    def turned_by(labels: Scores) -> pd.Series:
        return values.where(labels.values == 1, rest).where(labels.values.notna())

    def error(probabilities: pd.Series) -> float:
        return float(((probabilities - label.truth) ** 2).mean())

    fitting = [
        labels
        for labels in predicted
        if scores.is_named_as_a_score or labels.is_named_as_a_prediction
        if _explains(turned_by(labels), labels) and error(turned_by(labels)) < error(values)
    ]
    if fitting and not any(
        _explains(values, labels) for labels in predicted if labels.values.std()
    ):
        # Any yes-or-no feature would fit too, but the real predictions give the least error.
        labels = min(fitting, key=lambda s: (not s.is_named_as_a_prediction, error(turned_by(s))))
        note = (
            f"holds the probability of the class that {quote(labels.name)} predicts. It was turned "
            "into the probability of the positive class"
        )
        if other_classes > 1:
            note += ", by sharing what is left equally among the other classes"
        return replace(scores, values=turned_by(labels), note=note, is_proven=True)
    names_another_class = _class_of(scores, label) not in (None, label.positive)
    note = "holds the probability of the negative class, so 1 minus it is used"
    opposite = replace(scores, values=rest, note=note)
    is_negative = names_another_class and other_classes == 1 and opposite.skill(label.truth) > 0
    return opposite if is_negative else scores


def _explains(values: pd.Series, labels: Scores) -> bool:
    """Whether some threshold on these probabilities would give exactly those predicted labels."""
    picked, passed = (values[labels.values == answer].dropna() for answer in (1, 0))
    return bool((picked.min() if len(picked) else 0.5) >= (passed.max() if len(passed) else 0.5))
