"""The paper's tables, computed again beside its published figures."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd

from ...evaluation.intervals import Interval, mean_interval, ratio_interval
from ...evaluation.metrics import Counts, top_picks
from ...evaluation.predictions import Predictions
from ...evaluation.summary import Section
from ...models.conditions import training_conditions
from ...models.cross_fitting import group_splits, out_of_fold
from ...models.hybrid import least_squares_weights
from ...progress import Progress, part, silent
from ...sources.cache import Dataset
from ...sources.catalog import published
from .. import study
from ..features import encoder
from ..models import (
    BASELINE,
    GAUSSIAN_PROCESS_ROWS,
    MODEL_NAMES,
    fit_baseline,
    fit_hybrid,
    seven_classifiers,
)
from ..settings import PAPER_MODELS, AllStarSettings
from ..splitting import passes_filters
from .verdicts import PUBLISHED_PICKS, figure_by_figure, judged

# The paper's data ends in 2021, and starts were not recorded before 1982.
SEASONS = (1982, 2021)
FOLDS = 6
COMPARED = [*PAPER_MODELS, "hybrid", "weighted", "union", BASELINE]
COUNT_NAMES = ["Hits", "Wrong picks", "Misses", "True negatives"]


def _paper_setup(dataset: Dataset, seed: int) -> tuple[Dataset, AllStarSettings]:
    players = dataset["players"]
    tables = {**dataset.tables, "players": players[players["season"].between(*SEASONS)]}
    settings = AllStarSettings(data=dataset.name, min_starts=50, as_published=True, seed=seed)
    return replace(dataset, tables=tables), settings


@training_conditions()
def season_1998(dataset: Dataset, seed: int, progress: Progress = silent) -> list[Section]:
    dataset, settings = _paper_setup(dataset, seed)
    filtered = study.run(dataset, settings, progress).predictions.scored_only()
    sections = [] if dataset.is_demo else [figure_by_figure(filtered)]
    sections += [_confusions(filtered), *_combination_checks(filtered)]
    return [section.published_if(not dataset.is_demo) for section in sections]


def _confusion_row(model: str, source: str, counts: Counts, scores: Any) -> dict[str, Any]:
    return {
        "Model": MODEL_NAMES[model],
        "Source": source,
        **dict(zip(COUNT_NAMES, asdict(counts).values(), strict=True)),
        "Accuracy": scores["accuracy"],
        "Sensitivity": scores["recall"],
        "Specificity": scores["specificity"],
    }


def _confusions(predictions: Predictions) -> Section:
    rows, figures = [], published("allstars")["season_1998"]
    for model in (*figures, "union"):
        if paper := figures.get(model):
            counts = Counts(*(paper[name] for name in Counts.__annotations__))
            rows.append(_confusion_row(model, f"Published, Table {paper['table']}", counts, paper))
        counts = predictions.counts(model, 0.5)
        rows.append(_confusion_row(model, "Ours", counts, counts.metrics()))
    note = (
        f"{len(predictions.table)} players, {predictions.truth.sum()} of them All-Stars, "
        "at threshold 0.5."
    )
    return Section("Tables 3, 4, 5 and 8: the 1997-98 season", pd.DataFrame(rows), note)


def filter_effect(dataset: Dataset, seed: int, progress: Progress = silent) -> list[Section]:
    dataset, settings = _paper_setup(dataset, seed)
    filtered = study.run(dataset, settings, part(progress, 0, 0.25)).predictions
    everyone = settings.changed(min_games=0, min_starts=0, min_minutes=0)
    unfiltered = study.run(dataset, everyone, part(progress, 0.25, 1, "Unfiltered. ")).predictions
    rows = []
    for model in (*PAPER_MODELS, "hybrid"):
        for predictions in (filtered, unfiltered):
            counts = predictions.scored_only().counts(model, 0.5)
            source = "Filtered" if predictions is filtered else "Unfiltered"
            rows.append(_confusion_row(model, source, counts, counts.metrics()))
    note = (
        f"Without filters there are {len(unfiltered.table)} players. Most are easy to leave out, "
        "so accuracy and specificity rise without the models being any better."
    )
    return [Section("Filtered against unfiltered data", pd.DataFrame(rows), note)]


def _combination_checks(predictions: Predictions) -> list[Section]:
    training, paper = predictions.training, published("allstars")
    assert training is not None
    outputs, truth = training[list(PAPER_MODELS)].to_numpy(), training["all_star"].to_numpy()
    names = [MODEL_NAMES[model] for model in PAPER_MODELS]

    def weights_row(source: str, inputs: np.ndarray) -> list[Any]:
        weights = least_squares_weights(inputs, truth)
        return [source, *weights, np.mean((inputs @ weights - truth) ** 2)]

    table_6 = [
        ["Published", *paper["table_6"]["weights"], paper["table_6"]["training_error"]],
        weights_row("Ours, on probabilities", outputs),
        weights_row("Ours, on yes-or-no votes", (outputs >= 0.5).astype(float)),
    ]
    ten_folds = []
    for fold, (fit, held) in enumerate(group_splits(training["season"], 10), start=1):
        weights = least_squares_weights(outputs[fit], truth[fit])
        error = outputs[held] @ weights - truth[held]
        ten_folds.append([fold, *weights, np.mean(error**2), np.mean(np.abs(error) < 0.5)])
    return [
        Section(
            "Table 6: the three weights",
            pd.DataFrame(table_6, columns=["Source", *names, "Mean squared error"]),
            "The weights add up to 1, and give the smallest squared error on out-of-fold outputs.",
        ),
        Section(
            "The weights, checked in ten folds",
            pd.DataFrame(
                ten_folds, columns=["Fold", *names, "Held-out error", "Held-out accuracy"]
            ),
        ),
    ]


@training_conditions()
def table_2(dataset: Dataset, seed: int, progress: Progress = silent) -> list[Section]:
    dataset, settings = _paper_setup(dataset, seed)
    rows = dataset["players"].dropna(subset="all_star")
    rows = rows[passes_filters(rows, settings)]
    truth = rows["all_star"].to_numpy()

    def pick(fold: int, seen: np.ndarray, unseen: np.ndarray) -> dict[str, np.ndarray]:
        matrix = encoder(settings.features).fit(rows.iloc[seen]).transform(rows)
        return {
            MODEL_NAMES[name]: model.fit(matrix[seen], truth[seen]).predict(matrix[unseen])
            for name, model in seven_classifiers(settings, matrix[seen].shape).items()
        }

    splits = group_splits(rows["season"], FOLDS)
    picks = out_of_fold(pick, splits, part(progress, 0, 1, "Seven classifiers: "))
    sensitivities = picks[truth == 1].groupby(rows["season"].to_numpy()[truth == 1]).mean()
    table = pd.DataFrame(
        judged("Table 2", f"{name}: sensitivity", figure, mean_interval(sensitivities[name]))
        for name, figure in published("allstars")["table_2"].items()
    )
    note = (
        f"This is the mean sensitivity of a season, with its 95% interval. The {len(rows):,} rows "
        f"are cut into {FOLDS} folds of whole seasons, and their features are standardised. The "
        f"Gaussian process is very slow, so it trains on a sample of {GAUSSIAN_PROCESS_ROWS}. All "
        "of ours are higher than the paper's. It does not give its settings for this table, so we "
        "cannot say why."
    )
    return [Section("Table 2: seven classifiers", table, note).published_if(not dataset.is_demo)]


@training_conditions()
def equal_picks(dataset: Dataset, seed: int, progress: Progress = silent) -> list[Section]:
    """Does combining help once no model may buy sensitivity with extra picks?"""
    dataset, settings = _paper_setup(dataset, seed)
    players = dataset["players"].dropna(subset="all_star")
    players = players[passes_filters(players, settings)]
    season, is_star = players["season"], players["all_star"] == 1

    def score(fold: int, seen: np.ndarray, unseen: np.ndarray) -> pd.DataFrame:
        step = part(progress, fold / FOLDS, (fold + 1) / FOLDS, f"Part {fold + 1} of {FOLDS}. ")
        models = fit_hybrid(players.iloc[seen], settings, step), fit_baseline(players.iloc[seen])
        return pd.concat([model.predict(players.iloc[unseen]) for model, _ in models], axis=1)

    def hits(is_picked: pd.DataFrame) -> pd.DataFrame:
        return is_picked[is_star].groupby(season).sum()

    scores, stars = out_of_fold(score, group_splits(season, FOLDS)), season[is_star].value_counts()
    at_half = hits(scores >= 0.5)
    in_top = hits(scores.groupby(season).transform(top_picks, PUBLISHED_PICKS).astype(bool))

    def share(found: pd.Series) -> Interval:
        return ratio_interval(found, stars[found.index], found.index)

    gaps = {model: share(in_top[model] - in_top["hybrid"]) for model in COMPARED}
    rows = [
        {
            "Model": MODEL_NAMES[model],
            "Picks a season at 0.5": round((scores[model] >= 0.5).sum() / len(stars), 1),
            "Sensitivity at 0.5": str(share(at_half[model])),
            f"With {PUBLISHED_PICKS} picks": str(share(in_top[model])),
            "Minus the hybrid": "" if model == "hybrid" else str(gaps[model]),
        }
        for model in COMPARED
    ]
    beaten = [MODEL_NAMES[model] for model in PAPER_MODELS if gaps[model].high < 0]
    level = [MODEL_NAMES[model] for model in PAPER_MODELS if gaps[model].high >= 0]
    note = (
        f"The {len(stars)} seasons are held out in {FOLDS} parts. With {PUBLISHED_PICKS} picks "
        f"each season, the hybrid is clearly ahead of: {', '.join(beaten) or 'none'}. The "
        f"difference could be chance for: {', '.join(level) or 'none'}."
    )
    return [Section("The same number of picks for every model", pd.DataFrame(rows), note)]


def differences() -> list[str]:
    """Where the paper's own account does not add up."""
    figures = published("allstars")["season_1998"]
    implied = {
        model: paper["right_passes"] / (paper["right_passes"] + paper["wrong_picks"])
        for model, paper in figures.items()
    }
    picks = [paper["hits"] + paper["wrong_picks"] for paper in figures.values()]
    return [
        "The paper states a filter of 25 starts, which leaves 167 players in 1997-98. Its tables "
        "have 115, which is what 50 starts gives, so that is the filter used here, on 1981-82 to "
        "2020-21.",
        f"Tables 4 and 5 both print a specificity of {figures['mlp']['specificity']}. Their own "
        f"counts give {implied['adaboost']:.3f} and {implied['mlp']:.3f}.",
        f"Its hybrid makes {picks[3]} picks, where its three models make {picks[0]}, {picks[1]} "
        f"and {picks[2]}. More picks raise sensitivity by themselves, so the fair test gives "
        "every model the same number.",
    ]


def departures() -> list[str]:
    """Where our models are not the paper's."""
    tuned, ours = AllStarSettings(), AllStarSettings(as_published=True)
    return [
        "This page uses the paper's own settings where it states them. The forest's trees have no "
        "limit on their size, and each learns from a bootstrap sample as large as the data. "
        "AdaBoost uses stumps, which are trees of one question. The network has 3 inputs, 6 "
        "hidden neurons and 1 output (“3-6-1”). There are six folds.",
        f"It gives no sizes, so these are ours: {ours.trees} trees a fold, {ours.rounds} rounds "
        f"of AdaBoost, and an MLP of {ours.neurons} neurons trained for {ours.epochs} epochs.",
        "It does not say how its models' outputs reach the network. Ours are out-of-fold "
        "probabilities, calibrated, from folds of whole seasons whose models are then averaged.",
        "Our 3-6-1 network has no negative weights, so a higher probability from a base model "
        "can never lower the hybrid's. It also starts near the plain average of its inputs, and "
        "is penalised for leaving it. The paper has neither constraint. Without them, the network "
        "can do much worse than its own base models on a small table.",
        "The Explorer's “2022 paper” preset has its features and filters, but quicker, tuned "
        "models. Each tree of the forest sees 40% of the rows and a fifth of the features "
        f"at a split, with leaves of at least {tuned.leaf_size}. AdaBoost has trees three deep, a "
        f"tenth of the features at a split and a learning rate of 0.5. There are {tuned.folds} "
        "folds, and most players who are plainly no All-Stars are left out of training. A switch "
        "under Advanced undoes all of that.",
    ]
