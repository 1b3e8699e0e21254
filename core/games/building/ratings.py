"""Team ratings that carry across seasons: a Kalman filter on margins, and Elo to compare with."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

# The margin is split up because its parts last differently: hot three-point shooting fades.
SIGNALS = [
    "margin",
    "won",
    "three_luck",
    "free_throw_luck",
    "turnovers",
    "rebounds",
    "assists",
    "stocks",
]
RATING_COLUMNS = [f"rated_{signal}" for signal in SIGNALS]
USUAL_THREE_PCT, USUAL_FREE_THROW_PCT = 0.35, 0.76

# In points, or points squared. Chosen on the Brier score of 2001 to 2015.
GAME_VARIANCE = 125.0
DAILY_DRIFT = 0.04
FORM_VARIANCE, DAILY_FORM_KEPT = 3.0, 0.95
SUMMER_VARIANCE, SUMMER_KEPT = 9.0, 0.78
HOME_DRIFT = 0.0002
BLOWOUT = 30.0


@dataclass(frozen=True)
class Morning:
    """What the filter believed before a day's games: a row a team, a column a signal."""

    date: pd.Timestamp
    games: np.ndarray
    ratings: np.ndarray
    home_edge: np.ndarray
    variance: np.ndarray


def team_index(games: pd.DataFrame) -> pd.Index:
    return pd.Index(sorted({*games["home_team"], *games["away_team"]}))


def _signals(games: pd.DataFrame) -> np.ndarray:
    def gap(*names: str) -> pd.Series:
        return sum(games[f"home_{name}"] - games[f"away_{name}"] for name in names)

    won = 2.0 * games["home_won"] - 1
    columns = [
        BLOWOUT * np.tanh(gap("points").fillna(10 * won) / BLOWOUT),
        10 * won,
        3 * (gap("threes") - USUAL_THREE_PCT * gap("three_attempts")),
        gap("free_throws") - USUAL_FREE_THROW_PCT * gap("free_throw_attempts"),
        gap("turnovers"),
        gap("offensive_rebounds", "defensive_rebounds"),
        gap("assists"),
        gap("steals", "blocks"),
    ]
    return np.nan_to_num(np.column_stack(columns))


def mornings(games: pd.DataFrame) -> Iterator[Morning]:
    """The state is each team's lasting strength, then its passing form, then home advantage."""
    teams = team_index(games)
    count, signals = len(teams), _signals(games)
    home, away = (teams.get_indexer(games[f"{side}_team"]) for side in ("home", "away"))
    at_home, seasons = 1.0 - games["neutral"].to_numpy(), games["season"].to_numpy()
    is_played = games["home_won"].notna().to_numpy()
    strength, form = slice(0, count), slice(count, 2 * count)
    state = np.zeros((2 * count + 1, len(SIGNALS)))
    covariance = np.diag([20.0] * count + [FORM_VARIANCE] * count + [9.0])
    kept, added = np.ones(len(state)), np.zeros(len(state))
    has_played, identity = np.zeros(count, dtype=bool), np.eye(count)
    last_date, last_season = games["date"].iloc[0], seasons[0]

    for date, rows in games.groupby("date").indices.items():
        days, is_new_season = (date - last_date).days, seasons[rows[0]] != last_season
        kept[strength] = SUMMER_KEPT if is_new_season else 1
        added[strength] = SUMMER_VARIANCE if is_new_season else DAILY_DRIFT * days
        kept[form] = DAILY_FORM_KEPT**days
        added[form] = FORM_VARIANCE * (1 - kept[form] ** 2)
        added[-1] = HOME_DRIFT * days
        state *= kept[:, None]
        covariance = covariance * np.outer(kept, kept) + np.diag(added)
        last_date, last_season = date, seasons[rows[0]]

        playing = np.union1d(home[rows], away[rows])
        if seasons[rows[0]] != seasons[0]:
            # An expansion team starts well below average.
            state[playing[~has_played[playing]], :2] = -6
        has_played[playing] = True
        variance = covariance.diagonal()[strength].copy()
        yield Morning(date, rows, state[strength] + state[form], state[-1].copy(), variance)

        # A game that is still to come teaches nothing.
        rows = rows[is_played[rows]]
        sides = identity[home[rows]] - identity[away[rows]]
        design = np.column_stack([sides, sides, at_home[rows]])
        shared = design @ covariance
        surprise = shared @ design.T + GAME_VARIANCE * np.eye(len(rows))
        gain = np.linalg.solve(surprise, shared).T
        state += gain @ (signals[rows] - design @ state)
        covariance -= gain @ shared


def rating_features(games: pd.DataFrame) -> pd.DataFrame:
    """The gap between the teams in each signal, and the home advantage, before each game."""
    teams = team_index(games)
    home, away = (teams.get_indexer(games[f"{side}_team"]) for side in ("home", "away"))
    gaps, edge = np.empty((len(games), len(SIGNALS))), np.empty(len(games))
    for morning in mornings(games):
        rows = morning.games
        gaps[rows] = morning.ratings[home[rows]] - morning.ratings[away[rows]]
        edge[rows] = morning.home_edge[0]
    return pd.DataFrame(gaps, games.index, RATING_COLUMNS).assign(
        home_edge=edge * ~games["neutral"]
    )


def elo(games: pd.DataFrame) -> np.ndarray:
    """With FiveThirtyEight's published constants: K of 20, 100 at home, 3/4 kept each summer."""
    ratings: dict[str, float] = defaultdict(lambda: 1500.0)
    margins = (games["home_points"] - games["away_points"]).abs().fillna(10)
    columns = [games[name] for name in ("season", "home_team", "away_team", "neutral", "home_won")]
    chances, current = [], games["season"].iloc[0]
    for season, home, away, neutral, won, margin in zip(*map(list, columns), margins, strict=True):
        if season != current:
            carried = {team: 0.75 * rating + 0.25 * 1505 for team, rating in ratings.items()}
            ratings, current = defaultdict(lambda: 1300.0, carried), season
        lead = ratings[home] - ratings[away] + 100 * (not neutral)
        chances.append(1 / (1 + 10 ** (-lead / 400)))
        weight = (margin + 3) ** 0.8 / (7.5 + 0.006 * (lead if won else -lead))
        shift = 20 * weight * (won - chances[-1])
        ratings[home] += shift
        ratings[away] -= shift
    return np.array(chances)
