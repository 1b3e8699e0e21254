"""Turn a user's columns into a matrix."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, TargetEncoder

from ..evaluation.fitting import Split

MOST_CATEGORIES = 20
# In standard deviations. A wild held-out value must not overflow the models' arithmetic.
FURTHEST_OUT = 1e6


def encode(
    training: pd.DataFrame, truth: np.ndarray, splits: list[Split], held_out: pd.DataFrame
) -> list[np.ndarray]:
    """The training rows and the held-out rows as matrices, by what the training rows show."""
    encoder = _encoder(training, splits)
    matrices = encoder.fit_transform(training, truth), encoder.transform(held_out)
    return [matrix.clip(-FURTHEST_OUT, FURTHEST_OUT).astype(np.float32) for matrix in matrices]


def _encoder(training: pd.DataFrame, splits: list[Split]) -> ColumnTransformer:
    """A blank number takes the median. A category with many values becomes its share of positives.

    For a training row, that share comes from the other folds, so it never holds the row's label.
    """
    numeric = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    shares = make_pipeline(TargetEncoder(target_type="binary", cv=splits), StandardScaler())
    # By position, since a heading may be anything.
    is_number = training.columns.isin(training.select_dtypes("number").columns)
    has_many = (training.nunique() > MOST_CATEGORIES).to_numpy()
    return ColumnTransformer(
        [
            ("numbers", numeric, is_number),
            ("categories", one_hot, ~is_number & ~has_many),
            ("large_categories", shares, ~is_number & has_many),
        ]
    )


def encoded_width(features: pd.DataFrame) -> int:
    values = features.select_dtypes(exclude="number").nunique()
    return len(features.columns) + int((values[values <= MOST_CATEGORIES] - 1).sum())
