"""Train on the earlier four fifths of the snapshots, and predict the rest."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ..disk import digest
from ..evaluation.cases import Cases
from ..evaluation.learning_curve import Learner
from ..evaluation.predictions import Predictions, Words
from ..models.conditions import training_conditions
from ..models.fitting import chance
from ..progress import Progress, part, silent
from ..runs.run import Run
from ..sources.cache import Dataset
from ..study import Page, Study
from .data import describe_skipped, load
from .features import ARTICLE_FEATURES, snapshots
from .models import (
    CURVED_FEATURES,
    MODEL_NAMES,
    STRAIGHT_FEATURES,
    cross_validate,
    least_loss,
    logistic,
    mean_chance,
    split_in_time,
    stronger_models,
)
from .settings import FILTERS, CenturiesView, CenturySettings, Situation

WORDS = Words(case="knock", positive="hundred", negative="lower score", group="match")
DESCRIPTION = ["match_id", "date", "batter", "team", "opponent", "knock", "final_runs", "century"]
TRAINING_MILESTONES = (0, 10, 30, 50, 70, 90)
SIMPLE_MODELS = {"logistic": list(ARTICLE_FEATURES), "balls_remaining": ["balls_left"]}


@dataclass(frozen=True, eq=False, repr=False)
class CenturyRun(Run):
    settings: CenturySettings
    recipe: str = field(default="lab.centuries.run(**settings)", kw_only=True)
    funnel: pd.Series
    first_test_date: pd.Timestamp
    article_model: BaseEstimator
    # `best` is the mean of these.
    best_models: dict[str, BaseEstimator]


def filtered(
    dataset: Dataset, settings: CenturySettings, milestone: int
) -> tuple[pd.DataFrame, pd.Series]:
    """The snapshots that pass, and how many were left after each filter."""
    rows = snapshots(dataset, milestone)
    rows = rows[
        rows["date"].between(pd.Timestamp(settings.first_date), pd.Timestamp(settings.last_date))
    ]
    funnel = {f"Reached {milestone}": len(rows)}
    for name, column in FILTERS.items():
        if getattr(settings, name):
            rows = rows[rows[column]]
            funnel[settings.specs()[name].label] = len(rows)
    return rows, pd.Series(funnel)


def _fit_simple(rows: pd.DataFrame) -> dict[str, BaseEstimator]:
    return {
        name: logistic(features).fit(rows, rows["century"])
        for name, features in SIMPLE_MODELS.items()
    }


def _fit_stronger(rows: pd.DataFrame, seed: int) -> dict[str, BaseEstimator]:
    return {name: model.fit(rows, rows["century"]) for name, model in stronger_models(seed).items()}


def _score(models: dict[str, BaseEstimator], rows: pd.DataFrame) -> pd.DataFrame:
    return rows[DESCRIPTION].assign(**{name: chance(model, rows) for name, model in models.items()})


@training_conditions()
def run(dataset: Dataset, settings: CenturySettings, progress: Progress = silent) -> CenturyRun:
    """Train on the earlier four fifths of the knocks that reach a milestone. Predict the rest."""
    progress(0.0, "Taking snapshots")
    rows, funnel = filtered(dataset, settings, settings.milestone)
    training, test = split_in_time(rows)
    # Only the columns that are learnt from, since each fold makes a copy.
    needed = ["date", "century", *CURVED_FEATURES, *STRAIGHT_FEATURES]
    across_scores = pd.concat(
        filtered(dataset, settings, milestone)[0][needed]
        for milestone in sorted({*TRAINING_MILESTONES, settings.milestone})
    )
    across_scores = across_scores[across_scores["date"] < test["date"].min()]

    progress(0.2, "Choosing a model on the training data")
    _, validation = split_in_time(training)
    before_validation = across_scores[across_scores["date"] < validation["date"].min()]
    chosen = least_loss(_score(_fit_stronger(before_validation, settings.seed), validation))

    def with_best(scores: pd.DataFrame) -> pd.DataFrame:
        return scores.assign(best=scores[list(chosen)].mean(axis=1), always_yes=1.0)

    # Thresholds are suggested from these, because a model flatters the knocks it learnt from.
    out_of_fold = cross_validate(
        lambda _, seen, seen_across, unseen: _score(
            _fit_simple(seen) | _fit_stronger(seen_across, settings.seed), unseen
        ),
        training,
        across_scores,
        part(progress, 0.35, 0.8),
    )
    progress(0.8, "Training")
    models = _fit_simple(training) | _fit_stronger(across_scores, settings.seed)
    table = with_best(_score(models, test))
    predictions = Predictions(
        table,
        truth_column="century",
        models=MODEL_NAMES,
        headline="best",
        baseline="balls_remaining",
        labels=knock_labels(table),
        words=WORDS,
        group_column="match_id",
        training=with_best(out_of_fold)[["match_id", "century", *MODEL_NAMES]],
        # The dates and the filters move the split.
        population=digest(knock_labels(table).str.cat().encode(), str(settings.milestone).encode()),
    )
    return CenturyRun(
        "centuries",
        f"Hundreds from {settings.milestone}",
        settings,
        dataset.is_demo,
        predictions,
        funnel,
        test["date"].min(),
        models["logistic"],
        {name: models[name] for name in chosen},
        notes=list(filter(None, [describe_skipped(dataset)])),
        cases=cases,
    )


def cases(settings: CenturySettings) -> Cases:
    """The knocks' rows, for scores by group, and one milestone's models, for the learning curve."""
    rows = filtered(load(settings.data), settings, settings.milestone)[0]
    training = split_in_time(rows)[0]

    def score(seen: np.ndarray, scored: np.ndarray) -> pd.DataFrame:
        models = _fit_simple(training.iloc[seen]) | _fit_stronger(
            training.iloc[seen], settings.seed
        )
        return _score(models, training.iloc[scored])

    shown = {name: MODEL_NAMES[name] for name in ("splines", "boosting", *SIMPLE_MODELS)}
    names = {"is_chasing": "", "team": "Team", "opponent": "Opponent", "date": "Date"}
    learner = Learner(training["century"], training["match_id"], score, shown)
    return Cases(rows.astype({"is_chasing": bool}), names | ARTICLE_FEATURES, learner)


def knock_labels(rows: pd.DataFrame) -> pd.Series:
    return rows["batter"] + " v " + rows["opponent"] + ", " + rows["date"].dt.strftime("%Y-%m-%d")


def describe(run: CenturyRun) -> str:
    tested = len(run.predictions.table)
    return (
        f"Trained on {run.funnel.iloc[-1] - tested:,} knocks. Tested on {tested:,} later ones, "
        f"starting on {run.first_test_date:%Y-%m-%d}. The training data chose our model's method: "
        f"{' with '.join(MODEL_NAMES[name].lower() for name in run.best_models)}."
    )


@training_conditions()
def by_milestone(
    dataset: Dataset, settings: CenturySettings, progress: Progress = silent
) -> pd.DataFrame:
    """ROC AUC at each tenth run, over one test period."""
    base, results = run(dataset, settings, part(progress, 0, 0.6)), []
    for milestone in range(10, 100, 10):
        progress(0.6 + milestone / 250, f"At {milestone} runs")
        rows = filtered(dataset, settings, milestone)[0]
        is_early = rows["date"] < base.first_test_date
        training, test = rows[is_early], rows[~is_early]
        if min(training["century"].nunique(), test["century"].nunique()) < 2:
            continue
        scores = {"best": mean_chance(list(base.best_models.values()), test)} | {
            name: chance(model, test) for name, model in _fit_simple(training).items()
        }
        predictions = replace(
            base.predictions, table=test[["match_id", "century"]].assign(**scores)
        )
        for name in scores:
            auc = predictions.interval("auc", name)
            results.append([MODEL_NAMES[name], milestone, *auc, test["century"].mean()])
    return pd.DataFrame(results, columns=["Model", "Runs", "ROC AUC", "Low", "High", "Went on"])


STUDY = Study(
    "centuries",
    CenturySettings,
    load,
    run,
    pages=(Page("pages/centuries.py", "Cricket"),),
    first_setting="milestone",
    views=(Situation, CenturiesView),
    sources=("centuries",),
    commands=("centuries",),
)
