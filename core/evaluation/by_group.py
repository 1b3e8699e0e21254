"""Whom a model fails: its scores in each group of cases, and the gaps that are not chance."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import hypergeom

from ..errors import quote
from ..formats import counted
from .costs import Costs
from .metrics import NEVER_PICKED, Counts, between, ratio
from .predictions import Predictions

RATES = {"precision": "Precision", "recall": "Recall", "false_positive_rate": "False positive rate"}
FRACTIONS = {
    "precision": ("hits", "picks"),
    "recall": ("hits", "positives"),
    "false_positive_rate": ("wrong_picks", "negatives"),
}
MEANINGS = {
    "precision": "So a pick from the group {lower} is more often wrong.",
    "recall": "So those who should be picked are more often missed in the group {lower}.",
    "false_positive_rate": (
        "So those who should be left out are more often picked in the group {higher}."
    ),
}
FEWEST_TO_JUDGE = 10
# How often a split with no real gap may be said to have one, over all its pairs and rates.
FALSE_ALARMS = 0.01
Z = 1.959964


def wilson(share: ArrayLike, cases: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's 95% interval, which stays honest for few cases and for shares of 0 or 1."""
    share, room = np.asarray(share), ratio(Z**2, np.asarray(cases, dtype=float))
    with np.errstate(invalid="ignore"):
        margin = np.sqrt(share * (1 - share) * room + room**2 / 4)
        return (share + room / 2 - margin) / (1 + room), (share + room / 2 + margin) / (1 + room)


def _design_effects(
    events: np.ndarray, cases: np.ndarray, group: np.ndarray, peers: np.ndarray
) -> np.ndarray:
    """For each group, how many of its cases count as one (Kish, 1965).

    The arguments have an entry for each cell: one group's cases within one season or patient.
    A group of a few patients cannot show how alike a patient's cases are, so we ask all groups.
    Each cell is compared with the cells that have its number in `peers`.
    """
    total = np.bincount(peers, cases)[peers]
    is_compared = (cases > 0) & (cases < total)
    share = ratio(np.bincount(peers, events)[peers], total)[is_compared]
    size, variance = cases[is_compared], share * (1 - share)
    # A cell is part of the share that it is compared with, which hides some of its distance.
    spread = (events[is_compared] - size * share) ** 2 / (1 - size / total[is_compared])
    correlation = ratio(np.sum(spread - size * variance), np.sum(size * (size - 1) * variance))
    correlation = np.clip(np.nan_to_num(correlation, nan=1), 0, 1)
    neighbours = ratio(np.bincount(group, cases * (cases - 1)), np.bincount(group, cases))
    return np.asarray(1 + correlation * np.nan_to_num(neighbours))


@dataclass(frozen=True, eq=False)
class Groups:
    """One model's cases, split by one column."""

    predictions: Predictions
    model: str
    # Categorical: for each row, and then for each unscored positive.
    members: pd.Series
    is_cross_validated: bool = False
    # The column's name on screen, and its name among the cases' rows.
    column: str = ""
    key: str = ""

    @cached_property
    def cases(self) -> pd.DataFrame:
        truth, scores = self.predictions.everyone(self.model)
        columns = {"truth": truth, "score": scores, "cluster": self.predictions.groups}
        return pd.DataFrame(columns).assign(group=self.members.array)

    @property
    def where(self) -> str:
        words = self.predictions.words
        cases = counted(len(self.cases), words.case)
        if self.predictions.has_groups:
            cases += f" of {counted(self.cases['cluster'].nunique(), words.group)}"
        return f"{cases} in cross-validation" if self.is_cross_validated else f"{cases} held out"

    @cached_property
    def _cells(self) -> tuple[np.ndarray, np.ndarray]:
        """Each case's cell, and each cell's group. A cell is one group within one cluster."""
        pairs = np.column_stack([self.members.cat.codes, self.cases["cluster"]])
        cells, of_case = np.unique(pairs, axis=0, return_inverse=True)
        return of_case, cells[:, 0]

    def _truth_and_picks(self, thresholds: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """`thresholds` is one for all, or one for each group."""
        each = np.broadcast_to(thresholds, len(self.members.cat.categories))
        truth, scores = self.predictions.everyone(self.model)
        return truth, scores >= each[self.members.cat.codes]

    def counts(self, thresholds: ArrayLike) -> Counts:
        """Of all groups together."""
        truth, picked = self._truth_and_picks(thresholds)
        kinds = (truth & picked, ~truth & picked, truth & ~picked, ~truth & ~picked)
        return Counts(*(int(kind.sum()) for kind in kinds))

    def table(self, thresholds: ArrayLike) -> pd.DataFrame:
        """A row a group. A rate's `_worth` is how many independent cases it rests on."""
        truth, picked = self._truth_and_picks(thresholds)
        cell, group = self._cells
        flags = {"cases": None, "positives": truth, "picks": picked, "hits": truth & picked}
        flags |= {"wrong_picks": ~truth & picked, "negatives": ~truth}
        in_cell = {name: np.bincount(cell, flag) for name, flag in flags.items()}
        table = {name: np.bincount(group, sums).astype(int) for name, sums in in_cell.items()}
        # Where each patient is in one group, a gap between groups may be one between patients.
        holds_whole_clusters = len(group) == self.cases["cluster"].nunique()
        peers = np.zeros_like(group) if holds_whole_clusters else group
        for rate, (top, bottom) in FRACTIONS.items():
            table[rate] = share = ratio(table[top], table[bottom])
            worth = table[bottom] / _design_effects(in_cell[top], in_cell[bottom], group, peers)
            table[f"{rate}_low"], table[f"{rate}_high"] = wilson(share, worth)
            table[f"{rate}_worth"] = worth
        table["too_small"] = np.minimum(table["positives"], table["negatives"]) < FEWEST_TO_JUDGE
        return pd.DataFrame(table, self.members.cat.categories.astype("str").rename("group"))

    def price_of(self, each: ArrayLike, shared: float, costs: Costs) -> str:
        """What the groups' own thresholds cost, beside one for all."""
        ours, one = self.counts(each), self.counts(shared)
        return (
            f"With these thresholds, there are {ours.wrong_picks:,} wrong picks and "
            f"{ours.misses:,} misses. With one threshold for all, there are {one.wrong_picks:,} "
            f"wrong picks and {one.misses:,} misses. If a wrong pick costs {costs.wrong_pick:g} "
            f"and a miss costs {costs.miss:g}, that is {-costs.goal(ours):z,.10g} against "
            f"{-costs.goal(one):z,.10g}. Also, two {self.predictions.words.case}s with the same "
            "score can now get different decisions. These thresholds were chosen in hindsight, on "
            "these same cases, so the rates will be less equal on new ones."
        )

    def for_equal_recall(self, threshold: float) -> list[float]:
        """Each group's threshold for the recall that all have together. A small one keeps this."""
        recall, found = self.counts(threshold).metrics()["recall"], []
        scale = self.predictions.scale(self.model)
        for _, cases in self.cases.groupby("group"):
            positives = cases.loc[cases["truth"], "score"].sort_values(ascending=False)
            if len(positives) < FEWEST_TO_JUDGE or not recall > 0:
                found.append(threshold)
                continue
            last_hit = positives.iloc[max(round(recall * len(positives)), 1) - 1]
            last_hit = max(last_hit, positives[positives > NEVER_PICKED].min())
            below = cases.loc[cases["score"].between(scale.low, last_hit, "left"), "score"]
            found.append(between(below.max(), last_hit) if len(below) else scale.low)
        return found


@dataclass(frozen=True)
class Gap:
    rate: str
    lower: str
    higher: str
    size: float


def largest_gap(table: pd.DataFrame) -> Gap | None:
    """Of those that pass Fisher's exact test, with Bonferroni's allowance for the number tried."""
    gaps, tests = [], []
    for rate in RATES:
        groups = zip(table[rate], table[f"{rate}_worth"], table.index, strict=True)
        judged = sorted((s, round(n), name) for s, n, name in groups if n >= FEWEST_TO_JUDGE)
        for (low, cases, lower), (high, others, higher) in combinations(judged, 2):
            gaps.append(Gap(rate, lower, higher, high - low))
            events = round(high * others)
            tests.append((events - 1, cases + others, round(low * cases) + events, others))
    p_values = 2 * hypergeom.sf(*np.reshape(tests, (-1, 4)).T)
    real = compress(gaps, p_values * len(gaps) < FALSE_ALARMS)
    return max(real, key=lambda gap: gap.size, default=None)


def describe_gap(table: pd.DataFrame, gap: Gap | None) -> str:
    if not gap:
        if (~table["too_small"]).sum() < 2:
            return "These groups are too small to compare."
        return f"No gap here is larger than chance could give among {len(table)} groups."
    low, high = table.loc[[gap.lower, gap.higher], gap.rate]
    return (
        f"The largest gap that is not chance is in {RATES[gap.rate].lower()}: {low:.2f} for "
        f"{quote(gap.lower)}, and {high:.2f} for {quote(gap.higher)}. "
        + MEANINGS[gap.rate].format(lower=quote(gap.lower), higher=quote(gap.higher))
    )


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """For a report or a terminal."""
    rates = {
        name: [
            "undefined" if np.isnan(share) else f"{share:.2f} ({low:z.2f} to {high:.2f})"
            for share, low, high in table[[rate, f"{rate}_low", f"{rate}_high"]].to_numpy()
        ]
        for rate, name in RATES.items()
    }
    note = np.where(table["too_small"], "Too small to judge", "")
    counts = table[["cases", "positives", "picks"]].reset_index().rename(columns=str.capitalize)
    return counts.assign(**rates, **{"Note": note} if table["too_small"].any() else {})
