"""Exact odds over a knockout draw, and the bracket with the highest expected pool score."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

SEED_ORDER = (1, 16, 8, 9, 5, 12, 4, 13, 6, 11, 3, 14, 7, 10, 2, 15)
REGION_LETTERS = "WXYZ"
ROUNDS = 6
# What a team has reached after one to six wins.
STAGES = ("Round of 32", "Sweet 16", "Elite Eight", "Final Four", "Final", "Champion")
POINTS = np.array([0, 10, 20, 40, 80, 160, 320])

# Team's row: the number of games it is made to win.
Forced = Mapping[int, int]


def place(region_numbers: pd.Series, seeds: pd.Series) -> pd.Series:
    """A team's line in the draw, 0 to 63. Play-in opponents share one."""
    return 16 * region_numbers + seeds.map(SEED_ORDER.index)


@dataclass(frozen=True, eq=False)
class Draw:
    places: np.ndarray
    # beats[i, j] is the chance that team i beats team j.
    beats: np.ndarray

    def _could_meet(self, round_number: int) -> np.ndarray:
        """Round 0 is the play-in."""
        slot = self.places >> round_number
        side = self.places >> (round_number - 1) if round_number else np.arange(len(slot))
        return np.asarray((slot[:, None] == slot) & (side[:, None] != side))

    def _ruled_out(self, round_number: int, forced: Forced) -> np.ndarray:
        slot, out = self.places >> round_number, np.zeros(len(self.places), dtype=bool)
        for team, wins in forced.items():
            if wins >= round_number:
                out[slot == slot[team]] = True
                out[team] = False
        return out

    def force(self, forced: Forced, team: int, wins: int) -> dict[int, int]:
        """Add a pick. Earlier picks that it contradicts go only as far as they still can."""
        kept = {}
        for other, goal in forced.items():
            meeting = int(self.places[team] ^ self.places[other]).bit_length()
            kept[other] = goal if wins < meeting else min(goal, meeting - 1)
        return {other: goal for other, goal in (kept | {team: wins}).items() if goal > 0}

    def odds(self, forced: Forced) -> np.ndarray:
        """odds[team, r] is the chance of winning round r, with forced games taken as won."""
        alive, columns = np.ones(len(self.places)), []
        for round_number in range(ROUNDS + 1):
            meets = self._could_meet(round_number)
            alive = alive * np.where(meets.any(axis=1), (self.beats * meets) @ alive, 1)
            alive[self._ruled_out(round_number, forced)] = 0
            alive[[team for team, wins in forced.items() if wins >= round_number]] = 1
            columns.append(alive)
        return np.column_stack(columns)

    def best_picks(self, forced: Forced) -> np.ndarray:
        """Each team's picked wins, -1 for a play-in loser, by dynamic programming over slots."""
        odds, value = self.odds(forced), np.zeros(len(self.places))
        best_rival = []
        for round_number in range(ROUNDS + 1):
            meets = self._could_meet(round_number)
            rivals = np.where(meets, value, -np.inf)
            best_rival.append(rivals.argmax(axis=1))
            # A trace of value for the play-in settles it in favour of the likelier team.
            value = value + max(POINTS[round_number], 1e-9) * odds[:, round_number]
            if round_number:
                value += rivals.max(axis=1)
            value[self._ruled_out(round_number, forced)] = -np.inf
        picks, pending = np.full(len(self.places), -1), [(int(value.argmax()), ROUNDS)]
        while pending:
            team, wins = pending.pop()
            picks[team] = wins
            pending += [(best_rival[r][team], r - 1) for r in range(1, wins + 1)]
        return picks


def picks_by_strength(places: np.ndarray, strength: np.ndarray, forced: Forced) -> np.ndarray:
    """The bracket in which the stronger team wins every game that is not forced."""
    order = np.argsort(np.argsort(strength, kind="stable"))
    return Draw(places, (order[:, None] > order).astype(float)).best_picks(forced)


def pool_score(picks: np.ndarray, wins: np.ndarray) -> int:
    return int(np.cumsum(POINTS)[np.minimum(picks, wins).clip(0)].sum())


def expected_score(picks: np.ndarray, odds: np.ndarray) -> float:
    return float((odds * POINTS)[np.arange(ROUNDS + 1) <= picks[:, None]].sum())
