"""Player ratings: what each has done a minute, against the others on the floor in his games."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ...nba.logs import game_score

# A coach who gives a player long minutes knows something that the box score does not.
RATES = ["game_score", "plus_minus", "points", "field_goal_attempts", "long_minutes"]
# `role` is the minutes that he usually plays; `unproven` falls from 1 as he plays more.
RATINGS = ["role", *RATES, "unproven"]
NEWCOMER = dict.fromkeys(RATES, 0.0) | {"role": 8.0, "unproven": 1.0}

# Running totals, and the share of each that is kept after a game and after a summer.
# Chosen on the Brier score of 2003 to 2015: skill changes slowly, and a role quickly.
TOTALS = [*RATES, "minutes", "recent_minutes", "recent_games"]
GAME_KEPT = np.array([0.993] * (len(RATES) + 1) + [0.75] * 2)
SUMMER_KEPT = np.array([0.75] * (len(RATES) + 1) + [0.4] * 2)
# Everyone starts with this much of a newcomer's record, so that one big night means little.
PRIOR_MINUTES, PRIOR_GAMES = 500.0, 0.3
GAME_MINUTES = 48


class Rated(NamedTuple):
    """A season's lines with each player's ratings, and the totals for the next season."""

    before: pd.DataFrame
    after: pd.DataFrame
    totals: pd.DataFrame


def no_totals() -> pd.DataFrame:
    return pd.DataFrame(columns=TOTALS, index=pd.Index([], "str", name="player_id"), dtype=float)


def _earned(lines: pd.DataFrame) -> np.ndarray:
    """What each line adds to the totals. Its own game is the yardstick, which takes out pace."""
    minutes, game = lines["minutes"].astype(float), lines["game_id"]
    # The oldest logs have no plus-minus, so his share of the margin stands in.
    has_plus_minus = lines["plus_minus"].ne(0).groupby(game).transform("any")
    figures = lines.assign(
        game_score=game_score(lines),
        plus_minus=np.where(
            has_plus_minus, lines["plus_minus"], lines["margin"] * minutes / GAME_MINUTES
        ),
        long_minutes=minutes**2 / 36,
    )[RATES].astype(float)
    share = (minutes / minutes.groupby(game).transform("sum")).fillna(0)
    above = figures - figures.groupby(game).transform("sum").mul(share, axis=0)
    return np.column_stack([above, minutes, minutes, np.ones(len(lines))])


def _ratings(totals: np.ndarray) -> dict[str, np.ndarray]:
    total = dict(zip(TOTALS, totals.T, strict=True))
    minutes, games = total["minutes"] + PRIOR_MINUTES, total["recent_games"] + PRIOR_GAMES
    return {
        "role": (total["recent_minutes"] + NEWCOMER["role"] * PRIOR_GAMES) / games,
        **{name: GAME_MINUTES * total[name] / minutes for name in RATES},
        "unproven": PRIOR_MINUTES / minutes,
    }


def rate_season(lines: pd.DataFrame, carried: pd.DataFrame) -> Rated:
    """`carried` holds the totals with which the last logged season ended."""
    people = carried.index.union(pd.Index(lines["player_id"].unique())).rename("player_id")
    totals = carried.reindex(people, fill_value=0.0)[TOTALS].to_numpy() * SUMMER_KEPT
    who, earned = people.get_indexer(lines["player_id"]), _earned(lines)
    before, after = np.empty_like(earned), np.empty_like(earned)
    for rows in lines.groupby("date").indices.values():
        before[rows] = totals[who[rows]]
        after[rows] = GAME_KEPT * before[rows] + earned[rows]
        totals[who[rows]] = after[rows]
    names = lines[["game_id", "date", "team", "player_id", "player"]]
    return Rated(
        names.assign(**_ratings(before)),
        names.assign(**_ratings(after)),
        pd.DataFrame(totals, people, TOTALS),
    )
