"""Why a model gave a probability, and which features it leans on."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import logit

from ..evaluation.fitting import training_conditions
from ..evaluation.intervals import Interval, mean_interval
from ..evaluation.metrics import Ranking
from ..progress import Progress, part, silent
from ..sources.cache import Dataset
from . import study
from .features import FEATURE_NAMES, GROUPS
from .models import Ensemble
from .settings import AllStarSettings

# Related features move together, so credit goes to themes. The rest are "Overall value".
THEMES = {
    "Scoring": (
        *(name for name in GROUPS["Scoring"] if not name.endswith("_pct")),
        *("usage", "points_z", "points_conference_rank", "points_team_rank"),
    ),
    "Shooting accuracy": (
        *(name for name in GROUPS["Scoring"] if name.endswith("_pct")),
        "true_shooting",
    ),
    "Rebounding": (
        "rebounds",
        "offensive_rebounds",
        "defensive_rebounds",
        "rebound_rate",
        "rebounds_z",
    ),
    "Playmaking": ("assists", "turnovers", "assist_rate", "assists_z"),
    "Defence": ("steals", "blocks", "fouls", "defensive_impact"),
    "Playing time": (*GROUPS["Playing time"], "games_share", "starts_share", "minutes_z"),
    "Team": ("team", *GROUPS["Team record"]),
    "Reputation": tuple(GROUPS["Reputation"]),
    "Age and position": ("age", "position", "season", "league_pace"),
}
THEME_OF = dict.fromkeys(FEATURE_NAMES, "Overall value") | {
    name: theme for theme, names in THEMES.items() for name in names
}
COMPETITION = "Competition for places"
ORDERINGS = 3
SHUFFLES = 10


def _features_by_column(ensemble: Ensemble) -> np.ndarray:
    """The feature behind each column of the encoded matrix."""
    names = [name.split("__") for name in ensemble.encoder.get_feature_names_out()]
    return np.array([name if kind == "numbers" else name.split("_")[0] for kind, name in names])


def _log_odds(probability: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(probability, 1e-5, 1 - 1e-5)))


def contributions(
    ensemble: Ensemble, rows: pd.DataFrame, peers: pd.DataFrame, final: pd.Series
) -> pd.DataFrame:
    """Each theme's share of the step in log-odds from the average peer to `final`.

    These are Shapley values, estimated by swapping themes in along a few orders and their reverses.
    """
    matrix, average = ensemble.encoder.transform(rows), ensemble.encoder.transform(peers).mean(0)
    column_themes = np.array([THEME_OF[name] for name in _features_by_column(ensemble)])
    themes, generator = np.unique(column_themes), np.random.default_rng(0)
    orders = [generator.permutation(themes) for _ in range(ORDERINGS)]
    orders += [order[::-1] for order in orders]
    shares = pd.DataFrame(0.0, rows.index, themes)
    for order in orders:
        path = [
            np.where(np.isin(column_themes, order[:known]), matrix, average)
            for known in range(len(order) + 1)
        ]
        log_odds = _log_odds(ensemble.merit(np.vstack(path))).reshape(len(path), len(rows))
        shares[order] += np.diff(log_odds, axis=0).T / len(orders)
    if ensemble.combiners.competition:
        shares[COMPETITION] = _log_odds(final.to_numpy()) - log_odds[-1]
    return shares


def in_words(shares: pd.Series) -> str:
    """ "For: scoring, reputation. Against: team." """
    clear = shares[shares.abs() >= 0.15].rename(str.lower)
    sides = {"For": clear[clear > 0].nlargest(3), "Against": clear[clear < 0].nsmallest(2)}
    text = " ".join(f"{side}: {', '.join(top.index)}." for side, top in sides.items() if len(top))
    return text or "Close to the average."


@training_conditions()
def importance(
    dataset: Dataset, settings: AllStarSettings, progress: Progress = silent
) -> dict[str, dict[str, Interval]]:
    """The fall in held-out average precision when a theme, or one feature, is shuffled."""
    run = study.run(dataset, settings, part(progress, 0, 0.6))
    ensemble, truth = run.ensemble, run.predictions.truth
    matrix = ensemble.encoder.transform(run.scored_rows)
    intact = Ranking(truth, ensemble.merit(matrix)).average_precision()
    generator, features = np.random.default_rng(settings.seed), _features_by_column(ensemble)

    def fall(columns: np.ndarray) -> Interval:
        shuffled = [
            np.where(columns, generator.permutation(matrix), matrix) for _ in range(SHUFFLES)
        ]
        scores = ensemble.merit(np.vstack(shuffled)).reshape(SHUFFLES, -1)
        return mean_interval([intact - Ranking(truth, row).average_precision() for row in scores])

    def falls(name_of: Callable[[str], str]) -> dict[str, Interval]:
        names = np.array([name_of(feature) for feature in features])
        found = {}
        for name in dict.fromkeys(names.tolist()):
            progress(0.8, f"Shuffling: {name}")
            found[name] = fall(names == name)
        return dict(sorted(found.items(), key=lambda item: -item[1].value))

    return {"themes": falls(THEME_OF.__getitem__), "features": falls(FEATURE_NAMES.__getitem__)}
