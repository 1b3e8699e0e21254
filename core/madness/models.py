"""Every model here gives each team a strength, and a game's odds follow from the gap."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeClassifier

from ..models.calibration import slope_through_the_origin
from .features import CLASSES, FULL_VOTES, expected_wins, scaled, standardised_rating
from .madnet import MadNet
from .settings import MadnessSettings

MODEL_NAMES = {
    "madnet": "MadNet",
    "decision_tree": "Decision tree",
    "random_forest": "Random forest",
    "best": "Our model",
    "seeds": "Seeds alone",
}

# Whole fields in, a number for each team out.
Strength = Callable[[pd.DataFrame], np.ndarray]


@dataclass(frozen=True)
class GameModel:
    strength: Strength
    slope: float

    def beats(self, teams: pd.DataFrame) -> np.ndarray:
        """[i, j] is the chance that i beats j; it and [j, i] sum to 1."""
        strength = self.strength(teams)
        return np.asarray(expit(self.slope * (strength[:, None] - strength)))

    def chances(self, teams: pd.DataFrame, games: pd.DataFrame) -> np.ndarray:
        return np.asarray(expit(self.slope * _gaps(self.strength(teams), teams, games)))


def _gaps(values: np.ndarray, teams: pd.DataFrame, games: pd.DataFrame) -> np.ndarray:
    first, second = (teams.index.get_indexer(games[side]) for side in "ab")
    return np.asarray(values[first] - values[second])


def calibrated(strength: Strength, teams: pd.DataFrame, games: pd.DataFrame) -> GameModel:
    gaps = _gaps(strength(teams), teams, games)
    return GameModel(strength, slope_through_the_origin(gaps, games["a_won"]))


def classifiers(settings: MadnessSettings) -> dict[str, Any]:
    seed = settings.seed
    return {
        "madnet": MadNet(
            dropout=settings.dropout,
            l2=settings.l2,
            epochs=settings.epochs,
            classes=CLASSES,
            random_state=seed,
        ),
        "decision_tree": DecisionTreeClassifier(random_state=seed),
        "random_forest": RandomForestClassifier(60, random_state=seed),
    }


def predicted_above_seeding(classifier: Any, teams: pd.DataFrame) -> np.ndarray:
    """The mean of the predicted classes, which breaks the ties that the likeliest class leaves."""
    return np.asarray(classifier.predict_proba(scaled(teams).to_numpy()) @ classifier.classes_)


def predicted_wins(classifier: Any, teams: pd.DataFrame) -> np.ndarray:
    return np.asarray(expected_wins(teams["seed"]) + predicted_above_seeding(classifier, teams))


def by_seed(teams: pd.DataFrame) -> np.ndarray:
    return -np.asarray(teams["seed"], dtype=float)


def _best_inputs(teams: pd.DataFrame, with_poll: bool) -> np.ndarray:
    """On 2003 to 2013, none of the other fourteen statistics improved on the rating and seed."""
    columns = [standardised_rating(teams), np.log(teams["seed"])]
    if with_poll:
        columns.append(np.sqrt(teams["poll"].fillna(0) / FULL_VOTES))
    return np.column_stack(columns)


def _margin_weights(teams: pd.DataFrame, games: pd.DataFrame, with_poll: bool) -> np.ndarray:
    gaps = _gaps(_best_inputs(teams, with_poll), teams, games)
    return np.asarray(Ridge(10, fit_intercept=False).fit(gaps, games["margin"]).coef_)


def _expected_margin(
    plain: np.ndarray, polled: np.ndarray | None, teams: pd.DataFrame
) -> np.ndarray:
    """A field without a poll has weights of its own, which lean more on the seed."""
    margins = _best_inputs(teams, with_poll=False) @ plain
    if polled is None:
        return np.asarray(margins)
    return np.where(teams["poll"].notna(), _best_inputs(teams, with_poll=True) @ polled, margins)


def fit_simple_models(teams: pd.DataFrame, games: pd.DataFrame) -> dict[str, GameModel]:
    """Our model learns from margins of victory, which say more than wins and losses do."""
    plain, polled = _margin_weights(teams, games, with_poll=False), None
    has_poll = games["a"].map(teams["poll"]).notna()
    if has_poll.any():
        polled = _margin_weights(teams, games[has_poll], with_poll=True)
    return {
        "best": calibrated(partial(_expected_margin, plain, polled), teams, games),
        "seeds": calibrated(by_seed, teams, games),
    }
