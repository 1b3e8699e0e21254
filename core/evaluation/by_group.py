"""Whom a model fails: its scores in each group of cases, and the gaps that are not chance."""

from dataclasses import dataclass
from functools import cached_property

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
MEANINGS = {
    "precision": "So a pick from {lower} is more often wrong.",
    "recall": "So those who should be picked are more often missed in {lower}.",
    "false_positive_rate": "So those who should be left out are more often picked in {higher}.",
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


@dataclass(frozen=True, eq=False)
class Groups:
    """One model's cases, split by one column."""

    predictions: Predictions
    model: str
    # Categorical: for each row, and then for each unscored positive.
    members: pd.Series
    is_cross_validated: bool = False
    column: str = ""

    @cached_property
    def cases(self) -> pd.DataFrame:
        truth, scores = self.predictions.everyone(self.model)
        columns = {"truth": truth, "score": scores, "cluster": self.predictions.groups}
        return pd.DataFrame(columns).assign(group=self.members.array)

    @property
    def where(self) -> str:
        cases = counted(len(self.cases), self.predictions.words.case)
        return f"{cases} in cross-validation" if self.is_cross_validated else f"{cases} held out"

    def _picked(self, thresholds: ArrayLike) -> pd.Series:
        """`thresholds` is one for all, or one for each group."""
        each = np.broadcast_to(thresholds, len(self.members.cat.categories))
        return self.cases["score"] >= each[self.members.cat.codes]

    def counts(self, thresholds: ArrayLike) -> Counts:
        """Of all groups together."""
        truth, picked = self.cases["truth"], self._picked(thresholds)
        kinds = (truth & picked, ~truth & picked, truth & ~picked, ~truth & ~picked)
        return Counts(*(int(kind.sum()) for kind in kinds))

    def table(self, thresholds: ArrayLike) -> pd.DataFrame:
        """A row a group. A rate's `_worth` is how many independent cases it rests on."""
        truth, picked = self.cases["truth"], self._picked(thresholds)
        flags = {"cases": True, "positives": truth, "picks": picked, "hits": truth & picked}
        flags |= {"wrong_picks": ~truth & picked, "negatives": ~truth}
        by_cluster = pd.DataFrame(flags).groupby([self.cases["group"], self.cases["cluster"]]).sum()
        table = by_cluster.groupby("group").sum()
        fractions = (("hits", "picks"), ("hits", "positives"), ("wrong_picks", "negatives"))
        for rate, (top, bottom) in zip(RATES, fractions, strict=True):
            table[rate] = share = table[top] / table[bottom]
            # Cases of one season or one patient are alike, so they count for less (Kish, 1965).
            surplus = by_cluster[top] - by_cluster[bottom].mul(share, level="group")
            likeness = (surplus**2).groupby("group").sum() / (table[top] * (1 - share))
            worth = table[bottom] / likeness.fillna(1).clip(lower=1)
            table[f"{rate}_low"], table[f"{rate}_high"] = wilson(share, worth)
            table[f"{rate}_worth"] = worth
        too_small = table[["positives", "negatives"]].min(axis=1) < FEWEST_TO_JUDGE
        return table.assign(too_small=too_small).set_axis(table.index.astype("str"))

    def price_of(self, each: ArrayLike, shared: float, costs: Costs) -> str:
        """What the groups' own thresholds cost, beside one for all."""
        ours, one = self.counts(each), self.counts(shared)
        return (
            f"With these thresholds, there are {ours.wrong_picks:,} wrong picks and "
            f"{ours.misses:,} misses. With one threshold for all, there are {one.wrong_picks:,} "
            f"wrong picks and {one.misses:,} misses. If a wrong pick costs {costs.wrong_pick:g} "
            f"and a miss costs {costs.miss:g}, that is {-costs.goal(ours):z,.10g} against "
            f"{-costs.goal(one):z,.10g}. Also, two {self.predictions.words.case}s with the same "
            "score can now get different decisions."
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


def largest_gap(table: pd.DataFrame) -> Gap | None:
    """Of those that pass Fisher's exact test, with Bonferroni's allowance for the number tried."""
    tried = []
    for rate in RATES:
        judged = table[table[f"{rate}_worth"] >= FEWEST_TO_JUDGE].sort_values(rate)
        cases, shares = judged[f"{rate}_worth"].round().to_numpy(), judged[rate].to_numpy()
        low, high, events = *np.triu_indices(len(judged), 1), np.round(shares * cases)
        both = (cases[low] + cases[high], events[low] + events[high], cases[low])
        pairs = {"lower": judged.index[low], "higher": judged.index[high], "rate": rate}
        p_values = 2 * hypergeom.sf(both[1] - events[low] - 1, both[0], both[1], cases[high])
        tried.append(pd.DataFrame(pairs).assign(size=shares[high] - shares[low], p=p_values))
    gaps = pd.concat(tried, ignore_index=True)
    if (real := gaps[gaps["p"] * len(gaps) < FALSE_ALARMS]).empty:
        return None
    return Gap(*real.loc[real["size"].idxmax(), ["rate", "lower", "higher"]])


def describe_gap(table: pd.DataFrame) -> str:
    if not (gap := largest_gap(table)):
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
