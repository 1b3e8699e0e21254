"""A run in words and figures, the same on the page, the command line and in downloads."""

from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..formats import counted, exact_text, score_text
from .costs import Costs, in_hindsight
from .metrics import METRIC_NAMES, NEVER_PICKED, Counts, f_beta_goal
from .predictions import Predictions, Words


@dataclass(frozen=True, eq=False)
class Section:
    """A titled table of results, for a page or the terminal."""

    title: str
    table: pd.DataFrame
    note: str = ""

    def published_if(self, is_comparable: bool) -> Self:
        """A paper's rows and columns stay only beside results on its own data and settings."""
        if is_comparable:
            return self
        table = self.table
        if "Source" in table:
            table = table[~table["Source"].str.startswith("Published")]
        return replace(
            self, table=table.loc[:, ~table.columns.str.startswith(("Published", "Verdict"))]
        )


def headline(predictions: Predictions, model: str, threshold: float) -> str:
    return headline_for(predictions, model, predictions.counts(model, threshold))


def headline_for(predictions: Predictions, model: str, counts: Counts) -> str:
    return (
        f"{predictions.models[model]} found {counts.hits:,} of "
        f"{counted(counts.positives, predictions.words.positive)}, "
        f"with {counted(counts.wrong_picks, 'wrong pick')}"
    )


def outcomes(predictions: Predictions, model: str, threshold: float) -> np.ndarray:
    picked, truth = predictions.scores(model) >= threshold, predictions.truth
    return np.select(
        [picked & truth, picked, truth], ["Hit", "Wrong pick", "Miss"], "Correctly left out"
    )


def named_lists(
    predictions: Predictions, model: str, threshold: float, most: int
) -> dict[str, pd.DataFrame]:
    """Hits, wrong picks and misses by name, under titles that count them."""
    names = [*predictions.labels, *predictions.unscored]
    truth, scores = predictions.everyone(model)
    picked = scores >= threshold
    order = np.argsort(-scores, kind="stable")
    lists = {}
    kinds = {"Hits": picked & truth, "Wrong picks": picked & ~truth, "Misses": ~picked & truth}
    for title, is_member in kinds.items():
        rows = order[is_member[order]][:most]
        shown = f", the top {most} shown" if is_member.sum() > most else ""
        known = np.where(scores[rows] > NEVER_PICKED, scores[rows], np.nan)
        members = {"Name": [names[row] for row in rows], predictions.scale(model).name: known}
        lists[f"{title}: {is_member.sum():,}{shown}"] = pd.DataFrame(members, rows)
    return lists


def metrics_table(predictions: Predictions, threshold: float, beta: float) -> pd.DataFrame:
    """Every model at one threshold, as text."""
    rows = []
    for model, name in predictions.models.items():
        counts = predictions.counts(model, threshold)
        scores = {METRIC_NAMES[key]: score_text(v) for key, v in counts.metrics(beta).items()}
        rows.append({"Model": name, "Picks": counts.picks, "Hits": counts.hits} | scores)
    return pd.DataFrame(rows)


def ranked_models(predictions: Predictions) -> pd.DataFrame:
    """By average precision, on each model's largest test. Scores of two tests are kept apart."""
    rows = {}
    for model, name in predictions.models.items():
        tested = predictions.largest_test_of(model)
        where = "Held out" if tested is predictions else "In cross-validation"
        rows[model] = {"Model": name, where: tested.average_precision(model)}
    table = pd.DataFrame.from_dict(rows, orient="index")
    tests = [where for where in ("In cross-validation", "Held out") if where in table]
    return table[["Model", *tests]].sort_values(tests, ascending=False)


def explanations(words: Words) -> dict[str, dict[str, str]]:
    """For each metric: what it means, and its formula in words and with blanks for the counts."""
    rows = {
        "precision": [
            f"The share of the picks that really were {words.positive}s.",
            "hits / (hits + wrong picks)",
            "{hits} / ({hits} + {wrong_picks})",
        ],
        "recall": [
            f"The share of all {words.positive}s that were picked. Sensitivity is another name.",
            "hits / (hits + misses)",
            "{hits} / ({hits} + {misses})",
        ],
        "f_beta": [
            "This combines precision and recall. Recall matters beta (β) times as much.",
            "(1 + β²)·hits / ((1 + β²)·hits + β²·misses + wrong picks)",
            "{weight}·{hits} / ({weight}·{hits} + {square}·{misses} + {wrong_picks})",
        ],
        "specificity": [
            f"The share of the {words.negative}s that were correctly left out.",
            "true negatives / (true negatives + wrong picks)",
            "{right_passes} / ({right_passes} + {wrong_picks})",
        ],
        "accuracy": [
            f"The share of all {words.case}s that were on the correct side of the threshold.",
            f"(hits + true negatives) / {words.case}s",
            "({hits} + {right_passes}) / {cases}",
        ],
    }
    keys = ("meaning", "formula", "blanks")
    return {metric: dict(zip(keys, texts, strict=True)) for metric, texts in rows.items()}


def filled_in(blanks: str, counts: Counts, beta: float) -> str:
    values = asdict(counts) | {"cases": counts.positives + counts.negatives}
    texts = {name: f"{value:,}" for name, value in values.items()}
    return blanks.format(**texts, square=f"{beta**2:g}", weight=f"{1 + beta**2:g}")


def scores_table(predictions: Predictions, threshold: float, beta: float) -> pd.DataFrame:
    """Every model at one threshold, as numbers. NaN stands for undefined."""
    rows = {}
    for model in predictions.models:
        counts = predictions.counts(model, threshold)
        ranking = predictions.ranking(model)
        rows[model] = {
            **asdict(counts),
            **counts.metrics(beta),
            "auc": ranking.auc(),
            "average_precision": ranking.average_precision(),
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")


def hindsight_text(predictions: Predictions, model: str, aim: float | Costs) -> tuple[float, str]:
    """The best threshold on these cases, for a beta or for costs, and what to expect of it."""
    if isinstance(aim, Costs):
        found = in_hindsight(predictions, model, aim.goal)
        title, name = "The cheapest threshold", "the mistakes cost"
    else:
        found = in_hindsight(predictions, model, f_beta_goal(aim))
        title, name = f"The threshold with the best F-beta (beta {aim:g})", "F-beta is"

    def shown(value: float) -> str:
        if not isinstance(aim, Costs):
            return score_text(value)
        return f"{round(-value, 2):z,.10g}"

    cases = f"{predictions.words.case}s"
    on_new = f"There are too few {cases} of one class to estimate how it would do on new ones."
    if found.cross_validated is not None:
        on_new = (
            f"On as many new {cases}, expect about {shown(found.cross_validated)} "
            "(estimated by cross-validation)."
        )
    return found.threshold, (
        f"{title} is {exact_text(found.threshold)}, in hindsight. There, {name} "
        f"{shown(found.here)} on these {cases}. {on_new}"
    )
