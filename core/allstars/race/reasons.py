"""Locks, the bubble and the first out, each with a reason in his own figures."""

import numpy as np
import pandas as pd

from ..analysis.reasons import THEME_OF, in_figures
from .season import RaceDay

LOCK = 0.85
# Reasons say what sets a player apart from this many contenders.
CONTENDERS = 80
FORECAST_COLUMNS = [
    *("player", "team", "games", "points", "probability", "roster", "reasons"),
    *("conference", "position"),
]


def reasons(day: RaceDay, players: pd.DataFrame) -> pd.Series:
    terms = day.race.model.terms(day.league, day.games).drop(columns="intercept")
    gaps = terms.loc[players.index] - terms.head(CONTENDERS).mean()
    shares = gaps.T.groupby(lambda feature: THEME_OF.get(feature, "Playing time")).sum().T
    # A reason would mistake the logs' raw plus/minus for box plus/minus. Steals are no feature.
    return in_figures(day.league.drop(columns=["plus_minus", "steals"], errors="ignore"), shares)


def forecast_table(day: RaceDay) -> pd.DataFrame:
    players = day.players.assign(reasons=reasons(day, day.players))
    table = players[[*FORECAST_COLUMNS, "all_star"] if day.race.all_stars else FORECAST_COLUMNS]
    return table.round({"points": 1, "probability": 6}).convert_dtypes()


def listing(day: RaceDay) -> pd.DataFrame:
    roster = day.roster
    is_lock = roster["probability"] >= LOCK
    table = pd.DataFrame(
        {
            "Conference": roster["pool"],
            "Group": np.select([~roster["selected"], is_lock], ["First out", "Lock"], "Bubble"),
            "Player": roster["player"],
            "Team": roster["team"],
            "Probability": roster["probability"],
            "Reasons": reasons(day, roster),
        }
    )
    if roster["all_star"].notna().any():
        table.insert(5, "Chosen", roster["all_star"].map({1: "Yes", 0: "No"}))
    return table
