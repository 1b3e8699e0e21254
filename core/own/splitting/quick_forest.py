"""A small forest, to measure whether a choice about a user's table matters."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from ...evaluation.intervals import Interval, interval_by_groups
from ...evaluation.metrics import Ranking
from ...models.cross_fitting import Split
from ...models.fitting import chance
from ..features import encoder, with_target_encoding

MOST_ROWS, FOLDS = 3000, 3
# A fall in ROC AUC of this much matters. On ordinary tables, the way of testing moves it by less.
MATTERS = 0.1
GUESSING = 0.5


def quick_auc(features: pd.DataFrame, truth: pd.Series, splits: Sequence[Split]) -> Interval:
    """On the rows that the splits test. It is undefined if they lack a class."""
    labels, scores = truth.to_numpy(), np.full(len(truth), np.nan)
    if features.columns.empty:
        return Interval(GUESSING, GUESSING, GUESSING)
    encode = encoder(features)
    matrix = encode.fit_transform(features)
    for seen, unseen in splits:
        if np.bincount(labels[seen], minlength=2).min() >= 5:
            forest = RandomForestClassifier(20, min_samples_leaf=2, random_state=0)
            model = with_target_encoding(forest, encode).fit(matrix[seen], labels[seen])
            scores[unseen] = chance(model, matrix[unseen])
    tested = np.flatnonzero(~np.isnan(scores))
    if len(set(labels[tested])) < 2:
        return Interval(np.nan, np.nan, np.nan)
    auc = interval_by_groups(Ranking(labels[tested], scores[tested]).auc, tested)
    # Below guessing there is only luck.
    return Interval(*np.maximum(auc, GUESSING))
