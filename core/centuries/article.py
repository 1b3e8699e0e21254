"""The article's results, computed again on its dates."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..evaluation.metrics import METRIC_NAMES, best_threshold
from ..evaluation.summary import Section
from ..sources.catalog import published
from .features import ARTICLE_FEATURES
from .settings import CenturySettings
from .study import CenturyRun


def on_its_dates(settings: CenturySettings) -> CenturySettings:
    article = published("centuries")
    own = CenturySettings(data=settings.data, seed=settings.seed)
    return replace(own, first_date=article["first_date"], last_date=article["last_date"])


def thresholds(run: CenturyRun) -> Section:
    """Its model at thresholds chosen three ways, beside the two baselines."""
    predictions, article = run.predictions, published("centuries")
    is_comparable = run.settings == on_its_dates(run.settings) and not run.is_demo
    on_test = best_threshold(predictions.truth, predictions.scores("logistic"))
    ours = {
        "Chosen on training data": ("logistic", predictions.suggested_threshold("logistic", 1)),
        "Chosen on the test set, which is unfair": ("logistic", on_test),
        "At the article's threshold": ("logistic", article["threshold"]),
        "Balls remaining alone": (
            "balls_remaining",
            predictions.suggested_threshold("balls_remaining", 1),
        ),
        "Always saying yes": ("always_yes", 0.0),
    }
    rows = [
        {"Source": "Published", "Threshold": article["threshold"]}
        | article["metrics"]
        | {"ROC AUC": str(article["auc"])}
    ] + [
        {"Source": source, "Threshold": threshold}
        | predictions.counts(model, threshold or 0.0).metrics()
        | {"ROC AUC": str(predictions.interval("auc", model))}
        for source, (model, threshold) in ours.items()
    ]
    table = (
        pd.DataFrame(rows)
        .drop(columns="specificity")
        .rename(columns=METRIC_NAMES | {"f_beta": "F1"})
    )
    note = "The article chose its threshold on its test set, so its score looks too good."
    return Section("Logistic regression and its threshold", table, note).published_if(is_comparable)


def odds_ratios(run: CenturyRun) -> Section:
    columns, model = run.article_model
    spread = columns.named_transformers_["pipeline"][-1].scale_
    table = pd.DataFrame(
        {
            "Feature": ARTICLE_FEATURES.values(),
            "Odds ratio for 1 more": np.exp(model.coef_[0] / spread),
            "Standard deviation": spread,
            "For one standard deviation more": np.exp(model.coef_[0]),
        }
    )
    note = "The odds of a hundred are multiplied by this, if the other features do not change."
    return Section("Its coefficients as odds ratios", table, note)
