"""The end of an innings, worked out ball by ball from how often each result of a ball happens."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit

from ...sources.cache import Dataset
from ..features import CENTURY, with_knocks

# An innings is ending when so few balls remain, or so few runs would win the match.
LAST_BALLS, LAST_RUNS = 6, 3
# From here to there the ending takes over gradually, so that one ball makes no jump.
NEARLY_BALLS, NEARLY_RUNS = 14, 8
SET_AT_RUNS, NEAR_AT_RUNS = 50, 85
# Beyond these, a larger number makes no difference that matters.
MOST_BALLS, MOST_NEEDED, MOST_TO_WIN, MOST_WICKETS = 36, 40, 40, 3
# A kind of ball that is rare in the data leans on a wider group, as if it had so many of theirs.
PRIOR_BALLS = 100
# A no-ball is bowled again, so nothing is certain until the laws settle it.
LEAST_CHANCE = 0.001


def with_last_ball(states: pd.DataFrame) -> pd.DataFrame:
    """Adds what he `scored` off each ball, and whether he is `on_strike` for the next one."""
    scored = states["runs"] - states.groupby("knock")["runs"].shift(fill_value=0)
    return states.assign(
        scored=scored, on_strike=(scored % 2 == 0) != (states["balls_bowled"] % 6 == 0)
    )


def may_be_late(states: pd.DataFrame, dataset: Dataset) -> pd.Series:
    """A quick first cut. It leaves out most balls, and none that the ending learns from."""
    balls, target = (
        dataset["knocks"][name].to_numpy("float32")[states["knock"]]
        for name in ("innings_balls", "target")
    )
    return (balls - states["balls_bowled"] < NEARLY_BALLS) | (
        target - states["team_runs"] <= NEARLY_RUNS
    )


def ending_share(rows: pd.DataFrame) -> np.ndarray:
    """1 at the end of an innings, and 0 well before it."""
    to_win = (rows["target"] - rows["team_runs"]).fillna(NEARLY_RUNS)
    by_balls = np.interp(rows["balls_left"], [LAST_BALLS, NEARLY_BALLS], [1, 0])
    by_runs = np.interp(to_win, [LAST_RUNS, NEARLY_RUNS], [1, 0])
    return np.asarray(np.maximum(by_balls, by_runs) * ~rows["is_settled"].to_numpy())


def _kind_of_ball(balls_left: int) -> str:
    return (
        "last ball" if balls_left == 1 else "last overs" if balls_left < NEARLY_BALLS else "chase"
    )


@dataclass(frozen=True, eq=False)
class Ending:
    # A row for each result of a ball, (runs, is out), and a column for each kind of ball.
    his: pd.DataFrame
    partners: pd.DataFrame
    # With more than one ball to plan for, he does better than fixed shares say. In log-odds.
    planning: float = 0

    def chance(self, rows: pd.DataFrame) -> np.ndarray:
        chances = self._with_fixed_shares(rows)
        planned = expit(logit(chances) + self.planning * (rows["balls_left"].to_numpy() > 1))
        return np.asarray(planned.clip(LEAST_CHANCE, 1 - LEAST_CHANCE))

    def _with_fixed_shares(self, rows: pd.DataFrame) -> np.ndarray:
        # By who is on strike, wickets in hand, runs that he needs, and runs that would win.
        table = np.zeros((2, MOST_WICKETS + 1, MOST_NEEDED + 1, MOST_TO_WIN + 1))
        table[:, :, 0] = 1
        to_win = (rows["target"] - rows["team_runs"]).fillna(MOST_TO_WIN)
        places = (
            rows["on_strike"],
            (10 - rows["wickets"]).clip(0, MOST_WICKETS),
            (CENTURY - rows["runs"]).clip(0, MOST_NEEDED),
            to_win.clip(0, MOST_TO_WIN),
        )
        balls, chances = rows["balls_left"].clip(upper=MOST_BALLS).to_numpy(), np.zeros(len(rows))
        for left in range(1, balls.max(initial=0) + 1):
            table = self._one_ball_earlier(table, left)
            here = balls == left
            chances[here] = table[tuple(place.to_numpy(int)[here] for place in places)]
        return chances.clip(0, 1)

    def _one_ball_earlier(self, later: np.ndarray, balls_left: int) -> np.ndarray:
        kind, ends_the_over = _kind_of_ball(balls_left), balls_left % 6 == 1
        needed, to_win = np.indices(later.shape[2:])
        now = np.zeros_like(later)
        for on_strike, results in ((1, self.his), (0, self.partners)):
            for (runs, is_out), share in results[kind].items():
                # Only a boundary counts in full once the match is won.
                counted = on_strike * (runs if runs >= 4 else np.minimum(runs, to_win))
                still_needed = np.maximum(needed - counted, 0)
                still_to_win = np.where(to_win == MOST_TO_WIN, to_win, np.maximum(to_win - runs, 0))
                next_strike = on_strike ^ (runs % 2) ^ ends_the_over
                wickets = np.arange(MOST_WICKETS + 1)
                if is_out:
                    # With no wickets in hand he can score no more, which is also so if he is out.
                    wickets = np.maximum(wickets - 1, 0) * (1 - on_strike)
                now[on_strike] += share * later[next_strike, wickets][:, still_needed, still_to_win]
        now[:, 0], now[:, :, :, 0] = 0, 0
        now[:, :, 0] = 1
        return now


def fit_ending(states: pd.DataFrame, dataset: Dataset) -> Ending:
    """`states` are the training balls, from `with_last_ball`."""
    ending = _count_results(states, dataset["knocks"])
    near = with_knocks(states[states["runs"].between(NEAR_AT_RUNS, CENTURY - 1)], dataset)
    near = near[(ending_share(near) == 1) & (near["balls_left"] > 1)]
    log_odds = logit(ending.chance(near))
    # The shift at which the chances add up to the real number of hundreds.
    gap = minimize_scalar(
        lambda shift: abs(expit(log_odds + shift).sum() - near["century"].sum()), bounds=(0, 2)
    )
    return replace(ending, planning=float(gap.x))


def _count_results(states: pd.DataFrame, knocks: pd.DataFrame) -> Ending:
    terms = knocks[["innings_balls", "target", "is_unclear"]]
    balls = states[
        ["knock", "runs", "scored", "is_out", "team_runs", "balls_bowled", "partner_runs"]
    ]
    balls = balls[balls["scored"] <= 6]
    term = {name: terms[name].to_numpy()[balls["knock"]] for name in terms}
    left = term["innings_balls"] - balls["balls_bowled"] + 1
    to_win = term["target"] - balls["team_runs"] + balls["scored"]
    is_late = ((left < NEARLY_BALLS) | (to_win <= NEARLY_RUNS)) & (left > 0) & ~term["is_unclear"]
    late = balls[is_late].assign(kind=left[is_late].map(_kind_of_ball))
    results = late.value_counts(["scored", "is_out"], normalize=True)

    def shares(some: pd.DataFrame, prior: pd.DataFrame) -> pd.DataFrame:
        counts = pd.crosstab([some["scored"], some["is_out"]], some["kind"]).reindex_like(prior)
        counts = counts.fillna(0) + PRIOR_BALLS * prior
        return counts / counts.sum()

    anyones = shares(
        late, pd.DataFrame(dict.fromkeys(["last ball", "last overs", "chase"], results))
    )
    before = late["runs"] - late["scored"]
    set_batters = shares(late[before >= SET_AT_RUNS], anyones)
    # Near a hundred he bats differently, and his partner tries to give him the strike.
    return Ending(
        shares(late[before.between(NEAR_AT_RUNS, CENTURY - 1)], set_batters),
        shares(late[late["partner_runs"].between(NEAR_AT_RUNS, CENTURY - 1)], anyones),
    )
