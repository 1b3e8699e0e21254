"""Whether the chances come true on held-out matches, by score and by wickets down."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from ..sources.cache import Dataset
from .features import CENTURY, with_knocks

Chance = Callable[[pd.DataFrame], np.ndarray]

# Band: its lowest score.
SCORE_BANDS = {
    **{"0 to 24": 0, "25 to 49": 25, "50 to 59": 50, "60 to 69": 60, "70 to 79": 70},
    **{"80 to 89": 80, "90 to 94": 90, "95 to 98": 95, "99": 99},
}


def calibration_tables(
    chance: Chance, held_out: pd.DataFrame, dataset: Dataset
) -> dict[str, pd.DataFrame]:
    """A knock counts once in a row, at its first ball there, unless the laws had settled it."""
    states = held_out[held_out["runs"] < CENTURY]
    bands = pd.cut(
        states["runs"], [*SCORE_BANDS.values(), CENTURY], right=False, labels=list(SCORE_BANDS)
    )
    wickets = states.loc[states["runs"] >= 50, "wickets"]
    return {
        "By score": _compare(chance, states, bands.rename("Runs"), dataset),
        "By wickets down, on 50 to 99": _compare(
            chance, states, wickets.rename("Wickets"), dataset
        ),
    }


def _compare(
    chance: Chance, states: pd.DataFrame, groups: pd.Series, dataset: Dataset
) -> pd.DataFrame:
    firsts = states.loc[groups.index].assign(group=groups).drop_duplicates(["knock", "group"])
    rows = with_knocks(firsts.drop(columns="group"), dataset).query("not is_settled")
    lines = []
    for group, knocks in rows.assign(chance=chance(rows)).groupby(groups[rows.index]):
        low, high = binomtest(knocks["century"].sum(), len(knocks)).proportion_ci(method="wilson")
        shares = [knocks["chance"].mean(), knocks["century"].mean(), low, high]
        lines.append([str(group), len(knocks), *shares])
    return pd.DataFrame(lines, columns=[groups.name, "Knocks", "Said", "Happened", "Low", "High"])
