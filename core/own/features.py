"""Turn a user's columns into a matrix, and spot one that gives the label away."""

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

MOST_CATEGORIES = 20
# In standard deviations. A wild held-out value must not overflow the models' arithmetic.
FURTHEST_OUT = 1e6
GIVEAWAY_AUC = 0.99
ROWS_OF_EACH_CLASS_CHECKED = 2000


def encode(features: pd.DataFrame, is_held_out: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The training rows and the held-out rows as matrices, scaled by the training rows alone."""
    encoder = _encoder(features).fit(features[~is_held_out])
    matrix = encoder.transform(features).clip(-FURTHEST_OUT, FURTHEST_OUT).astype(np.float32)
    return matrix[~is_held_out], matrix[is_held_out]


def _encoder(features: pd.DataFrame) -> ColumnTransformer:
    """A blank number takes the training data's median. Rare categories share one column."""
    numbers = list(features.select_dtypes("number"))
    numeric = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    one_hot = OneHotEncoder(
        handle_unknown="infrequent_if_exist",
        max_categories=MOST_CATEGORIES,
        sparse_output=False,
        dtype=np.float32,
    )
    # By position, since a heading may be anything.
    is_number = features.columns.isin(numbers)
    return ColumnTransformer([("numbers", numeric, is_number), ("categories", one_hot, ~is_number)])


def encoded_width(features: pd.DataFrame) -> int:
    categories = features.select_dtypes(exclude="number").nunique().clip(upper=MOST_CATEGORIES)
    return len(features.columns) - len(categories) + int(categories.sum())


def giveaways(features: pd.DataFrame, truth: pd.Series) -> list[str]:
    """Columns from which alone a small tree predicts the label almost without fault."""
    rows = truth.sample(frac=1, random_state=0).groupby(truth).head(ROWS_OF_EACH_CLASS_CHECKED)
    tree, found = DecisionTreeClassifier(max_leaf_nodes=2 * MOST_CATEGORIES, random_state=0), []
    for name in features:
        values = features.loc[rows.index, name]
        codes = values.rank(method="dense").fillna(0).to_numpy()[:, None]
        if cross_val_score(tree, codes, rows, cv=3, scoring="roc_auc").mean() >= GIVEAWAY_AUC:
            found.append(name)
    return found
