"""Ceilings on the chance of a hundred, from the shots that the batter would have to play.

A smooth curve is too hopeful where the ball allows only a few results, as on the last one. Each
ceiling rises with the same things as the model, so the lower of the two never falls either.
"""

import numpy as np
import pandas as pd

from ..building.scoring import FULL_INNINGS
from ..features import CENTURY

SET_AT_RUNS, LAST_BALLS = 50, 12
# A no-ball is bowled again, so nothing is impossible until the laws settle it.
LEAST_CHANCE = 0.001


def shares_of_shots(states: pd.DataFrame) -> np.ndarray:
    """How often a set batter scored 0, 1 and so on up to 6 off one ball, late in an innings."""
    is_set = states["runs"] - states["scored"] >= SET_AT_RUNS
    is_late = states["balls_bowled"] > FULL_INNINGS - LAST_BALLS
    # One more of each, so that no shot is impossible.
    counts = np.bincount(states.loc[is_set & is_late, "scored"].clip(0, 6), minlength=7) + 1
    return counts / counts.sum()


def ceiling(shares: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    lower = np.minimum(_with_every_ball(shares, rows), _with_the_winning_hit(shares, rows))
    return np.asarray(np.maximum(lower, LEAST_CHANCE))


def _with_every_ball(shares: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    """His chance if he kept the strike from when he got it, and could not be out."""
    # By the balls faced and the runs needed: the chance of scoring at least so many.
    at_least = np.ones((FULL_INNINGS + 1, CENTURY + 1))
    of_each_total = np.eye(CENTURY)[0]
    for balls in range(FULL_INNINGS + 1):
        at_least[balls, 1:] = 1 - of_each_total.cumsum()
        of_each_total = np.convolve(of_each_total, shares)[:CENTURY]
    his_balls = (rows["balls_left"] - 1 + rows["on_strike"]).clip(0, FULL_INNINGS)
    return np.asarray(at_least[his_balls.astype(int), rows["to_go"]])


def _with_the_winning_hit(shares: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    """If he needs more runs than his team does, he must win the match with a four or a six."""
    beyond_the_win = rows["to_go"] - (rows["target"] - rows["team_runs"])
    six, boundary = shares[6] / shares[1:].sum(), shares[4:].sum() / shares[1:].sum()
    return np.select([beyond_the_win > 3, beyond_the_win > 0], [six, boundary], default=1)
