"""The paper's five classifiers and its benchmarks, and the model on team ratings."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ..errors import LabError
from ..evaluation.calibration import through_the_origin
from ..evaluation.fitting import chance
from ..formats import season_name
from .features import REST
from .ratings import RATING_COLUMNS
from .settings import PAPER_MODELS, GameSettings

BENCHMARKS = {
    "point_differential": "Point differential",
    "record": "Better record",
    "home_team_wins": "Home team",
}
PEERS = {"elo": "Elo", "fivethirtyeight": "FiveThirtyEight", "market": "Betting market"}
MODEL_NAMES = PAPER_MODELS | {"best": "Best"} | BENCHMARKS | PEERS
# An SVM's cost grows with the square of its rows.
MOST_SVM_GAMES = 8000
BEST_MODEL_SEASONS = 15
AT_ALTITUDE = ("DEN", "UTA")


def logistic() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))


def as_probability(scores: np.ndarray, truth: np.ndarray, is_fitted: np.ndarray) -> np.ndarray:
    """A sigmoid through zero: the pick at 0.5 is the score's own, and a tie goes to the hosts."""
    model = through_the_origin().fit(scores[is_fitted, None], truth[is_fitted])
    model.coef_ = np.maximum(model.coef_, 1e-6)
    return chance(model, scores[:, None])


def paper_scores(
    name: str,
    settings: GameSettings,
    features: np.ndarray,
    truth: np.ndarray,
    is_fitted: np.ndarray,
) -> np.ndarray:
    """Fit one model on the marked rows, and give a probability for every row."""
    rows = np.flatnonzero(is_fitted)
    model: Any
    match name:
        case "svm":
            model = make_pipeline(StandardScaler(), SVC(C=settings.cost, cache_size=60))
            rows = rows[-MOST_SVM_GAMES:]
        case "adaboost":
            model = AdaBoostClassifier(n_estimators=settings.rounds, random_state=settings.seed)
        case "random_forest":
            model = RandomForestClassifier(
                settings.trees, max_depth=settings.depth, random_state=settings.seed, n_jobs=2
            )
        case "naive_bayes":
            model = GaussianNB()
        case _:
            model = logistic()
    model.fit(features[rows], truth[rows])
    if name in ("svm", "adaboost"):
        return as_probability(model.decision_function(features), truth, is_fitted)
    # Threads add up the forest's votes in no fixed order; rounding hides the last bit.
    return chance(model, features).round(10)


def best_inputs(games: pd.DataFrame) -> np.ndarray:
    """No column here is a peer's forecast."""
    return np.column_stack(
        [
            games[[*RATING_COLUMNS, "home_edge", *REST]],
            games["home"].isin(AT_ALTITUDE) & ~games["neutral"],
            games["rated_margin"] * games["closing"],
        ]
    )


def fit_best(games: pd.DataFrame, season: int) -> LogisticRegression:
    """No intercept: the home advantage is a feature, so that it can change over the years."""
    earlier = games[games["season"].between(season - BEST_MODEL_SEASONS, season - 1)]
    if earlier.empty:
        raise LabError(f"There are no seasons before {season_name(season)} to train on.")
    return through_the_origin().fit(best_inputs(earlier), earlier["home_won"])
