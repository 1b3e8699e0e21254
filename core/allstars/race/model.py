"""The race's model: logistic regressions on earlier seasons, after as many games."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import expit, logit

from ...errors import LabError
from ...formats import season_name
from ...models.calibration import FLATTEST_SLOPE
from ...models.signed import SignedLogisticRegression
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
# The calibration learns from the race's own forecasts after these games, in so many seasons before.
CALIBRATED_AFTER, CALIBRATION_SEASONS = (20, 32, 42), 10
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


def _sides_of_the_bend(log_odds: ArrayLike) -> np.ndarray:
    """Two columns: how far each value is below a chance of 50%, and how far above it."""
    return np.column_stack([np.minimum(log_odds, 0), np.maximum(log_odds, 0)])


def _calibration_slopes(snapshots: pd.DataFrame, season: int) -> np.ndarray:
    """Both are positive, so the players keep their order. `_shift` does the intercept's job."""
    forecasts = snapshots.reindex(columns=["season", "forecast", "all_star"]).dropna()
    recent = forecasts[forecasts["season"].between(season - CALIBRATION_SEASONS, season - 1)]
    if recent["season"].nunique() < FEWEST_LOGGED_SEASONS:
        return np.ones(2)
    sides = _sides_of_the_bend(recent["forecast"])
    line = SignedLogisticRegression([1, 1]).fit(sides, recent["all_star"])
    return np.asarray(np.maximum(line.coef_[0], FLATTEST_SLOPE))


def _blended(by_point: pd.DataFrame, games: float) -> list[float]:
    """Each column's value after so many games, between those of the two nearest points."""
    return [np.interp(int(games), by_point.index, column) for column in by_point.to_numpy().T]


@dataclass(frozen=True, eq=False)
class RaceModel:
    # A row for each checkpoint: a weight for each feature in its own units, and the intercept.
    weights: pd.DataFrame
    # The slopes of a line in the log-odds, below a chance of 50% and above it.
    calibration: np.ndarray
    # What an unknown figure is taken to be.
    usual: pd.Series
    # Replacements for the injured count too, so this is a little above 24.
    all_stars: float

    def _inputs(self, players: pd.DataFrame) -> np.ndarray:
        return np.asarray(players[self.usual.index].fillna(self.usual), dtype=float)

    def _log_odds(self, inputs: np.ndarray, games: float) -> np.ndarray:
        *slopes, intercept = _blended(self.weights, games)
        return np.asarray(inputs @ slopes + intercept)

    def _calibrated(self, log_odds: ArrayLike) -> np.ndarray:
        return np.asarray(_sides_of_the_bend(log_odds) @ self.calibration)

    def explainer(self, league: pd.DataFrame, games: float) -> Explainer:
        """`league` has each player's `probability`, as `chances` gave it."""
        inputs, fit_to_play = self._inputs(league), league[league["probability"] > 0]
        # The reasons treat both conferences alike, so they use the average of the two shifts.
        placed = self.uncalibrated(fit_to_play, games)
        first_shift = np.mean(placed - self._log_odds(self._inputs(fit_to_play), games))
        final = logit(fit_to_play["probability"].clip(1e-12, 1 - 1e-12))
        second_shift = np.mean(final - self._calibrated(placed))

        def chance(rows: np.ndarray) -> np.ndarray:
            calibrated = self._calibrated(self._log_odds(rows, games) + first_shift)
            return np.asarray(expit(calibrated + second_shift))

        return Explainer(
            league.assign(game_score=league.get("efficiency")),
            inputs,
            [name.replace("efficiency", "game_score") for name in self.usual.index],
            chance,
        )

    def uncalibrated(
        self, players: pd.DataFrame, games: float, share_of_teams: float = 1
    ) -> pd.Series:
        """The forecast before calibration, in log-odds."""
        log_odds = self._log_odds(self._inputs(players), games)
        return self._with_limited_places(log_odds, players, share_of_teams)

    def chances(self, players: pd.DataFrame, games: float, share_of_teams: float = 1) -> pd.Series:
        """Until every team has played, those who have played get only their `share_of_teams`."""
        calibrated = self._calibrated(self.uncalibrated(players, games, share_of_teams))
        return expit(self._with_limited_places(calibrated, players, share_of_teams))

    def _with_limited_places(
        self, values: np.ndarray, players: pd.DataFrame, share_of_teams: float
    ) -> pd.Series:
        """Each conference's log-odds are moved, so that its chances add up to its places."""
        log_odds, places = pd.Series(values, players.index), self.all_stars * share_of_teams
        is_placed = players["conference"] != ""
        if is_placed.mean() < 0.5:
            return log_odds + _shift(log_odds, places)
        shifts = {}
        for conference, its in (
            players.loc[is_placed].filter(["conference", "team"]).groupby("conference")
        ):
            share = its["team"].nunique() / players["team"].nunique() if share_of_teams < 1 else 0.5
            shifts[conference] = _shift(log_odds[its.index], places * share)
        return log_odds + players["conference"].map(shifts).fillna(np.mean([*shifts.values()]))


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
    usual, weights = earlier[list(known)].median().fillna(0), {}
    for checkpoint in checkpoints:
        rows = earlier[earlier["checkpoint"].isin([checkpoint, WHOLE_SEASON])]
        features = rows[usual.index].fillna(usual).astype(float)
        mean, spread = features.mean(), features.std().replace(0, 1)
        scaled, truth = ((features - mean) / spread).to_numpy(), rows["all_star"].to_numpy()
        model = SignedLogisticRegression(list(map(direction, known)), C=0.1).fit(scaled, truth)
        slopes = model.coef_[0] / spread
        weights[checkpoint] = {**slopes, "intercept": model.intercept_[0] - slopes @ mean}
    counts = earlier.groupby("season")["all_stars"].first()
    all_stars = float(counts.tail(RECENT_SEASONS).mean())
    return RaceModel(
        pd.DataFrame(weights).T, _calibration_slopes(snapshots, season), usual, all_stars
    )


def past_forecasts(snapshots: pd.DataFrame) -> pd.Series:
    """What the race would have said of each row, before calibration, from earlier seasons only."""
    forecasts = [pd.Series(dtype=float)]
    for season, rows in snapshots[snapshots["checkpoint"].isin(CALIBRATED_AFTER)].groupby("season"):
        model = fit(snapshots, season, FEATURES, CALIBRATED_AFTER)
        forecasts += [model.uncalibrated(day, games) for games, day in rows.groupby("checkpoint")]
    return pd.concat(forecasts)
