"""Runs side by side: what was changed between them, and whether that made a real difference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..errors import LabError, quote
from ..evaluation.predictions import Predictions
from ..evaluation.verdict import Verdict, judge
from ..formats import capitalised
from ..models.hybrid import COMBINERS
from .run import Run

HISTORY_NOTE = (
    "Average precision comes from cross-validation on the training data "
    "wherever a model has that, so choosing by it keeps the held-out data a fair test. The "
    "brackets hold the change's 95% interval. If that reaches 0, the change could be chance."
)
# The probabilities' scale has moved if their total grew, or shrank, by this factor.
MOVED_SCALE = 1.2
# A change in average precision that is smaller than this needs no explaining.
SMALL_CHANGE = 0.02
MOST_CHANGES_NAMED = 2


@dataclass(frozen=True)
class OperatingPoint:
    """One model of one run, cut at one threshold."""

    run: Run
    model: str
    threshold: float
    beta: float

    def of(self, other: Run) -> "OperatingPoint":
        """The same choice in another run. If it lacks our model, its leading one is used.

        Two leading models are compared with each other, even if their names differ.
        """
        is_leading = self.model == self.run.predictions.headline
        is_shared = self.model in other.predictions.models and not is_leading
        model = self.model if is_shared else other.predictions.headline
        return OperatingPoint(other, model, self.threshold, self.beta)


@dataclass(frozen=True)
class Comparison:
    """What we tell a visitor about a change."""

    # A phrase for each setting that differs.
    changes: list[str]
    verdict: Verdict | None
    # The two halves of one sentence: the answer, and what backs it.
    opening: str
    reason: str

    @property
    def what_changed(self) -> str:
        return capitalised("; ".join(self.changes))


def what_is_held_out(run: Run) -> tuple[object, ...]:
    """Row 7 of one table is not row 7 of another, nor is a demo season a real one."""
    return run.study, run.is_demo, run.settings.data, run.predictions.population or run.title


def _functions_of(run: Run) -> list[str]:
    """The Python calls that make this run, such as `lab.allstars.run`."""
    return re.findall(r"lab\.[\w.]+", run.recipe)


def changes(earlier: OperatingPoint, now: OperatingPoint) -> list[str]:
    one, other = earlier.run, now.run
    # Runs of two kinds, such as one season and all seasons, do not use the same settings.
    is_same_kind = (one.study, _functions_of(one)) == (other.study, _functions_of(other))
    lines = other.changes_from(one) if is_same_kind else []
    if not lines and one.title != other.title:
        lines.append(f"going from “{one.title}” to “{other.title}”")
    if earlier.model != now.model:
        old, new = one.predictions.models[earlier.model], other.predictions.models[now.model]
        lines.append(f"changing the model from “{old}” to “{new}”")
    return lines


def compared(earlier: OperatingPoint, now: OperatingPoint) -> Comparison:
    phrases = changes(earlier, now)
    change = _in_one_phrase(phrases)
    no_verdict = f"There is no verdict on {change}:"
    if what_is_held_out(earlier.run) != what_is_held_out(now.run):
        return Comparison(phrases, None, no_verdict, "the two runs were tested on different data.")

    before, after = earlier.run.predictions, now.run.predictions
    verdict = judge((before, after), (earlier.model, now.model))
    if earlier.model == now.model and _is_unchanged(now.model, before, after):
        opening, reason = _why_nothing_changed(change, now.model, before, after)
    elif verdict is None:
        opening, reason = no_verdict, "there are too few cases to compare the two scores."
    elif verdict.is_real:
        opening, reason = verdict.opening(change), f"{verdict.reason}."
    else:
        opening, reason = _why_it_is_a_tie(change, verdict, _level(now) / _level(earlier))
    return Comparison(phrases, verdict, opening, reason)


def _in_one_phrase(phrases: Sequence[str]) -> str:
    if len(phrases) > MOST_CHANGES_NAMED:
        return f"making these {len(phrases)} changes"
    return " and ".join(phrases) or "this run"


def _is_unchanged(model: str, before: Predictions, after: Predictions) -> bool:
    """On the held-out cases, and in cross-validation."""
    if not np.array_equal(before.scores(model), after.scores(model)):
        return False
    before, after = before.largest_test_of(model), after.largest_test_of(model)
    return np.array_equal(before.scores(model), after.scores(model))


def _why_nothing_changed(
    change: str, model: str, before: Predictions, after: Predictions
) -> tuple[str, str]:
    """Names the models that the change did reach."""
    listed = [other for other in after.models if other not in (*COMBINERS, *after.parts)]
    reached = [
        after.models[other]
        for other in listed
        if other not in before.models or not _is_unchanged(other, before, after)
    ]
    if not reached:
        return f"{capitalised(change)} has no effect:", "every model gives the same scores."
    opening = f"{capitalised(change)} has no effect on “{after.models[model]}”:"
    return opening, f"choose {_either(reached)} to see what it does."


def _either(names: Sequence[str]) -> str:
    """As in "AdaBoost, MLP or Hybrid"."""
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _why_it_is_a_tie(change: str, verdict: Verdict, growth: float) -> tuple[str, str]:
    """`growth` is the factor by which the probabilities' total grew."""
    reason = verdict.reason
    if abs(verdict.change) >= SMALL_CHANGE:
        if verdict.selection_bias / verdict.change > 0.5:
            reason += ", but the search chose features on those same cases, which flatters it"
    elif growth > MOVED_SCALE or growth < 1 / MOVED_SCALE:
        moved, like = ("higher", "lower") if growth > 1 else ("lower", "higher")
        return f"{capitalised(change)} only makes the probabilities {moved}:", (
            f"that works like a {like} threshold, and the ranking is about as good as before."
        )
    return verdict.opening(change), f"{reason}."


def _level(point: OperatingPoint) -> float:
    """How many positives the probabilities promise for each real one. NaN for other scores."""
    tested = point.run.predictions.largest_test_of(point.model)
    if not tested.scale(point.model).is_probability:
        return np.nan
    promised = tested.scores(point.model).sum()
    return float(promised / tested.truth.sum()) if promised else np.nan


def _row(earlier: OperatingPoint, now: OperatingPoint) -> dict[str, Any]:
    predictions = now.run.predictions
    counts = predictions.counts(now.model, now.threshold)
    scores = counts.metrics(now.beta)
    comparison = compared(earlier, now)
    verdict = comparison.verdict
    return {
        "title": now.run.title,
        "changed": comparison.what_changed,
        "model": predictions.models[now.model],
        "hits": counts.hits,
        "wrong_picks": counts.wrong_picks,
        **{name: scores[name] for name in ("precision", "recall", "f_beta")},
        "score": predictions.largest_test_of(now.model).average_precision(now.model),
        **{name: getattr(verdict, name, np.nan) for name in ("change", "low", "high")},
        "verdict": verdict.word if verdict else None,
        "reason": f"{comparison.opening} {comparison.reason}",
    }


def compare(
    runs: Sequence[Run], threshold: float = 0.5, beta: float = 1.0, *, model: str | None = None
) -> pd.DataFrame:
    """A row for each run, with its held-out scores and a verdict against the first run.

    `score` is the average precision in cross-validation. `change` is its change, and `low` and
    `high` are that change's 95% interval. `verdict` is "better", "worse" or "could be chance", and
    is missing between different holdouts or data sets. `threshold` and `beta` decide only the
    held-out scores. `model` is by default each run's leading one.
    """
    if not (isinstance(runs, Sequence) and runs and all(isinstance(run, Run) for run in runs)):
        raise LabError("Give a list of runs, as in lab.compare([first, second]).")
    if not beta > 0:
        raise LabError("Beta must be above 0.")
    if model and not all(model in run.predictions.models for run in runs):
        raise LabError(f"Not every run has a model named {quote(model)}.")
    points = [
        OperatingPoint(run, model or run.predictions.headline, threshold, beta) for run in runs
    ]
    return pd.DataFrame(_row(points[0], point) for point in points)
