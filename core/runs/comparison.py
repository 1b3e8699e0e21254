"""Runs side by side: what was changed between them, and whether that made a real difference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..errors import LabError, quote
from ..evaluation.verdict import Verdict, judge
from .run import Run

HISTORY_NOTE = (
    "The scores are those of the held-out data. The change in F-beta, with its 95% interval, comes "
    "from cross-validation, which has more cases, so it can point the other way."
)


@dataclass(frozen=True)
class OperatingPoint:
    """One model of one run, cut at one threshold."""

    run: Run
    model: str
    threshold: float
    beta: float

    def of(self, other: Run) -> "OperatingPoint":
        """The same for another run. Its leading model stands for ours, and for one it lacks."""
        is_leading = self.model == self.run.predictions.headline
        is_shared = self.model in other.predictions.models and not is_leading
        model = self.model if is_shared else other.predictions.headline
        return OperatingPoint(other, model, self.threshold, self.beta)


def holds_out_the_same(one: Run, other: Run) -> bool:
    """Row 7 of one table is not row 7 of another, nor is a demo season a real one."""

    def identity(run: Run) -> tuple[object, ...]:
        return run.study, run.is_demo, run.settings.data, run.predictions.population or run.title

    return identity(one) == identity(other)


def changes(earlier: OperatingPoint, now: OperatingPoint) -> list[str]:
    one, other = earlier.run, now.run
    lines = other.settings.changes_from(one.settings) if one.study == other.study else []
    if not lines and one.title != other.title:
        lines.append(f"{one.title} → {other.title}")
    if earlier.model != now.model:
        names = (cut.run.predictions.models[cut.model] for cut in (earlier, now))
        lines.append(f"Model: {' → '.join(names)}")
    return lines


def verdict_on(earlier: OperatingPoint, now: OperatingPoint) -> Verdict | None:
    """None between different holdouts or data sets, where the cases could explain any change."""
    if not holds_out_the_same(earlier.run, now.run):
        return None
    runs = earlier.run.predictions, now.run.predictions
    return judge(runs, (earlier.model, now.model), now.threshold, now.beta)


def comparison_row(earlier: OperatingPoint, now: OperatingPoint) -> dict[str, Any]:
    counts = now.run.predictions.counts(now.model, now.threshold)
    scores, verdict = counts.metrics(now.beta), verdict_on(earlier, now)
    return {
        "title": now.run.title,
        "changed": "; ".join(changes(earlier, now)),
        "model": now.run.predictions.models[now.model],
        "hits": counts.hits,
        "wrong_picks": counts.wrong_picks,
        **{name: scores[name] for name in ("precision", "recall", "f_beta")},
        **{name: getattr(verdict, name, np.nan) for name in ("change", "low", "high")},
        "verdict": verdict.word if verdict else None,
    }


def compare(
    runs: Sequence[Run], threshold: float = 0.5, beta: float = 1.0, *, model: str | None = None
) -> pd.DataFrame:
    """A row for each run, with its held-out scores and a verdict against the first run.

    `change` is that of F-beta in cross-validation, and `low` and `high` are its 95% interval.
    `verdict` is "better", "worse" or "could be chance". It is missing between different holdouts or
    data sets. `model` is by default each run's leading one.
    """
    if not (isinstance(runs, Sequence) and runs and all(isinstance(run, Run) for run in runs)):
        raise LabError("Give a list of runs, as in lab.compare([first, second]).")
    if not beta > 0:
        raise LabError("Beta must be above 0.")
    if model and not all(model in run.predictions.models for run in runs):
        raise LabError(f"Not every run has a model named {quote(model)}.")
    cuts = [OperatingPoint(run, model or run.predictions.headline, threshold, beta) for run in runs]
    return pd.DataFrame(comparison_row(cuts[0], cut) for cut in cuts)
