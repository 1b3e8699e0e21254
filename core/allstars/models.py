"""The paper's three classifiers, the two added to them, and the ways of combining them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    AdaBoostClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from ..evaluation.fitting import FoldAverage, chance, cross_fit, group_splits
from ..progress import Progress, part, silent
from .competition import competition_inputs
from .features import encoder
from .settings import AllStarSettings

PAPER_MODELS = ["random_forest", "adaboost", "mlp"]
ADDED_MODELS = ["logistic", "boosting"]
BASELINE = "points_baseline"
MODEL_NAMES = {
    "random_forest": "Random forest",
    "adaboost": "AdaBoost",
    "mlp": "MLP",
    "hybrid": "Hybrid",
    "weighted": "Weighted average",
    "union": "Union",
    "logistic": "Logistic regression",
    "boosting": "Gradient boosting",
    "best": "Best",
    BASELINE: "Points per game",
}


def estimators(settings: AllStarSettings) -> dict[str, BaseEstimator]:
    seed = settings.seed
    models = {
        "random_forest": RandomForestClassifier(
            settings.trees,
            min_samples_leaf=settings.leaf_size,
            max_samples=0.25,
            max_features=0.2,
            random_state=seed,
        ),
        "adaboost": AdaBoostClassifier(
            DecisionTreeClassifier(max_depth=2, max_features=0.1),
            n_estimators=settings.rounds,
            learning_rate=0.5,
            random_state=seed,
        ),
        "mlp": MLPClassifier(
            (settings.neurons,),
            alpha=1.0,
            batch_size=512,
            learning_rate_init=0.01,
            max_iter=settings.epochs,
            random_state=seed,
        ),
    }
    if settings.preset == "best":
        models["logistic"] = LogisticRegression(C=0.1, max_iter=200)
        models["boosting"] = HistGradientBoostingClassifier(
            max_iter=settings.boosting_rounds,
            max_depth=4,
            max_features=0.25,
            max_bins=32,
            l2_regularization=5,
            early_stopping=False,
            random_state=seed,
        )
    return models


def hybrid_network(seed: int) -> MLPClassifier:
    """The paper's 3-6-1 sigmoid network."""
    return MLPClassifier(
        (6,), activation="logistic", solver="lbfgs", alpha=0.01, max_iter=80, random_state=seed
    )


def least_squares_weights(outputs: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The weights that sum to 1 with the least squared error, by a Lagrange multiplier."""
    ones = np.ones((outputs.shape[1], 1))
    system = np.block([[outputs.T @ outputs, ones], [ones.T, np.zeros((1, 1))]])
    return np.linalg.lstsq(system, np.append(outputs.T @ truth, 1))[0][:-1]


@dataclass(frozen=True)
class Combiners:
    """Everything fitted on the base models' out-of-fold probabilities."""

    network: MLPClassifier
    weights: np.ndarray
    baseline: LogisticRegression
    competition: LogisticRegression | None

    def extend(self, base: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
        three = base[PAPER_MODELS].to_numpy()
        combined = base.assign(
            hybrid=chance(self.network, three),
            weighted=np.clip(three @ self.weights, 0, 1),
            # The highest of three reaches a threshold exactly when any one of them does.
            union=three.max(axis=1),
            **{BASELINE: chance(self.baseline, rows[["points"]].to_numpy())},
        )
        if "logistic" in base:
            mean = base[ADDED_MODELS].mean(axis=1)
            combined["best"] = (
                chance(self.competition, competition_inputs(rows, mean))
                if self.competition
                else mean
            )
        return combined[[name for name in MODEL_NAMES if name in combined]]


@dataclass(frozen=True)
class Ensemble:
    encoder: ColumnTransformer
    base_models: dict[str, FoldAverage]
    combiners: Combiners

    def predict(self, rows: pd.DataFrame) -> pd.DataFrame:
        """A probability column for each model. Give whole seasons: rivals affect `best`."""
        matrix = self.encoder.transform(rows)
        base = {name: model.predict(matrix) for name, model in self.base_models.items()}
        return self.combiners.extend(pd.DataFrame(base, rows.index), rows)

    def merit(self, matrix: np.ndarray) -> np.ndarray:
        """The leading model's probability for each encoded row alone, before any competition."""
        is_best = "logistic" in self.base_models
        names = ADDED_MODELS if is_best else PAPER_MODELS
        outputs = np.column_stack([self.base_models[name].predict(matrix) for name in names])
        return outputs.mean(axis=1) if is_best else chance(self.combiners.network, outputs)


def fit(
    rows: pd.DataFrame, settings: AllStarSettings, progress: Progress = silent
) -> tuple[Ensemble, pd.DataFrame]:
    """The fitted models, and their out-of-fold probabilities for the training rows."""
    encode = encoder(settings.features)
    matrix, truth = encode.fit_transform(rows), rows["all_star"].to_numpy(dtype=int)
    splits = group_splits(rows["season"], settings.folds)
    models, fitted, base = estimators(settings), {}, pd.DataFrame(index=rows.index)
    share = 1 / (len(models) + 0.5)
    for done, (name, estimator) in enumerate(models.items()):
        step = part(progress, done * share, (done + 1) * share, f"{MODEL_NAMES[name]}: ")
        fitted[name], base[name] = cross_fit(estimator, matrix, truth, splits, step)

    progress(len(models) * share, "Hybrid: combining the models")
    three, competition = base[PAPER_MODELS].to_numpy(), None
    if settings.preset == "best" and settings.competition:
        inputs = competition_inputs(rows, base[ADDED_MODELS].mean(axis=1))
        competition = LogisticRegression(C=10, solver="newton-cholesky").fit(inputs, truth)
    combiners = Combiners(
        hybrid_network(settings.seed).fit(three, truth),
        least_squares_weights(three, truth),
        LogisticRegression().fit(rows[["points"]].to_numpy(), truth),
        competition,
    )
    return Ensemble(encode, fitted, combiners), combiners.extend(base, rows)
