"""Train on the earlier four fifths of the snapshots, and predict the rest."""

from dataclasses import dataclass, replace

import pandas as pd
from sklearn.base import BaseEstimator

from ..errors import LabError
from ..evaluation.fitting import chance, training_conditions
from ..evaluation.metrics import case_losses
from ..evaluation.predictions import Predictions, Run, Words
from ..progress import Progress, part, silent
from ..sources.cache import Dataset
from .features import ARTICLE_FEATURES, STRAIGHT_FEATURES, snapshots
from .models import CANDIDATES, MODEL_NAMES, logistic, mean_chance, stronger_models
from .settings import FILTERS, CenturySettings

WORDS = Words(case="knock", positive="hundred", negative="lower score")
DESCRIPTION = ["match_id", "date", "batter", "team", "opponent", "knock", "final_runs", "century"]
TRAINING_SHARE = 0.8
FEWEST_OF_EACH = 5
TRAINING_MILESTONES = (0, 10, 30, 50, 70, 90)


@dataclass(frozen=True, eq=False)
class CenturyRun(Run):
    settings: CenturySettings
    funnel: pd.Series
    first_test_date: pd.Timestamp
    article_model: BaseEstimator
    # `best` is the mean of these.
    best_models: dict[str, BaseEstimator]
    # A recent, ordinary batter and opponent, for what the calculator does not ask.
    typical: pd.Series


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


def split_in_time(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cut falls between two days, so a match stays on one side."""
    is_early = rows["date"] < rows["date"].quantile(TRAINING_SHARE, interpolation="higher")
    sides = rows[is_early], rows[~is_early]
    if any(
        min(side["century"].sum(), (1 - side["century"]).sum()) < FEWEST_OF_EACH for side in sides
    ):
        raise LabError("Those dates leave too few hundreds, or too few other knocks. Widen them.")
    return sides


def _fit_stronger(
    across_scores: pd.DataFrame, before: pd.Timestamp, seed: int
) -> dict[str, BaseEstimator]:
    rows = across_scores[across_scores["date"] < before]
    return {name: model.fit(rows, rows["century"]) for name, model in stronger_models(seed).items()}


@training_conditions()
def run(dataset: Dataset, settings: CenturySettings, progress: Progress = silent) -> CenturyRun:
    progress(0.0, "Taking snapshots")
    rows, funnel = filtered(dataset, settings, settings.milestone)
    training, test = split_in_time(rows)
    milestones = sorted({*TRAINING_MILESTONES, settings.milestone})
    across_scores = pd.concat(
        filtered(dataset, settings, milestone)[0].select_dtypes(exclude="str")
        for milestone in milestones
    )

    progress(0.3, "Choosing a model on the training side")
    _, validation = split_in_time(training)
    trial = _fit_stronger(across_scores, validation["date"].min(), settings.seed)

    def validation_loss(names: tuple[str, ...]) -> float:
        scores = mean_chance([trial[name] for name in names], validation)
        return float(case_losses(validation["century"], scores)["log_loss"].mean())

    chosen = min(CANDIDATES, key=validation_loss)
    progress(0.6, "Training")
    models = {
        "logistic": logistic(list(ARTICLE_FEATURES)).fit(training, training["century"]),
        **_fit_stronger(across_scores, test["date"].min(), settings.seed),
        "balls_remaining": logistic(["balls_left"]).fit(training, training["century"]),
    }

    def score(side: pd.DataFrame) -> pd.DataFrame:
        table = side[DESCRIPTION].assign(
            **{name: chance(model, side) for name, model in models.items()}
        )
        return table.assign(best=table[list(chosen)].mean(axis=1), always_yes=1.0)

    table = score(test)
    predictions = Predictions(
        table,
        truth_column="century",
        models=MODEL_NAMES,
        headline="best",
        baseline="balls_remaining",
        labels=table["batter"]
        + " v "
        + table["opponent"]
        + ", "
        + table["date"].dt.strftime("%Y-%m-%d"),
        words=WORDS,
        group_column="match_id",
        training=score(training)[["century", *MODEL_NAMES]],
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
        validation[STRAIGHT_FEATURES].median(),
    )


def describe(run: CenturyRun) -> str:
    tested = len(run.predictions.table)
    return (
        f"Trained on {run.funnel.iloc[-1] - tested:,} knocks; tested on the {tested:,} from "
        f"{run.first_test_date:%Y-%m-%d} on. Best, chosen on the training side, is "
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
        training, test = (
            rows[(rows["date"] < base.first_test_date) == early] for early in (True, False)
        )
        if min(training["century"].nunique(), test["century"].nunique()) < 2:
            continue
        scores = {"best": mean_chance(list(base.best_models.values()), test)} | {
            name: chance(logistic(features).fit(training, training["century"]), test)
            for name, features in (
                ("logistic", list(ARTICLE_FEATURES)),
                ("balls_remaining", ["balls_left"]),
            )
        }
        predictions = replace(
            base.predictions, table=test[["match_id", "century"]].assign(**scores)
        )
        for name in scores:
            auc = predictions.interval("auc", name)
            results.append([MODEL_NAMES[name], milestone, *auc, test["century"].mean()])
    return pd.DataFrame(results, columns=["Model", "Runs", "ROC AUC", "Low", "High", "Went on"])
