"""What a click on each feature would probably do. It is an estimate, from the training side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from ..evaluation.metrics import average_precision
from .candidates import Candidates
from .quick_model import QuickModel
from .search import choose

# How often a table of pure noise may get any hint at all.
FALSE_HINTS = 0.01
# A smaller gain would be written as 0.00, and another seed moves the score nearly as much.
SMALLEST_GAIN_SHOWN = 0.005


@dataclass(frozen=True, eq=False)
class Hints:
    # A row for each feature on offer: `feature`, `in_use` and `gain`.
    table: pd.DataFrame
    names: dict[str, str]
    # The feature to try by itself.
    single: str

    @property
    def in_use(self) -> list[str]:
        return list(self.table["feature"][self.table["in_use"]])

    @property
    def worth_showing(self) -> dict[str, float]:
        """The gains by feature, from the largest down."""
        gains = self.table.set_index("feature")["gain"].sort_values(ascending=False)
        return dict(gains[gains.abs() >= SMALLEST_GAIN_SHOWN])


def hints_for(candidates: Candidates, single: str = "") -> Hints:
    """`single` is by default the feature that does best by itself."""
    features, gains = list(candidates.table), _gains(candidates)
    table = pd.DataFrame(
        {
            "feature": features,
            "in_use": [feature in candidates.in_use for feature in features],
            "gain": [gains.get(feature, 0.0) for feature in features],
        }
    )
    names = {feature: candidates.names.get(feature, feature) for feature in features}
    return Hints(table, names, single or next(choose(candidates.encoded))[0])


def _gains(candidates: Candidates) -> dict[str, float]:
    """The change in average precision, for those features whose effect is not chance."""
    cases = candidates.encoded
    model = QuickModel(cases, candidates.in_use)
    alike = _design_effect(model.errors, cases.groups)
    # Bonferroni's correction: among many features, some would pass an ordinary test by luck.
    highest_p_value = FALSE_HINTS / len(cases.columns)
    real = {}
    for feature, columns in cases.columns.items():
        trial = model.switch(feature)
        statistic = trial.statistic / alike / _outlier_effect(model, cases.matrix[:, columns])
        if chdtrc(trial.degrees, statistic) < highest_p_value:
            real[feature] = trial
    weights = np.array([model.weights, *(trial.weights for trial in real.values())])
    scores = weights @ cases.matrix.T
    now, *switched = (average_precision(cases.truth, row) for row in scores)
    return {
        feature: candidates.best_possible * (score - now)
        for feature, score in zip(real, switched, strict=True)
    }


def _design_effect(errors: np.ndarray, groups: np.ndarray) -> float:
    """How many cases count as one, where a group's cases share their errors, as a patient's do."""
    return max(1.0, float(np.sum(np.bincount(groups, errors) ** 2) / np.sum(errors**2)))


def _outlier_effect(model: QuickModel, values: np.ndarray) -> float:
    """How much a few extreme values inflate a test. One positive case among them can be luck."""
    squares = np.sum(values**2, axis=1)
    observed, expected = model.errors**2 @ squares, model.variance @ squares
    return float(observed / expected) if observed > expected else 1.0
