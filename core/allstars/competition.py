"""Places are limited: the same season counts for less in a crowded conference or position."""

import numpy as np
import pandas as pd
from scipy.special import logit

from .standing import ROLES


def competition_inputs(rows: pd.DataFrame, probability: pd.Series) -> np.ndarray:
    """A player's own log-odds, beside the places that his rivals are expected to take."""
    role = rows["position"].map(ROLES).fillna("")
    conference = [rows["season"], rows["conference"]]
    return np.column_stack(
        [
            logit(probability.clip(1e-4, 1 - 1e-4)),
            probability.groupby(conference).transform("sum") - probability,
            probability.groupby([*conference, role]).transform("sum") - probability,
            role == "C",
            role == "G",
            role == "",
        ]
    )
