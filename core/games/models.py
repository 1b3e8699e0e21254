"""The paper's five classifiers and its benchmarks, and the model on team ratings."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ..errors import LabError
from ..formats import season_name
from ..models.calibration import slope_through_the_origin, through_the_origin
from ..models.fitting import chance
from .building.lineups import LAST, TIP_OFF, USUAL
from .building.ratings import RATING_COLUMNS
from .features import REST
from .settings import PAPER_MODELS, GameSettings

BENCHMARKS = {
    "point_differential": "Point differential",
    "record": "Better record",
    "home_team_wins": "Home team",
}
PEERS = {"elo": "Elo", "fivethirtyeight": "FiveThirtyEight", "market": "Betting market"}
FORECASTS = {"best": "Our model", "lineups": "Lineups"}
TWO_FORECASTS = (
    "There are two forecasts. Our model is made the day before, from who played in each team's "
    "last game. Lineups is made when the game starts, from who is there. Without player logs the "
    "two are the same."
)
# What each forecast knows about the players.
PLAYER_COLUMNS = {"best": [*LAST, *USUAL], "lineups": [*TIP_OFF, *USUAL]}
# Small inputs feel the penalty more, so a few logged seasons move the teams' odds only a little.
CORRECTION_SCALE = 0.04
MODEL_NAMES = PAPER_MODELS | FORECASTS | BENCHMARKS | PEERS
# An SVM's cost grows with the square of its rows.
MOST_SVM_GAMES = 8000
# These give scores, not probabilities. A model is too sure of the games that it was fitted on, so
# the latest training games are kept back to calibrate it: about one season of the usual six.
CALIBRATED_MODELS = ("svm", "adaboost")
CALIBRATION_SHARE = 1 / 6
BEST_MODEL_SEASONS = 15
AT_ALTITUDE = ("DEN", "UTA")
# All that our model learns from. Copying the other columns would take three times the memory.
BEST_COLUMNS = [
    *("season", "home", "home_won", "neutral", "closing", "home_edge"),
    *(*RATING_COLUMNS, *REST, *LAST, *TIP_OFF, *USUAL),
]


def logistic() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))


def as_probability(scores: np.ndarray, truth: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A sigmoid through zero: the pick at 0.5 is the score's own, and a tie goes to the hosts.

    It is fitted on `rows`, which may be positions or a mask.
    """
    return np.asarray(expit(slope_through_the_origin(scores[rows], truth[rows]) * scores))


def _calibration_rows(is_training: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(is_training)
    return rows[-math.ceil(CALIBRATION_SHARE * len(rows)) :]


def fitted_rows(name: str, is_training: np.ndarray) -> np.ndarray:
    """The training games that this model is fitted on. Games are in date order."""
    rows = np.flatnonzero(is_training)
    if name in CALIBRATED_MODELS:
        rows = np.setdiff1d(rows, _calibration_rows(is_training))
    return rows[-MOST_SVM_GAMES:] if name == "svm" else rows


def paper_scores(
    name: str,
    settings: GameSettings,
    features: np.ndarray,
    truth: np.ndarray,
    is_training: np.ndarray,
) -> np.ndarray:
    """Train one model on the marked rows, and give a probability for every row."""
    rows = fitted_rows(name, is_training)
    model: Any
    match name:
        case "svm":
            model = make_pipeline(StandardScaler(), SVC(C=settings.cost, cache_size=20))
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
    if name in CALIBRATED_MODELS:
        scores = model.decision_function(features)
        return as_probability(scores, truth, _calibration_rows(is_training))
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


def _player_inputs(games: pd.DataFrame, forecast: str, teams: LogisticRegression) -> np.ndarray:
    """The team model's log-odds, then what may correct them. Missing where there are no logs."""
    inputs, players = best_inputs(games), games.reindex(columns=PLAYER_COLUMNS[forecast])
    corrections = CORRECTION_SCALE * np.column_stack([inputs, players])
    return np.column_stack([teams.decision_function(inputs), corrections])


@dataclass(frozen=True, eq=False)
class BestModel:
    teams: LogisticRegression
    # By forecast. Empty when no earlier season has logs.
    with_players: dict[str, LogisticRegression]

    def chances(self, games: pd.DataFrame, forecast: str = "best") -> np.ndarray:
        """With unknown players, `lineups` falls back to `best`, and `best` to the teams."""
        if forecast == "lineups":
            chances = self.chances(games, "best")
        else:
            chances = chance(self.teams, best_inputs(games))
        if forecast in self.with_players:
            inputs = _player_inputs(games, forecast, self.teams)
            if (is_known := ~np.isnan(inputs).any(axis=1)).any():
                chances[is_known] = chance(self.with_players[forecast], inputs[is_known])
        return chances


def fit_best(games: pd.DataFrame, season: int) -> BestModel:
    """No intercept: the home advantage is a feature, so that it can change over the years."""
    games = games.filter(BEST_COLUMNS)
    earlier = games[games["season"].between(season - BEST_MODEL_SEASONS, season - 1)]
    if earlier.empty:
        raise LabError(f"There are no seasons before {season_name(season)} to train on.")
    truth = earlier["home_won"].to_numpy(int)
    teams, with_players = through_the_origin().fit(best_inputs(earlier), truth), {}
    for forecast in FORECASTS:
        inputs = _player_inputs(earlier, forecast, teams)
        if (is_known := ~np.isnan(inputs).any(axis=1)).any():
            with_players[forecast] = through_the_origin().fit(inputs[is_known], truth[is_known])
    return BestModel(teams, with_players)
