"""The paper's hybrid, fitted to players' rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ...errors import LabError
from ...evaluation.fitting import FoldAverage, chance
from ...evaluation.hybrid import HybridClassifier
from ...progress import Progress, silent
from ..features import encoder
from ..settings import PAPER_MODELS, AllStarSettings
from .estimators import seven_classifiers
from .scorer import Scorer

Predict = Callable[[pd.DataFrame], np.ndarray]


@dataclass(frozen=True, eq=False)
class Hybrid(Scorer):
    name = "hybrid"

    classifier: HybridClassifier

    def scores(
        self, matrix: np.ndarray, rows: pd.DataFrame, is_rival: pd.Series | None = None
    ) -> pd.DataFrame:
        return self.classifier.predict_each(matrix).set_axis(rows.index)

    def merit(self, matrix: np.ndarray) -> np.ndarray:
        return chance(self.classifier, matrix)


def fit_hybrid(
    rows: pd.DataFrame,
    settings: AllStarSettings,
    progress: Progress = silent,
    extra_models: Mapping[str, BaseEstimator] | None = None,
    on_fitted: Callable[[str, Predict], None] = lambda name, predict: None,
    extra_features: Sequence[str] = (),
) -> tuple[Hybrid, pd.DataFrame]:
    """The fitted model, and its out-of-fold probabilities for the training rows."""
    if not (settings.models or extra_models):
        raise LabError("Choose at least one model for the hybrid.")
    encode = encoder([*settings.features, *extra_features])
    matrix = encode.fit_transform(rows)
    offered = seven_classifiers(settings, matrix.shape)
    classifier = HybridClassifier(
        {name: offered[name] for name in settings.models} | dict(extra_models or {}),
        folds=settings.folds,
        imbalance=settings.imbalance,
        random_state=settings.seed,
    )

    def tell(name: str, model: FoldAverage) -> None:
        on_fitted(name, lambda players: model.predict(encode.transform(players)))

    # Only our tuned models take shortcuts. A user's own may have the name of one of them.
    tuned = set() if settings.as_published else set(PAPER_MODELS) & set(settings.models)
    quick, truth = tuned - set(extra_models or {}), rows["all_star"].astype(int)
    classifier.fit(matrix, truth, rows["season"], progress, on_fitted=tell, quick=quick)
    return Hybrid(encode, classifier), classifier.out_of_fold_.set_axis(rows.index)
