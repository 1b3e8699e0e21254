"""Two runs side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..evaluation.intervals import Interval, bootstrap
from ..evaluation.metrics import METRIC_NAMES, Ranking, ratio
from ..formats import score_text
from .run import Run


@dataclass(frozen=True)
class Cut:
    """One model of one run, cut at one threshold."""

    run: Run
    model: str
    threshold: float
    beta: float


def can_be_paired(one: Cut, other: Cut) -> bool:
    """Row 7 of one table is not row 7 of another, nor is a demo season a real one."""
    first, second = one.run, other.run
    same_population = first.predictions.population == second.predictions.population
    return same_population and first.is_demo == second.is_demo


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
    return [
        *([] if can_be_paired(pinned, now) else ["The data is different, so the cases are too"]),
        *now.run.settings.changes_from(pinned.run.settings),
        *(
            f"{name}: {before[name]} → {after[name]}"
            for name in before
            if before[name] != after[name]
        ),
    ]


def figures_on_everyone(cut: Cut) -> dict[str, float]:
    """A real positive that was never scored is a miss, so a harsher filter cannot look better."""
    predictions = cut.run.predictions
    scored = predictions.counts(cut.model, cut.threshold)
    counts = replace(scored, misses=scored.misses + len(predictions.unscored))
    scores = counts.metrics(cut.beta)
    ranking = Ranking(predictions.truth, predictions.scores(cut.model))
    figures = {"Hits": counts.hits, "Wrong picks": counts.wrong_picks, "Misses": counts.misses}
    return {
        **{name: int(count) for name, count in figures.items()},
        "Misses that the filters removed": len(predictions.unscored),
        **{METRIC_NAMES[key]: scores[key] for key in ("precision", "recall", "f_beta")},
        "Average precision": ranking.average_precision() * scored.positives / counts.positives,
    }


def side_by_side(pinned: Cut, now: Cut) -> pd.DataFrame:
    before, after = figures_on_everyone(pinned), figures_on_everyone(now)

    def text(value: float) -> str:
        return f"{value:,}" if isinstance(value, int) else score_text(value)

    def change(step: float) -> str:
        if step > 0:
            return f"+{text(step)}"
        return text(step) if step < 0 else ""

    table = pd.DataFrame(
        [
            [name, text(before[name]), text(after[name]), change(after[name] - before[name])]
            for name in before
        ],
        columns=["Score", "Pinned", "Now", "Change"],
    )
    return table if can_be_paired(pinned, now) else table.drop(columns="Change")


def _cases(cut: Cut) -> pd.DataFrame:
    """By what identifies a case from one run to the next. Namesakes are told apart by order."""
    predictions, labels = cut.run.predictions, cut.run.predictions.labels
    groups = predictions.table[predictions.group_column] if predictions.group_column else labels
    order = predictions.table.groupby([groups, labels]).cumcount()
    keys = pd.MultiIndex.from_arrays([groups, labels, order], names=["group", "label", "order"])
    scores = predictions.scores(cut.model)
    return pd.DataFrame(
        {"truth": predictions.truth, "score": scores, "picked": scores >= cut.threshold}, keys
    )


def _shared_cases(pinned: Cut, now: Cut) -> pd.DataFrame:
    """The cases of the groups, such as seasons, that both runs cover."""
    before, after = _cases(pinned), _cases(now)
    cases = before.add_suffix("_before").join(after, how="outer")
    groups = before.index.unique(0).intersection(after.index.unique(0))
    return cases[cases.index.isin(groups, level=0) & can_be_paired(pinned, now)]


def changed_picks(pinned: Cut, now: Cut) -> tuple[list[str], list[str]]:
    """Among the shared cases: those that are newly picked, and those that no longer are."""
    cases = _shared_cases(pinned, now)
    before, after = cases["picked_before"].eq(True), cases["picked"].eq(True)
    names = cases.index.get_level_values("label")
    return sorted(names[after & ~before]), sorted(names[before & ~after])


def paired_change(pinned: Cut, now: Cut) -> tuple[int, Interval] | None:
    """The change in average precision over the shared cases, with their number of positives.

    A positive that one run did not score counts against it.
    """
    old, new, cases = pinned.run.predictions, now.run.predictions, _shared_cases(pinned, now)
    truth = cases["truth"].fillna(cases["truth_before"]).to_numpy(dtype=bool)
    if not truth.any():
        return None
    in_neither = len(set(old.unscored) & set(new.unscored))

    def precision_of(column: str) -> Callable[[np.ndarray], float]:
        scored = cases[column].notna().to_numpy()
        ranking = Ranking(truth[scored], cases[column][scored])
        return lambda weights: ratio(
            ranking.average_precision(weights[scored]) * weights[scored & truth].sum(),
            weights[truth].sum() + in_neither,
        )

    earlier, later = precision_of("score_before"), precision_of("score")
    groups = cases.index.get_level_values(0)
    units = groups if groups.nunique() > 1 else np.arange(len(cases))
    change = bootstrap(lambda weights: later(weights) - earlier(weights), units)
    return int(truth.sum()) + in_neither, change
