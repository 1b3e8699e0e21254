"""Turn a user's columns into a matrix. Every part is scikit-learn's own, so it opens anywhere."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
    TargetEncoder,
)

MOST_CATEGORIES = 20
# In standard deviations. A wild held-out value must not overflow the models' arithmetic.
FURTHEST_OUT = 1e6


def encoder(training: pd.DataFrame) -> ColumnTransformer:
    """It never sees the label. A category with many values only gets a code for each."""
    numbers = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True),
        StandardScaler(copy=False),
        FunctionTransformer(np.clip, kw_args={"a_min": -FURTHEST_OUT, "a_max": FURTHEST_OUT}),
        FunctionTransformer(np.asarray, kw_args={"dtype": np.float32}),
    )
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1, dtype=np.float32)
    # pandas reads the word None as a blank, so a file and its frame agree only if we do the same.
    blank_as_none = FunctionTransformer(pd.DataFrame.fillna, kw_args={"value": "none"})
    # By position, since a heading may be anything.
    is_number = training.columns.isin(training.select_dtypes("number").columns)
    has_many = (training.nunique() > MOST_CATEGORIES).to_numpy()
    return ColumnTransformer(
        [
            ("numbers", numbers, is_number),
            ("categories", make_pipeline(blank_as_none, one_hot), ~is_number & ~has_many),
            ("codes", make_pipeline(blank_as_none, codes), ~is_number & has_many),
        ]
    )


def with_target_encoding(model: BaseEstimator, fitted: ColumnTransformer) -> BaseEstimator:
    """Each code becomes its share of positives. That step is fitted again inside each fold."""
    codes = fitted.output_indices_["codes"]
    if codes.start == codes.stop:
        return model
    shares = TargetEncoder(target_type="binary", cv=KFold(5, shuffle=True, random_state=0))
    step = ("shares", make_pipeline(shares, StandardScaler()), codes)
    return make_pipeline(ColumnTransformer([step], remainder="passthrough"), model)


def features_by_column(fitted: ColumnTransformer) -> list[str]:
    """The feature that each column of the matrix comes from."""
    names: list[str] = []
    for kind, steps, is_its in fitted.transformers_:
        its = fitted.feature_names_in_[is_its]
        widths = list(map(len, steps[-1].categories_)) if kind == "categories" and len(its) else 1
        names += list(np.repeat(its, widths))
    return names


def encoded_width(features: pd.DataFrame) -> int:
    values = features.select_dtypes(exclude="number").nunique()
    return len(features.columns) + int((values[values <= MOST_CATEGORIES] - 1).sum())
