"""A run in words and figures, the same on the page, the command line and in downloads."""

from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..formats import counted, exact_text, score_text
from .costs import Costs
from .hindsight import in_hindsight
from .metrics import METRIC_NAMES, Counts, Ranking, f_beta_goal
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
    counts, unscored = predictions.counts(model, threshold), len(predictions.unscored)
    return found_text(predictions.models[model], counts, unscored, predictions.words)


def found_text(name: str, counts: Counts, unscored: int, words: Words) -> str:
    everyone = counted(counts.positives + unscored, words.positive)
    return (
        f"{name} found {counts.hits:,} of {everyone}, "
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
    column = predictions.scale(model).name
    cases = pd.DataFrame({"Name": predictions.labels.to_numpy(), column: predictions.scores(model)})
    outcome, lists = outcomes(predictions, model, threshold), {}
    for kind, title in {"Hit": "Hits", "Wrong pick": "Wrong picks", "Miss": "Misses"}.items():
        members = cases[outcome == kind]
        shown = f", the top {most} shown" if len(members) > most else ""
        lists[f"{title}: {len(members):,}{shown}"] = members.nlargest(most, column)
    return lists


def metrics_table(predictions: Predictions, threshold: float, beta: float) -> pd.DataFrame:
    """Every model at one threshold, as text."""
    rows = []
    for model, name in predictions.models.items():
        counts = predictions.counts(model, threshold)
        scores = {METRIC_NAMES[key]: score_text(v) for key, v in counts.metrics(beta).items()}
        rows.append({"Model": name, "Picks": counts.picks, "Hits": counts.hits} | scores)
    return pd.DataFrame(rows)


def explanations(counts: Counts, beta: float, predictions: Predictions) -> dict[str, list[str]]:
    """For each metric: one sentence, then its formula's top and bottom in words and in counts."""
    words, square = predictions.words, f"{beta**2:g}"
    hits, wrong, misses, passes = (f"{value:,}" for value in asdict(counts).values())
    weight = f"{1 + beta**2:g}"
    left_out = f" Those {words.unscored} are not counted." if predictions.unscored else ""
    return {
        "precision": [
            f"The share of the picks that really were {words.positive}s.",
            "hits / (hits + wrong picks)",
            f"{hits} / ({hits} + {wrong})",
        ],
        "recall": [
            f"The share of the {words.positive}s that were picked. It is also called sensitivity."
            + left_out,
            "hits / (hits + misses)",
            f"{hits} / ({hits} + {misses})",
        ],
        "f_beta": [
            "This combines the two. Recall matters beta times as much as precision.",
            "(1 + β²)·hits / ((1 + β²)·hits + β²·misses + wrong picks)",
            f"{weight}·{hits} / ({weight}·{hits} + {square}·{misses} + {wrong})",
        ],
        "specificity": [
            f"The share of the {words.negative}s that were correctly left out.",
            "true negatives / (true negatives + wrong picks)",
            f"{passes} / ({passes} + {wrong})",
        ],
        "accuracy": [
            f"The share of all {words.case}s that were on the correct side of the threshold.",
            f"(hits + true negatives) / {words.case}s",
            f"({hits} + {passes}) / {counts.positives + counts.negatives:,}",
        ],
    }


def scores_table(predictions: Predictions, threshold: float, beta: float) -> pd.DataFrame:
    """Every model at one threshold, as numbers. NaN stands for undefined."""
    rows = {}
    for model in predictions.models:
        counts = predictions.counts(model, threshold)
        ranking = Ranking(predictions.truth, predictions.scores(model))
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
        return f"{round(aim.miss * len(predictions.unscored) - value, 2):,.10g}"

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
