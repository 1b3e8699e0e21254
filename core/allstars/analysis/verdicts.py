"""Does each published figure agree with ours? It does if it lies within our 95% interval."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...evaluation.intervals import Interval, interval_by_groups, mean_interval
from ...evaluation.metrics import top_picks
from ...evaluation.predictions import Predictions
from ...evaluation.summary import Section
from ...models.cross_fitting import group_splits
from ...models.hybrid import least_squares_weights
from ...models.network import fit_network
from ...sources.catalog import published
from ..models import MODEL_NAMES
from ..settings import PAPER_MODELS

PUBLISHED_PICKS = 26
SUBJECTS = {
    "Table 2": "Seven classifiers' sensitivity",
    "Table 3": "The random forest in 1997-98",
    "Table 4": "AdaBoost in 1997-98",
    "Table 5": "The MLP in 1997-98",
    "Table 6": "The three models' weights",
    "Table 7": "The network's accuracy in six folds",
    "Table 8": "The hybrid in 1997-98",
}


def judged(table: str, figure: str, theirs: float, ours: Interval) -> dict[str, str]:
    return {
        "Table": table,
        "Figure": figure,
        "Published": f"{theirs:.3f}",
        "Ours": str(ours),
        "Verdict": "Agrees" if ours.low <= theirs <= ours.high else "Differs",
    }


def _in_1998(predictions: Predictions) -> Iterator[dict[str, str]]:
    truth = predictions.truth
    for model, paper in published("allstars")["season_1998"].items():
        picked, table = predictions.scores(model) >= 0.5, f"Table {paper['table']}"
        for score, theirs, right in (
            ("sensitivity", paper["recall"], picked[truth]),
            ("specificity", paper["specificity"], ~picked[~truth]),
            ("accuracy", paper["accuracy"], picked == truth),
        ):
            yield judged(
                table, f"{MODEL_NAMES[model]}: {score}", theirs, mean_interval(right).within(0, 1)
            )


def _combining(training: pd.DataFrame) -> Iterator[dict[str, str]]:
    paper = published("allstars")
    outputs, truth = training[list(PAPER_MODELS)].to_numpy(), training["all_star"].to_numpy()
    for place, name in enumerate(PAPER_MODELS.values()):

        def weight(times_drawn: np.ndarray, place: int = place) -> float:
            rows = np.repeat(np.arange(len(truth)), times_drawn.astype(int))
            return float(least_squares_weights(outputs[rows], truth[rows])[place])

        ours = interval_by_groups(weight, training["season"])
        yield judged("Table 6", f"{name}: weight", paper["table_6"]["weights"][place], ours)
    for fold, (fit, held) in enumerate(group_splits(training["season"], len(paper["table_7"]))):
        right = fit_network(outputs[fit], truth[fit]).predict(outputs[held]) == truth[held]
        theirs = paper["table_7"][fold]
        yield judged(
            "Table 7", f"Fold {fold + 1}: accuracy", theirs, mean_interval(right).within(0, 1)
        )


def figure_by_figure(predictions: Predictions) -> Section:
    assert predictions.training is not None
    table = pd.DataFrame([*_in_1998(predictions), *_combining(predictions.training)])
    truth, scores = predictions.truth, predictions.scores("hybrid")
    theirs, picked = published("allstars")["season_1998"]["hybrid"], scores >= 0.5
    note = (
        f"Both of us score {len(truth)} players of 1997-98, and {truth.sum()} of them were "
        "All-Stars. That is so few that our intervals for this season are wide, and it is easy "
        "for a figure to agree. In Table 7, a model that always says no would score "
        f"{1 - predictions.training['all_star'].mean():.2f}.\n\n"
        f"The paper's main result is its hybrid's sensitivity: {theirs['recall']:.3f} published, "
        f"and {picked[truth].mean():.3f} here at a threshold of 0.5. The cause is the number of "
        f"picks. Its hybrid makes {PUBLISHED_PICKS}, at a threshold that it does not state, and "
        f"ours makes {picked.sum()}. With {PUBLISHED_PICKS} picks, ours finds "
        f"{top_picks(scores, PUBLISHED_PICKS)[truth].sum()} All-Stars, and theirs {theirs['hits']}."
    )
    return Section(
        "Tables 3 to 8, figure by figure", table.sort_values("Table", kind="stable"), note
    )


def table_by_table(sections: list[Section]) -> Section:
    """One verdict for each table, from every section that judges figures."""
    figures = pd.concat([section.table for section in sections if "Verdict" in section.table])
    agrees = figures["Verdict"].eq("Agrees").groupby(figures["Table"]).agg(["sum", "size"])
    rows = [
        [name, SUBJECTS[name], f"{some} of {every}", {0: "Differs", every: "Agrees"}.get(some)]
        for name, some, every in agrees.itertuples()
    ]
    table = pd.DataFrame(rows, columns=["Table", "Subject", "Figures that agree", "Verdict"])
    return Section(
        f"{agrees['sum'].sum()} of {len(figures)} published figures agree with ours",
        table.fillna("Partly agrees"),
        "A figure agrees when it lies within the 95% interval of our own result.",
    )
