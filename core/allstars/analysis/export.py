"""The fitted hybrid as one scikit-learn pipeline, which opens without this project."""

import pandas as pd
from sklearn.pipeline import Pipeline

from ...models.export import as_joblib, stock_hybrid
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
    encoder = run.hybrid.encoder
    hybrid = stock_hybrid(run.hybrid.classifier, encoder.transform(run.season_rows.head(1)))
    return as_joblib(Pipeline([("encode", encoder), ("hybrid", hybrid)]))
