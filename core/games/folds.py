"""Scores for the training games from models that never saw them, to suggest thresholds."""

import numpy as np
import pandas as pd

from ..evaluation.fitting import group_splits
from .models import BEST_COLUMNS, FORECASTS, as_probability, fit_best, paper_scores
from .settings import GameSettings

FOLDS = 3
BLOCK_DAYS = 14
# The paper's other models take too long to fit again for each fold.
QUICK_MODELS = ("logistic", "naive_bayes")


def fold_groups(training: pd.DataFrame) -> pd.Series:
    """Whole seasons or, when there is only one, blocks of days."""
    if training["season"].nunique() > 1:
        return training["season"]
    return (training["date"] - training["date"].min()).dt.days // BLOCK_DAYS


def out_of_fold(
    all_games: pd.DataFrame, training: pd.DataFrame, settings: GameSettings
) -> pd.DataFrame:
    """Best learns from more seasons than `training` holds, so it needs `all_games`."""
    features = training[list(settings.features)].to_numpy()
    truth = training["home_won"].to_numpy()
    tables, all_games = [], all_games.filter(BEST_COLUMNS)
    for fit_at, score_at in group_splits(fold_groups(training), FOLDS):
        is_seen = np.isin(np.arange(len(training)), fit_at)
        best = fit_best(all_games.drop(training.index[score_at]), settings.season)
        scores = {name: best.chances(training, name) for name in FORECASTS}
        for name in QUICK_MODELS:
            if name in settings.models:
                scores[name] = paper_scores(name, settings, features, truth, is_seen)
        for name in ("point_differential", "record"):
            scores[name] = as_probability(training[name].to_numpy(), truth, is_seen)
        # Elo fits nothing: each of its forecasts was made before the game.
        tables.append(training[["date", "home_won", "elo"]].assign(**scores).iloc[score_at])
    return pd.concat(tables).sort_index()
