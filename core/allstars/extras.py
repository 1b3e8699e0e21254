"""A Python user's own models and features, which a run can take beside ours."""

from collections.abc import Callable, Collection, Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from ..errors import LabError, quote
from .models import MODEL_NAMES
from .settings import OTHER_MODELS, PAPER_MODELS

ExtraFeatures = Mapping[str, Callable[[pd.DataFrame], ArrayLike]]


def check_model_names(extra_models: Mapping[str, BaseEstimator], taken: Collection[str]) -> None:
    """A user's model may replace one of the paper's seven, but no other column."""
    taken = {*MODEL_NAMES, *taken} - {*PAPER_MODELS, *OTHER_MODELS}
    for name, model in extra_models.items():
        if name in taken:
            raise LabError(f"{quote(name)} is already a column of the predictions. Rename it.")
        if not hasattr(model, "get_params") or isinstance(model, type):
            raise LabError(f"{quote(name)} must be a scikit-learn classifier, such as SVC().")


def with_extra_features(rows: pd.DataFrame, extra_features: ExtraFeatures) -> pd.DataFrame:
    """A user's function never sees the label, so it cannot pass it on to a model."""
    for name, work_out in extra_features.items():
        if name in rows or not callable(work_out):
            raise LabError(
                f"{quote(name)} must be a new name, for a function of the players' rows."
            )
        try:
            values = pd.Series(work_out(rows.drop(columns="all_star")), rows.index, dtype=float)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise LabError(
                f"{quote(name)} must give a number for each row: {error}. The rows' columns are "
                "named in `lab.allstars.FEATURE_NAMES`."
            ) from error
        rows = rows.assign(**{name: values.mask(np.isinf(values))})
    return rows
