"""Train the three base models and the hybrid on any labelled table."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from ..disk import digest
from ..evaluation.by_group import FEWEST_TO_JUDGE
from ..evaluation.cases import Cases
from ..evaluation.learning_curve import Learner
from ..evaluation.metrics import average_precisions
from ..evaluation.predictions import Predictions
from ..formats import counted
from ..guide.candidates import Candidates
from ..guide.hints import hints_for
from ..guide.search import selection_bias
from ..models.conditions import training_conditions
from ..models.cross_fitting import group_splits
from ..models.fitting import chance
from ..models.hybrid import HYBRID_NAMES, HybridClassifier
from ..progress import Progress, part, silent
from ..study import Page, Study
from ..tables.any_table import content_of
from .features import encoder, with_target_encoding
from .fitted import LOGISTIC, Fitted, describe_feature
from .reading.files import Content
from .reading.labelled import read_labelled
from .run import BASELINE, GROUP, WORDS, OwnRun, column_report, predictions_table
from .settings import OwnMapsView, OwnView, TableSettings, TrainSettings
from .splitting.split import FOLDS, Split, split
from .splitting.subjects import deal_out

MOST_TRAINING_ROWS_SCORED, SHUFFLED_OF_EACH_CLASS = 10_000, 400
MODEL_NAMES = HYBRID_NAMES | {LOGISTIC: "Logistic regression", BASELINE: "Base rate"}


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


def _fit(
    rows: pd.DataFrame, truth: np.ndarray, groups: pd.Series, seed: int, progress: Progress = silent
) -> tuple[ColumnTransformer, np.ndarray, HybridClassifier, BaseEstimator]:
    """The encoder, the rows as it encodes them, the hybrid and the baseline."""
    encode = encoder(rows)
    matrix = encode.fit_transform(rows)
    models = base_models(len(rows)) | {LOGISTIC: LogisticRegression()}
    models = {name: with_target_encoding(model, encode) for name, model in models.items()}
    logistic = models.pop(LOGISTIC).fit(matrix, truth)
    hybrid = HybridClassifier(models, folds=FOLDS, random_state=seed, progress=progress)
    hybrid.fit(matrix, truth, groups)
    # The fitted model is saved, and a function that reports progress cannot be.
    return encode, matrix, hybrid.set_params(progress=None), logistic


@training_conditions()
def run(content: Content, settings: TrainSettings, progress: Progress = silent) -> OwnRun:
    progress(0.0, "Reading your table")
    labelled = read_labelled(content, settings, part(progress, 0, 0.08))
    progress(0.08, "Choosing the rows to hold out")
    data = split(labelled, settings)
    truth = data.truth[~data.is_held_out].to_numpy()
    seen = data.features[~data.is_held_out]
    encode, training, hybrid, logistic = _fit(
        seen, truth, data.fold_groups, settings.seed, part(progress, 0.1, 1)
    )
    held_out = encode.transform(data.features[data.is_held_out])
    answers = data.truth[data.is_held_out]
    sample = np.flatnonzero(answers.groupby(answers).cumcount() < SHUFFLED_OF_EACH_CLASS)
    fitted = Fitted(
        labelled.label.name,
        list(data.ids),
        {name: describe_feature(labelled.columns[name], seen.index) for name in seen},
        labelled.table.has_exact_blanks,
        labelled.table.thousands_mark,
        encode,
        hybrid,
        logistic,
        (held_out[sample], answers.to_numpy()[sample]),
    )
    splits = group_splits(data.fold_groups, FOLDS)
    folded = cross_val_predict(logistic, training, truth, cv=splits, method="predict_proba")[:, 1]
    rows = data.truth.index[data.is_held_out]
    scores = fitted.scores(held_out).set_axis(rows).assign(**{BASELINE: np.mean(truth)})
    training_groups = data.groups[~data.is_held_out].to_numpy()
    offer = _candidates(data, seen)
    every = len(truth) // MOST_TRAINING_ROWS_SCORED + 1
    predictions = Predictions(
        predictions_table(labelled, data.ids, scores, data.groups[rows]),
        truth_column="truth",
        models=MODEL_NAMES,
        headline="hybrid",
        baseline=LOGISTIC,
        labels=labelled.row_names[rows].reset_index(drop=True),
        words=WORDS,
        group_column=GROUP if data.groups[rows].duplicated().any() else "",
        training=hybrid.out_of_fold_.assign(
            truth=truth, row=seen.index, **{LOGISTIC: folded, GROUP: training_groups}
        ),
        training_precision=average_precisions(truth[::every], fitted.scores(training[::every])),
        population=digest(labelled.population.encode(), rows.to_numpy().tobytes()),
        key_column="row",
        selection_bias=selection_bias(offer),
    )
    warnings = data.warnings + _warn_of_a_small_test(answers) + _warn_of_guessing(predictions)
    return OwnRun(
        "train",
        "Your table",
        data.settings,
        False,
        predictions,
        column_report(labelled, data.reasons),
        fitted,
        unlabelled_rows=labelled.unlabelled_rows,
        suspects=data.suspects,
        warnings=warnings,
        notes=[data.notes[0] + _about_the_baseline(predictions), *data.notes[1:], *warnings],
        hints=hints_for(offer),
        columns_used=tuple(seen),
    )


def _candidates(data: Split, seen: pd.DataFrame) -> Candidates:
    return Candidates(
        pd.concat([seen, data.spare], axis=1),
        data.truth[~data.is_held_out],
        data.groups[~data.is_held_out],
        group_splits(data.fold_groups, FOLDS),
        in_use=list(data.features),
        names={},
    )


def candidates(content: Content, settings: TrainSettings) -> Candidates:
    """The training rows with every column that could be a feature, for the search."""
    data = split(read_labelled(content, settings), settings)
    return _candidates(data, data.features[~data.is_held_out])


def with_its_table(run: OwnRun, content: Content) -> OwnRun:
    search = partial(candidates, content) if run.fitted else None
    return replace(run, content=content, cases=partial(cases, content), candidates=search)


def cases(content: Content, settings: TableSettings) -> Cases:
    """The table's rows, for scores by group and, if it was trained on, for the learning curve."""
    labelled = read_labelled(content, settings)
    if not isinstance(settings, TrainSettings):
        return Cases(labelled.as_written())
    data = split(labelled, settings)
    rows, truth = data.features[~data.is_held_out], data.truth[~data.is_held_out]

    def score(seen: np.ndarray, scored: np.ndarray) -> pd.DataFrame:
        # Numbered anew, class by class, so that every fold of these rows has both classes.
        groups = deal_out(data.fold_groups.iloc[seen], truth.iloc[seen], settings.seed)
        encode, _, hybrid, logistic = _fit(
            rows.iloc[seen], truth.iloc[seen].to_numpy(), groups, settings.seed
        )
        matrix = encode.transform(rows.iloc[scored])
        return hybrid.predict_each(matrix).assign(**{LOGISTIC: chance(logistic, matrix)})

    shown = {name: MODEL_NAMES[name] for name in ("hybrid", *base_models(0), LOGISTIC)}
    return Cases(labelled.as_written(), learner=Learner(truth, data.fold_groups, score, shown))


def _about_the_baseline(predictions: Predictions) -> str:
    tested = predictions.largest_test_of(LOGISTIC)
    simple, ours = (tested.ranking(model).average_precision() for model in (LOGISTIC, "hybrid"))
    if simple < ours:
        return ""
    return (
        " Logistic regression, the simple baseline, does at least as well as the hybrid: in "
        f"cross-validation its average precision is {simple:.3f}, against {ours:.3f}."
    )


def _warn_of_a_small_test(answers: pd.Series) -> list[str]:
    if (fewest := answers.value_counts().min()) >= FEWEST_TO_JUDGE:
        return []
    return [
        f"The held-out data has only {counted(fewest, 'row')} of one class, so luck can move these "
        "scores a long way."
    ]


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
