"""What batters and bowling sides had done on earlier days."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

# Imaginary innings of an ordinary batter, mixed into each career so that a short one says little.
PRIOR_KNOCKS = 12
ERA_DAYS, SIDE_FORM_DAYS, BATTER_FORM_DAYS = 540, 365, 180


def earlier(
    records: pd.DataFrame, keys: Sequence[str], rows: pd.DataFrame, half_life_days: float = np.inf
) -> pd.DataFrame:
    """For each of `rows`, the sums of the records with its keys on earlier dates.

    With a half-life, older records count for less.
    """
    daily = records.assign(world=0).groupby(["world", *keys, "date"]).sum(numeric_only=True)
    days = (daily.index.get_level_values("date") - records["date"].min()).days.to_numpy()
    growth = np.exp2(days / half_life_days)[:, None]
    groups = ["world", *keys]
    sums = (daily * growth).groupby(groups).cumsum().groupby(groups).shift(fill_value=0) / growth
    wanted = pd.MultiIndex.from_frame(rows.assign(world=0)[[*groups, "date"]])
    return sums.reindex(wanted).set_axis(rows.index)


def _first_known(levels: Sequence[pd.DataFrame], top: str, bottom: str) -> pd.Series:
    """The ratio at the narrowest level that has any history."""
    ratios = [level[top] / level[bottom].where(level[bottom] > 0) for level in levels]
    return pd.concat(ratios, axis=1).bfill(axis=1).iloc[:, 0]


def add_history(knocks: pd.DataFrame, innings: pd.DataFrame) -> pd.DataFrame:
    runs = knocks["final_runs"]
    batting = knocks[["date", "batter_id", "opponent"]].assign(
        runs=runs, balls=knocks["final_balls"], outs=knocks["dismissed"].astype(int), knocks=1
    )
    batting = batting.assign(fifties=(runs >= 50).astype(int), centuries=(runs >= 100).astype(int))
    against, career, everyone = (
        earlier(batting, keys, knocks) for keys in (["batter_id", "opponent"], ["batter_id"], [])
    )
    bowling = [earlier(innings, keys, knocks) for keys in (["opponent", "team"], ["opponent"], [])]
    ordinary = everyone.div(everyone["knocks"], axis=0)
    shrunk = career + PRIOR_KNOCKS * ordinary
    form = earlier(batting, ["batter_id"], knocks, BATTER_FORM_DAYS) + 3 * ordinary
    era = earlier(innings, [], knocks, ERA_DAYS)
    lately = earlier(innings, ["opponent"], knocks, SIDE_FORM_DAYS)
    # Five innings' worth of the era steadies a side that has hardly played.
    lately += era.div(era["balls"], axis=0) * 1500
    return knocks.assign(
        average_against=_first_known([against, career, everyone], "runs", "outs"),
        economy_against=6 * _first_known(bowling, "runs", "balls"),
        runs_a_wicket_against=_first_known(bowling, "runs", "wickets"),
        career_average=shrunk["runs"] / shrunk["outs"],
        career_strike_rate=100 * shrunk["runs"] / shrunk["balls"],
        conversion=(
            career["centuries"] + PRIOR_KNOCKS * ordinary["centuries"] / ordinary["fifties"]
        )
        / (career["fifties"] + PRIOR_KNOCKS),
        recent_form=form["runs"] / form["knocks"],
        era_run_rate=6 * era["runs"] / era["balls"],
        bowling_form=lately["runs"] / lately["wickets"],
    )
