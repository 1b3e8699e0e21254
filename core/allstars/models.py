"""The All-Star models: the naive baseline, the paper's hybrid, and our own model, `Best`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from ..errors import LabError
from ..models.cross_fitting import FoldAverage, cross_fit, group_splits
from ..models.fitting import chance
from ..models.hybrid import HYBRID_NAMES, HybridClassifier
from ..models.imbalance import case_weights
from ..models.shortcuts import WithShortcuts
from ..models.signed import SignedLogisticRegression
from ..progress import Progress, each, silent
from .building.ranks import ROLES
from .features import direction, encoder, features_by_column
from .settings import OTHER_MODELS, PAPER_MODELS, AllStarSettings

BASELINE = "points_baseline"
MODEL_NAMES = {
    **HYBRID_NAMES,
    **OTHER_MODELS,
    "logistic": "Logistic regression",
    "boosting": "Gradient boosting",
    "best": "Our model",
    BASELINE: "Points per game",
}
GAUSSIAN_PROCESS_ROWS = 700

# A better season of his own never lowers a player's chance. The other inputs are free.
COMPETITION_SIGNS = (1, 0, 0, 0, 0, 0)


@dataclass(frozen=True, eq=False)
class Scorer(ABC):
    """What the models have in common, so that any of them can be explained or edited."""

    # Its own column. It may give its parts' columns too.
    name: ClassVar[str]

    encoder: ColumnTransformer

    @abstractmethod
    def scores(
        self, matrix: np.ndarray, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        """Probabilities for rows already encoded. Give whole seasons: rivals can matter."""

    @abstractmethod
    def raw_score(self, matrix: np.ndarray) -> np.ndarray:
        """The probability for each encoded row alone, whoever else played that season."""

    def predict(self, rows: pd.DataFrame, is_rival: pd.Series | None = None) -> pd.DataFrame:
        return self.scores(self.encoder.transform(rows), rows, is_rival)


def seven_classifiers(
    settings: AllStarSettings, shape: tuple[int, ...]
) -> dict[str, BaseEstimator]:
    """Those that the paper tried, for a matrix of this shape."""
    seed = settings.seed
    rows, columns = shape
    forest = RandomForestClassifier(
        settings.trees, min_samples_leaf=settings.leaf_size, random_state=seed
    )
    adaboost = AdaBoostClassifier(n_estimators=settings.rounds, random_state=seed)
    if not settings.as_published:
        # Tuned to train while the visitor waits.
        forest.set_params(max_samples=0.4, max_features=0.2)
        tree = DecisionTreeClassifier(max_depth=3, max_features=0.1)
        adaboost.set_params(estimator=tree, learning_rate=0.5)
    return {
        "random_forest": forest,
        "adaboost": adaboost,
        "mlp": MLPClassifier(
            (settings.neurons,),
            alpha=1.0,
            batch_size=512,
            learning_rate_init=0.01,
            max_iter=settings.epochs,
            random_state=seed,
        ),
        "svm": SVC(cache_size=60),
        "nearest_neighbours": KNeighborsClassifier(),
        "decision_tree": DecisionTreeClassifier(random_state=seed),
        # Its cost grows with the cube of its rows, so it gets a sample.
        "gaussian_process": BaggingClassifier(
            GaussianProcessClassifier(25 * RBF(np.sqrt(columns)), optimizer=None),
            n_estimators=1,
            max_samples=min(1.0, GAUSSIAN_PROCESS_ROWS / rows),
            bootstrap=False,
            random_state=seed,
        ),
    }


@dataclass(frozen=True, eq=False)
class Baseline(Scorer):
    """The naive rule that every model must beat: pick the top scorers."""

    name = BASELINE

    model: LogisticRegression

    def scores(
        self, matrix: np.ndarray, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        return pd.DataFrame({BASELINE: self.raw_score(matrix)}, rows.index)

    def raw_score(self, matrix: np.ndarray) -> np.ndarray:
        return chance(self.model, matrix)


def fit_baseline(rows: pd.DataFrame) -> tuple[Baseline, pd.DataFrame]:
    """With one weight it cannot memorise, so its training scores need no folds."""
    encode = encoder(["points"])
    model = LogisticRegression(C=100).fit(encode.fit_transform(rows), rows["all_star"])
    baseline = Baseline(encode, model)
    return baseline, baseline.predict(rows)


@dataclass(frozen=True, eq=False)
class Hybrid(Scorer):
    name = "hybrid"

    classifier: HybridClassifier

    def scores(
        self, matrix: np.ndarray, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        return self.classifier.predict_each(matrix).set_axis(rows.index)

    def raw_score(self, matrix: np.ndarray) -> np.ndarray:
        return chance(self.classifier, matrix)


def base_models(settings: AllStarSettings, shape: tuple[int, ...]) -> dict[str, BaseEstimator]:
    """The models inside the hybrid. The paper's three take shortcuts, unless as published."""
    offered = seven_classifiers(settings, shape)
    if not settings.as_published:
        # A remedy for imbalance counts on the number of rows, so then none may be dropped.
        drop_easy_rows = settings.imbalance == "none"
        for name in PAPER_MODELS:
            offered[name] = WithShortcuts(offered[name], drop_easy_rows=drop_easy_rows)
    return {name: offered[name] for name in settings.models}


def fit_hybrid(
    rows: pd.DataFrame,
    settings: AllStarSettings,
    progress: Progress = silent,
    extra_models: Mapping[str, BaseEstimator] | None = None,
    extra_features: Sequence[str] = (),
) -> tuple[Hybrid, pd.DataFrame]:
    """The fitted model, and its out-of-fold probabilities for the training rows."""
    if not (settings.models or extra_models):
        raise LabError("Choose at least one model for the hybrid.")
    encode = encoder([*settings.features, *extra_features])
    matrix = encode.fit_transform(rows)
    truth = rows["all_star"].astype(int).reset_index(drop=True)
    classifier = HybridClassifier(
        base_models(settings, matrix.shape) | dict(extra_models or {}),
        folds=settings.folds,
        imbalance=settings.imbalance,
        random_state=settings.seed,
        progress=progress,
    )
    classifier.fit(matrix, truth, groups=rows["season"])
    # The fitted model is saved, and a function that reports progress cannot be.
    classifier.set_params(progress=None)
    return Hybrid(encode, classifier), classifier.out_of_fold_.set_axis(rows.index)


def competition_inputs(
    rows: pd.DataFrame, probability: pd.Series, is_rival: pd.Series | None = None
) -> np.ndarray:
    """A player's own log-odds, beside the places that his rivals are expected to take."""
    places = probability if is_rival is None else probability.where(is_rival, 0)
    role = rows["position"].map(ROLES).fillna("")
    conference = [rows["season"], rows["conference"]]
    own_log_odds = logit(probability.clip(1e-4, 1 - 1e-4))
    taken_in_conference = places.groupby(conference).transform("sum") - places
    taken_at_position = places.groupby([*conference, role]).transform("sum") - places
    roles = [role == "C", role == "G", role == ""]
    return np.column_stack([own_log_odds, taken_in_conference, taken_at_position, *roles])


@dataclass(frozen=True, eq=False)
class Best(Scorer):
    """The mean of two models in which more of a good thing never lowers a player's chance."""

    name = "best"

    parts: dict[str, FoldAverage]
    competition: SignedLogisticRegression | None

    def scores(
        self, matrix: np.ndarray, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        outputs = {name: model.predict(matrix) for name, model in self.parts.items()}
        return self.combine(pd.DataFrame(outputs, rows.index), rows, is_rival)

    def combine(
        self, outputs: pd.DataFrame, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        mean = outputs.mean(axis=1)
        if self.competition is None:
            return outputs.assign(best=mean)
        inputs = competition_inputs(rows, mean, is_rival)
        return outputs.assign(best=chance(self.competition, inputs))

    def raw_score(self, matrix: np.ndarray) -> np.ndarray:
        return np.asarray(np.mean([model.predict(matrix) for model in self.parts.values()], axis=0))


def best_parts(settings: AllStarSettings, fitted: ColumnTransformer) -> dict[str, BaseEstimator]:
    directions = [direction(feature) for feature in features_by_column(fitted)]
    return {
        "logistic": SignedLogisticRegression(directions, C=0.1),
        "boosting": HistGradientBoostingClassifier(
            max_iter=settings.boosting_rounds,
            max_depth=4,
            max_features=0.25,
            max_bins=32,
            l2_regularization=5,
            monotonic_cst=directions,
            early_stopping=False,
            random_state=settings.seed,
        ),
    }


def fit_best(
    rows: pd.DataFrame,
    settings: AllStarSettings,
    progress: Progress = silent,
    extra_features: Sequence[str] = (),
) -> tuple[Best, pd.DataFrame]:
    """The fitted model, and its out-of-fold probabilities for the training rows."""
    encode = encoder([*settings.features, *extra_features])
    matrix = encode.fit_transform(rows)
    truth = rows["all_star"].to_numpy(dtype=int)
    splits = group_splits(rows["season"], settings.folds)
    estimators = best_parts(settings, encode)
    parts, outputs = {}, pd.DataFrame(index=rows.index)
    for name, step in each(list(estimators), progress, MODEL_NAMES.__getitem__):
        parts[name], outputs[name] = cross_fit(
            estimators[name], matrix, truth, splits, step, settings.imbalance
        )
    competition = None
    if settings.competition:
        inputs = competition_inputs(rows, outputs.mean(axis=1))
        competition = SignedLogisticRegression(COMPETITION_SIGNS, C=10)
        competition.fit(inputs, truth, case_weights(truth, settings.imbalance))
    best = Best(encode, parts, competition)
    return best, best.combine(outputs, rows)
