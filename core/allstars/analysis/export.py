"""The fitted hybrid as one scikit-learn pipeline, which opens without this project."""

import io

import joblib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline

from ...sources.cache import Dataset
from ..splitting import split
from ..study import AllStarRun, with_extra_features


def feature_rows(run: AllStarRun) -> pd.DataFrame:
    """The held-out players, as the exported hybrid takes them. It ignores the first columns."""
    return run.scored_rows[["player_id", "player", "all_star", *run.features]]


def challenge_rows(dataset: Dataset, run: AllStarRun) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that the run trained on, and those it was scored on, without their labels."""
    training = with_extra_features(split(dataset, run.settings)[0], run.extra_features)
    columns = list(dict.fromkeys(["player_id", "player", "season", *run.features]))
    return training[columns].assign(all_star=training["all_star"].astype(int)), run.scored_rows[
        columns
    ]


def hybrid_joblib(run: AllStarRun) -> bytes:
    """Its predict_proba takes a frame with the run's features as columns."""
    classifier, encoder = run.hybrid.classifier, run.hybrid.encoder
    # Every part is frozen: "fitting" on two rows only wires them together.
    wiring = encoder.transform(run.season_rows.iloc[[0, 0]]), np.array([0, 1])

    def stack(parts: dict[str, BaseEstimator], top: BaseEstimator) -> StackingClassifier:
        frozen = [(name, FrozenEstimator(model)) for name, model in parts.items()]
        return StackingClassifier(frozen, FrozenEstimator(top), cv="prefit").fit(*wiring)

    calibrated = {}
    for name, model in classifier.estimators_.items():
        folds = [(f"fold_{n}", FrozenEstimator(fold)) for n, fold in enumerate(model.fold_models)]
        mean = VotingClassifier(folds, voting="soft").fit(*wiring)
        calibrated[name] = stack({"mean": mean}, model.calibration)
    hybrid = stack(calibrated, classifier.network_)
    file = io.BytesIO()
    joblib.dump(Pipeline([("encode", encoder), ("hybrid", hybrid)]), file, compress=3)
    return file.getvalue()
