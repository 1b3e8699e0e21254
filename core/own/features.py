"""Turn a user's columns into a matrix."""

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler, TargetEncoder

from ..evaluation.fitting import Split

MOST_CATEGORIES = 20
# In standard deviations. A wild held-out value must not overflow the models' arithmetic.
FURTHEST_OUT = 1e6


def features_by_column(fitted: ColumnTransformer) -> list[str]:
    """The feature that each column of the matrix comes from."""
    names: list[str] = []
    for _, step, is_its in fitted.transformers_:
        its = fitted.feature_names_in_[is_its]
        widths = (
            list(map(len, step.categories_)) if isinstance(step, OneHotEncoder) and len(its) else 1
        )
        names += list(np.repeat(its, widths))
    return names


def encoder(training: pd.DataFrame, splits: list[Split]) -> ColumnTransformer:
    """A blank number takes the median. A category with many values becomes its share of positives.

    For a training row, that share comes from the other folds, so it never holds the row's label.
    Every part is scikit-learn's own, so that a saved model opens anywhere.
    """
    numeric = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), *_scaling())
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    shares = make_pipeline(TargetEncoder(target_type="binary", cv=splits), *_scaling())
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


def _scaling() -> list[TransformerMixin]:
    bounds = {"a_min": -FURTHEST_OUT, "a_max": FURTHEST_OUT}
    narrow = FunctionTransformer(np.asarray, kw_args={"dtype": np.float32})
    return [StandardScaler(copy=False), FunctionTransformer(np.clip, kw_args=bounds), narrow]


def encoded_width(features: pd.DataFrame) -> int:
    values = features.select_dtypes(exclude="number").nunique()
    return len(features.columns) + int((values[values <= MOST_CATEGORIES] - 1).sum())
