"""The best model on any morning of a season: ratings, match-ups and the games still to play."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ..errors import LabError
from ..evaluation.fitting import chance, training_conditions
from ..progress import Progress, silent
from ..sources.cache import Dataset
from .data import team_names
from .features import REST
from .models import best_inputs, fit_best
from .ratings import DAILY_DRIFT, RATING_COLUMNS, Morning, mornings, team_index

SIMULATIONS = 2000
# The slope of the log-odds of winning against the expected margin.
LOG_ODDS_A_POINT = 0.145


@dataclass(frozen=True, eq=False)
class Outlook:
    games: pd.DataFrame
    names: dict[str, str]
    # Each team's row in a morning's ratings.
    rows: dict[str, int]
    mornings: list[Morning]
    model: LogisticRegression

    def morning(self, date: pd.Timestamp) -> Morning:
        """On a day without games, the next one with some: no game lies between them."""
        return next((day for day in self.mornings if day.date >= date), self.mornings[-1])

    def chances(self, fixtures: pd.DataFrame, date: pd.Timestamp) -> np.ndarray:
        """Home win probabilities with the ratings held as they were that morning."""
        morning = self.morning(date)
        home, away = (morning.ratings[fixtures[side].map(self.rows)] for side in ("home", "away"))
        known = fixtures.assign(
            home_edge=morning.home_edge[0] * ~fixtures["neutral"],
            **dict(zip(RATING_COLUMNS, (home - away).T, strict=True)),
        )
        return chance(self.model, best_inputs(known))

    def matchup(self, home: str, away: str, date: pd.Timestamp) -> float:
        """With both teams equally rested."""
        if home == away:
            raise LabError("Choose two different teams.")
        fixture = {"home": home, "away": away, "neutral": False, "closing": False}
        return float(self.chances(pd.DataFrame([fixture | dict.fromkeys(REST, 0)]), date)[0])

    def ratings(self) -> pd.DataFrame:
        """Points better than an average team: a row a day, a column a team."""
        weights = self.model.coef_[0, : len(RATING_COLUMNS)] / LOG_ODDS_A_POINT
        points = [day.ratings[list(self.rows.values())] @ weights for day in self.mornings]
        table = pd.DataFrame(points, [day.date for day in self.mornings], list(self.rows))
        return table.sub(table.mean(axis=1), axis=0)

    def simulate(self, date: pd.Timestamp, seed: int) -> pd.DataFrame:
        """Each run draws how wrong the ratings are, then plays the remaining games."""
        is_left = self.games["date"] >= date
        left, played, codes = self.games[is_left], self.games[~is_left], pd.Index(self.rows)
        home, away = (codes.get_indexer(left[side]) for side in ("home", "away"))
        generator, days_left = np.random.default_rng(seed), (left["date"].max() - date).days
        # A random walk's mean over the days left has a third of its final variance.
        variance = (
            self.morning(date).variance[list(self.rows.values())] + DAILY_DRIFT * days_left / 3
        )
        errors = generator.normal(
            0, LOG_ODDS_A_POINT * np.sqrt(variance), (SIMULATIONS, len(codes))
        )
        chances = self.chances(left, date)
        log_odds = np.log(chances / (1 - chances)) + errors[:, home] - errors[:, away]
        home_won = generator.random(log_odds.shape) < expit(log_odds)
        teams = np.eye(len(codes))
        so_far = _wins(played).reindex(codes, fill_value=0).to_numpy()
        totals = so_far + home_won @ teams[home] + ~home_won @ teams[away]
        low, high = np.percentile(totals, [10, 90], axis=0, method="nearest")
        return pd.DataFrame(
            {
                "Team": codes.map(self.names),
                "Wins so far": so_far,
                "Expected": totals.mean(axis=0),
                "Low": low,
                "High": high,
                "Real": _wins(self.games).reindex(codes, fill_value=0).to_numpy(),
            }
        ).sort_values("Expected", ascending=False)


def _wins(games: pd.DataFrame) -> pd.Series:
    return games["home"].where(games["home_won"] == 1, games["away"]).value_counts()


@training_conditions()
def outlook(dataset: Dataset, season: int, progress: Progress = silent) -> Outlook:
    progress(0.2, "Rating the teams day by day")
    history = dataset["games"].query("season <= @season")
    games = history[history["season"] == season]
    ids = games.groupby("home")["home_team"].first()
    return Outlook(
        games[["date", "home", "away", "home_won", "neutral", "closing", *REST]],
        team_names(games, dataset.is_demo),
        dict(zip(ids.index, team_index(history).get_indexer(ids), strict=True)),
        [day for day in mornings(history) if day.date >= games["date"].iloc[0]],
        fit_best(history, season),
    )
