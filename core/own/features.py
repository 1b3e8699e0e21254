"""Turn a user's columns into a matrix."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler, TargetEncoder

from ..evaluation.fitting import Split

MOST_CATEGORIES = 20
# In standard deviations. A wild held-out value must not overflow the models' arithmetic.
FURTHEST_OUT = 1e6


def encoder(training: pd.DataFrame, splits: list[Split]) -> Pipeline:
    """From stock parts, so that a saved model opens anywhere."""
    bounds = {"a_min": -FURTHEST_OUT, "a_max": FURTHEST_OUT}
    clip = FunctionTransformer(np.clip, kw_args=bounds)
    narrow = FunctionTransformer(np.asarray, kw_args={"dtype": np.float32})
    return make_pipeline(_columns(training, splits), clip, narrow)


def features_by_column(fitted: Pipeline) -> list[str]:
    """The feature that each column of the matrix comes from."""
    names: list[str] = []
    for _, step, is_its in fitted[0].transformers_:
        its = fitted[0].feature_names_in_[is_its]
        widths = (
            list(map(len, step.categories_)) if isinstance(step, OneHotEncoder) and len(its) else 1
        )
        names += list(np.repeat(its, widths))
    return names


def _columns(training: pd.DataFrame, splits: list[Split]) -> ColumnTransformer:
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
