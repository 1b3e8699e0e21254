"""The race's model: logistic regressions on earlier seasons, after as many games."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit, logit

from ...errors import LabError
from ...evaluation.calibration import FLATTEST_SLOPE
from ...evaluation.signed import SignedLogisticRegression
from ...formats import season_name
from ...nba.logs import STATISTICS, game_score
from ..building.ranks import add_ranks
from ..features import direction
from ..reasons.explanation import Explainer

# Chosen on seasons to 2015. The coefficients are constrained: more points can never lower a chance.
FEATURES = [
    *("points_z", "rebounds_z", "assists_z", "blocks", "minutes_z", "production_z", "efficiency_z"),
    *("points_conference_rank", "production_conference_rank"),
    *("points_team_rank", "production_team_rank"),
    *("team_win_pct", "team_strength", "team_rank"),
    *("games_share", "recent_share"),
    *("selected_last_time", "recent_selections", "earlier_selections"),
    *("last_all_nba", "recent_all_nba", "last_mvp_share", "last_points_z", "last_production_z"),
]
# A model is fitted after each of these numbers of games, and blended between them.
CHECKPOINTS = (2, 6, 12, 20, 32, 42, 55, 80)
# Marks the finished seasons from before the logs, which stand in until there are enough logs.
WHOLE_SEASON = 0
FEWEST_LOGGED_SEASONS = 3
FINISHED_SEASONS = 10
RECENT_SEASONS = 5
# The calibration is a line that bends at these log-odds, a chance of 27%. A straight line makes
# the middle chances too low. Chosen on seasons to 2015.
BEND = -1.0
# The vote ends after about 42 games, or fewer in a season that began late.
USUAL_VOTE_CHECKPOINT, EARLY_VOTE_CHECKPOINTS = 42, {2012: 20, 2021: 20}


def vote_checkpoint(season: int) -> int:
    return EARLY_VOTE_CHECKPOINTS.get(season, USUAL_VOTE_CHECKPOINT)


def with_ranks(players: pd.DataFrame, by: str = "season") -> pd.DataFrame:
    """Each player's place in the league, among the rows of one day, which share a value of `by`.

    Game score stands in for the efficiency rating.
    """
    efficiency = game_score(players.reindex(columns=list(STATISTICS)))
    ranked = add_ranks(players.assign(efficiency=efficiency, season=players[by], position=""))
    return ranked.assign(season=players["season"]).drop(columns="position")


def _sides_of_the_bend(log_odds: np.ndarray) -> np.ndarray:
    """Two columns: how far each value is below the bend, and how far above it."""
    return np.column_stack([np.minimum(log_odds - BEND, 0), np.maximum(log_odds - BEND, 0)])


def _calibration_slopes(log_odds: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Both are positive, so the players keep their order. `_shift` does the intercept's job."""
    line = SignedLogisticRegression([1, 1]).fit(_sides_of_the_bend(log_odds), truth)
    return np.asarray(np.maximum(line.coef_[0], FLATTEST_SLOPE))


def _blended(by_point: pd.DataFrame, games: float) -> list[float]:
    """Each column's value after so many games, between those of the two nearest points."""
    return [np.interp(int(games), by_point.index, column) for column in by_point.to_numpy().T]


@dataclass(frozen=True, eq=False)
class RaceModel:
    # A row for each checkpoint: a weight for each feature in its own units, and the intercept.
    weights: pd.DataFrame
    # A row for each checkpoint: the calibration's slopes, below the bend and above it.
    calibration: pd.DataFrame
    # What an unknown figure is taken to be.
    usual: pd.Series
    # Replacements for the injured count too, so this is a little above 24.
    all_stars: float

    def _inputs(self, players: pd.DataFrame) -> np.ndarray:
        return np.asarray(players[self.usual.index].fillna(self.usual), dtype=float)

    def _log_odds(self, inputs: np.ndarray, games: float) -> np.ndarray:
        *slopes, intercept = _blended(self.weights, games)
        sides = _sides_of_the_bend(inputs @ slopes + intercept)
        return np.asarray(sides @ _blended(self.calibration, games))

    def explainer(self, league: pd.DataFrame, games: float) -> Explainer:
        """`league` has each player's `probability`, as `chances` gave it."""
        inputs, is_fit = self._inputs(league), league["probability"].to_numpy() > 0
        final = logit(league["probability"].to_numpy().clip(1e-12, 1 - 1e-12))
        usual_shift = np.mean((final - self._log_odds(inputs, games))[is_fit])
        return Explainer(
            league.assign(game_score=league.get("efficiency")),
            inputs,
            [name.replace("efficiency", "game_score") for name in self.usual.index],
            lambda rows: expit(self._log_odds(rows, games) + usual_shift),
        )

    def chances(self, players: pd.DataFrame, games: float, share_of_teams: float = 1) -> pd.Series:
        """Places are limited, so each conference's chances are moved to add up to its share.

        Until every team has played, those who have played get only their `share_of_teams`.
        """
        log_odds = pd.Series(self._log_odds(self._inputs(players), games), players.index)
        places = self.all_stars * share_of_teams
        is_placed = players["conference"] != ""
        if is_placed.mean() < 0.5:
            return expit(log_odds + _shift(log_odds, places))
        shifts = log_odds[is_placed].groupby(players["conference"]).agg(_shift, places / 2)
        return expit(log_odds + players["conference"].map(shifts).fillna(shifts.mean()))


def _shift(log_odds: pd.Series, places: float) -> float:
    """What must be added to every player's log-odds for their chances to add up to `places`."""
    # On opening night a conference may have only a team or two.
    places, values = min(places, len(log_odds) / 4), log_odds.to_numpy()
    return float(brentq(lambda shift: expit(values + shift).sum() - places, -200, 200))


def fit(
    snapshots: pd.DataFrame,
    season: int,
    known: Sequence[str],
    checkpoints: Sequence[int] = CHECKPOINTS,
) -> RaceModel:
    """On the seasons before this one, with only the features that are `known` for it."""
    earlier = snapshots[snapshots["season"] < season]
    if earlier.empty:
        raise LabError(f"There are no seasons before {season_name(season)} to learn from.")
    is_logged = earlier["checkpoint"] != WHOLE_SEASON
    if earlier.loc[is_logged, "season"].nunique() >= FEWEST_LOGGED_SEASONS:
        earlier = earlier[is_logged]
    else:
        newest_finished = earlier.loc[~is_logged, "season"].max()
        earlier = earlier[earlier["season"] > newest_finished - FINISHED_SEASONS]
    usual, weights, calibration = earlier[list(known)].median().fillna(0), {}, {}
    for checkpoint in checkpoints:
        rows = earlier[earlier["checkpoint"].isin([checkpoint, WHOLE_SEASON])]
        features = rows[usual.index].fillna(usual).astype(float)
        mean, spread = features.mean(), features.std().replace(0, 1)
        scaled, truth = ((features - mean) / spread).to_numpy(), rows["all_star"].to_numpy()
        model = SignedLogisticRegression(list(map(direction, known)), C=0.1).fit(scaled, truth)
        slopes = model.coef_[0] / spread
        weights[checkpoint] = {**slopes, "intercept": model.intercept_[0] - slopes @ mean}
        calibration[checkpoint] = _calibration_slopes(
            scaled @ model.coef_[0] + model.intercept_, truth
        )
    counts = earlier.groupby("season")["all_stars"].first()
    all_stars = float(counts.tail(RECENT_SEASONS).mean())
    return RaceModel(pd.DataFrame(weights).T, pd.DataFrame(calibration).T, usual, all_stars)
