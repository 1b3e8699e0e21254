"""Ways to divide snapshots that keep every match on one side."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..errors import LabError
from ..evaluation.fitting import group_splits, out_of_fold
from ..progress import Progress, part

TRAINING_SHARE = 0.8
FEWEST_OF_EACH = 5
TOO_FEW = "Those dates leave too few hundreds, or too few other knocks. Widen them."
FOLDS = 3


def split_in_time(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The cut falls between two days, so a match stays on one side."""
    is_early = rows["date"] < rows["date"].quantile(TRAINING_SHARE, interpolation="higher")
    sides = rows[is_early], rows[~is_early]
    if any(
        min(side["century"].sum(), (1 - side["century"]).sum()) < FEWEST_OF_EACH for side in sides
    ):
        raise LabError(TOO_FEW)
    return sides


def cross_validate(
    score: Callable[[int, pd.DataFrame, pd.DataFrame, pd.DataFrame], pd.DataFrame],
    training: pd.DataFrame,
    sample: pd.DataFrame,
    progress: Progress,
) -> pd.DataFrame:
    """`score` gets the fold, the rows of `training` and of `sample` to learn from, and the rest.

    Folds are whole years or, where the dates span too few, whole days.
    """
    period = "Y" if training["date"].dt.year.nunique() >= FOLDS else "D"
    periods, sample_periods = (rows["date"].dt.to_period(period) for rows in (training, sample))

    def score_fold(fold: int, seen: np.ndarray, unseen: np.ndarray) -> pd.DataFrame:
        seen_sample = sample[~sample_periods.isin(periods.iloc[unseen].unique())]
        if min(training["century"].iloc[seen].nunique(), seen_sample["century"].nunique()) < 2:
            raise LabError(TOO_FEW)
        return score(fold, training.iloc[seen], seen_sample, training.iloc[unseen])

    splits = group_splits(periods.astype("int64"), FOLDS)
    return out_of_fold(score_fold, splits, part(progress, 0, 1, "Training: "))
