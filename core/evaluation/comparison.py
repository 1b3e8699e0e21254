"""Two runs side by side."""

from dataclasses import dataclass, replace

import pandas as pd

from ..formats import score_text
from .intervals import Interval
from .metrics import METRIC_NAMES
from .predictions import SCORE_NAMES, Predictions, Run
from .summary import model_figures

FIGURES = {"hits": "Hits", "wrong_picks": "Wrong picks", "misses": "Misses"} | METRIC_NAMES
FIGURES |= {name: SCORE_NAMES[name] for name in ("average_precision", "auc")}


@dataclass(frozen=True)
class Cut:
    """One model of one run, cut at one threshold."""

    run: Run
    model: str
    threshold: float
    beta: float

    def picks(self) -> pd.Series:
        predictions = self.run.predictions
        return predictions.labels[predictions.scores(self.model) >= self.threshold]


def changes(pinned: Cut, now: Cut) -> list[str]:
    def shown(cut: Cut) -> dict[str, object]:
        model = cut.run.predictions.models[cut.model]
        return {
            "Cases": cut.run.title,
            "Model": model,
            "Threshold": cut.threshold,
            "Beta": cut.beta,
        }

    before, after = shown(pinned), shown(now)
    return now.run.settings.changes_from(pinned.run.settings) + [
        f"{name}: {before[name]} → {after[name]}" for name in before if before[name] != after[name]
    ]


def side_by_side(pinned: Cut, now: Cut) -> pd.DataFrame:
    before, after = (
        model_figures(c.run.predictions, c.model, c.threshold, c.beta) for c in (pinned, now)
    )

    def text(value: float | None) -> str:
        return (
            str(value)
            if isinstance(value, int)
            else score_text(float("nan") if value is None else value)
        )

    def change(old: float | None, new: float | None) -> str:
        return (
            "" if old is None or new is None or old == new else "+" * (new > old) + text(new - old)
        )

    return pd.DataFrame(
        [
            [name, text(before[key]), text(after[key]), change(before[key], after[key])]
            for key, name in FIGURES.items()
        ],
        columns=["Score", "Pinned", "Now", "Change"],
    )


def _case_keys(predictions: Predictions) -> pd.MultiIndex:
    """What identifies a case from one run to the next. Namesakes are told apart by their order."""
    keys = [predictions.table[predictions.group_column], predictions.labels]
    return pd.MultiIndex.from_arrays([*keys, predictions.table.groupby(keys).cumcount()])


def paired_change(pinned: Cut, now: Cut) -> tuple[int, Interval] | None:
    """The number of cases that both runs scored, and the change in average precision on them."""
    old, new = pinned.run.predictions, now.run.predictions
    earlier = pd.Series(old.scores(pinned.model), _case_keys(old)).reindex(_case_keys(new))
    shared = new.table.assign(pinned=earlier.to_numpy()).dropna(subset="pinned")
    if not shared[new.truth_column].any():
        return None
    change = replace(new, table=shared).interval("average_precision", now.model, minus="pinned")
    return len(shared), change
