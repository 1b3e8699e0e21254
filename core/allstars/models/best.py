"""Best: two models that never punish a good thing, averaged, then set against the competition."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import HistGradientBoostingClassifier

from ...evaluation.fitting import FoldAverage, case_weights, chance, cross_fit, group_splits
from ...evaluation.signed import SignedLogisticRegression
from ...progress import Progress, each, silent
from ..features import direction, encoder, features_by_column
from ..settings import AllStarSettings
from .competition import COMPETITION_SIGNS, competition_inputs
from .estimators import MODEL_NAMES
from .scorer import Scorer


@dataclass(frozen=True, eq=False)
class Best(Scorer):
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

    def merit(self, matrix: np.ndarray) -> np.ndarray:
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
    matrix, truth = encode.fit_transform(rows), rows["all_star"].to_numpy(dtype=int)
    splits, estimators = group_splits(rows["season"], settings.folds), best_parts(settings, encode)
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
