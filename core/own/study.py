"""Train the three base models and the hybrid on any labelled table."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from ..disk import digest
from ..evaluation.fitting import group_splits, training_conditions
from ..evaluation.hybrid import HYBRID_NAMES, HybridClassifier
from ..evaluation.metrics import average_precisions
from ..evaluation.predictions import Predictions
from ..progress import Progress, part, silent
from ..study import Page, Study
from ..tables.saved import content_of
from .features import encode
from .reading.files import Content
from .reading.labelled import read_labelled
from .run import BASELINE, GROUP, WORDS, OwnRun, column_report, predictions_table
from .settings import OwnMapsView, OwnView, TrainSettings
from .splitting.split import FOLDS, split

MOST_TRAINING_ROWS_SCORED = 10_000


def base_models(rows: int) -> dict[str, BaseEstimator]:
    """Their sizes do not grow with the table, so the time grows in step with it."""
    stump = DecisionTreeClassifier(max_depth=2, max_features="sqrt")
    return {
        "random_forest": RandomForestClassifier(40, max_leaf_nodes=128, max_samples=0.5),
        "adaboost": AdaBoostClassifier(stump, n_estimators=30, learning_rate=0.5),
        "mlp": MLPClassifier(
            (16,),
            alpha=0.1,
            batch_size=min(max(rows // 20, 8), 256),
            learning_rate_init=0.01,
            max_iter=20,
        ),
    }


@training_conditions()
def run(content: Content, settings: TrainSettings, progress: Progress = silent) -> OwnRun:
    progress(0.0, "Reading your table")
    labelled = read_labelled(content, settings)
    data = split(labelled, settings)
    truth = data.truth[~data.is_held_out].to_numpy()
    training, held_out = encode(
        data.features[~data.is_held_out],
        truth,
        group_splits(data.fold_groups, FOLDS),
        data.features[data.is_held_out],
    )

    hybrid = HybridClassifier(base_models(len(training)), folds=FOLDS, random_state=settings.seed)
    hybrid.fit(training, truth, data.fold_groups, part(progress, 0.1, 1))
    rows = data.truth.index[data.is_held_out]
    scores = hybrid.predict_each(held_out).set_axis(rows).assign(**{BASELINE: np.mean(truth)})
    training_groups = data.groups[~data.is_held_out].to_numpy()
    every = len(truth) // MOST_TRAINING_ROWS_SCORED + 1
    predictions = Predictions(
        predictions_table(labelled, scores, data.groups[rows]),
        truth_column="truth",
        models=HYBRID_NAMES | {BASELINE: "Base rate"},
        headline="hybrid",
        baseline=BASELINE,
        labels=labelled.row_names[rows].reset_index(drop=True),
        words=WORDS,
        group_column=GROUP if data.groups[rows].duplicated().any() else "",
        training=hybrid.out_of_fold_.assign(truth=truth, **{GROUP: training_groups}),
        training_precision=average_precisions(
            truth[::every], hybrid.predict_each(training[::every])
        ),
        population=digest(labelled.population.encode(), rows.to_numpy().tobytes()),
    )
    warnings = data.warnings + _warn_of_guessing(predictions)
    return OwnRun(
        "train",
        "Your table",
        data.settings,
        False,
        predictions,
        column_report(labelled, data.reasons),
        hybrid,
        suspects=data.suspects,
        warnings=warnings,
        notes=data.notes + warnings,
    )


def _warn_of_guessing(predictions: Predictions) -> list[str]:
    # The interval takes a while on a large table, and is needed only for a weak model.
    if predictions.ranking("hybrid").auc() > 0.75:
        return []
    if (auc := predictions.interval("auc", "hybrid")).low > 0.5:
        return []
    return [
        f"The hybrid may be no better than guessing. Its ROC AUC is {auc.text(2)}, and guessing "
        "gives 0.5."
    ]


STUDY = Study(
    "own",
    TrainSettings,
    content_of,
    run,
    pages=(Page("pages/own.py", "Your data", ""),),
    views=(OwnView, OwnMapsView),
    commands=("challenge", "scores", "train"),
)
