"""The chance of a hundred at any moment: through a real knock, or in a typed situation."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from ...errors import LabError
from ...evaluation.fitting import training_conditions
from ...progress import Progress, part, silent
from ...sources.cache import Dataset
from .. import study
from ..building.scoring import FULL_INNINGS
from ..features import CENTURY, derive, moments, snapshots, with_knocks
from ..models import split_in_time
from ..settings import CenturySettings, Situation
from .ending import Ending, ending_share, fit_ending, may_be_late, with_last_ball
from .monotone import LEARNT_FROM, MonotoneModel, fit_monotone
from .situation import contradiction

# What the calculator does not ask is taken from the last training years.
UNASKED = ["career_average", "recent_form", "conversion", "bowling_form"]
RECENT = pd.Timedelta(days=3 * 365)

Chance = Callable[[pd.DataFrame], np.ndarray]

# Band: its lowest score.
SCORE_BANDS = {
    **{"0 to 24": 0, "25 to 49": 25, "50 to 59": 50, "60 to 69": 60, "70 to 79": 70},
    **{"80 to 89": 80, "90 to 94": 90, "95 to 98": 95, "99": 99},
}


@dataclass(frozen=True, eq=False)
class LiveModel:
    """Trained with the default settings, so that no filter or milestone can change an answer."""

    monotone: MonotoneModel
    ending: Ending
    first_test_date: pd.Timestamp
    # A recent, ordinary batter and opponent.
    typical: pd.Series
    # The highest total in training after each number of balls.
    record_totals: pd.Series
    # The held-out fifties, latest first.
    knocks: pd.DataFrame
    # Title: predicted against real shares of hundreds, on the held-out matches.
    calibration: dict[str, pd.DataFrame] = field(default_factory=dict)

    def chance(self, rows: pd.DataFrame) -> np.ndarray:
        chances, shares = self.monotone.chance(rows), ending_share(rows)
        late = shares > 0
        chances[late] += shares[late] * (self.ending.chance(rows[late]) - chances[late])
        return chances


@training_conditions()
def live_model(dataset: Dataset, progress: Progress = silent) -> LiveModel:
    settings = CenturySettings(data=dataset.name)
    training, test = split_in_time(study.filtered(dataset, settings, settings.milestone)[0])
    cut = test["date"].min()
    balls = moments(dataset, LEARNT_FROM)
    balls = balls[balls["date"].between(pd.Timestamp(settings.first_date), cut, "left")]
    monotone = fit_monotone(training, balls, settings.seed, part(progress, 0.1, 0.8))
    del balls
    progress(0.8, "Checking it on later matches")
    states, fifties = with_last_ball(dataset["states"]), snapshots(dataset, 50)
    is_held_out = (dataset["knocks"]["date"] >= cut).to_numpy()[states["knock"]]
    totals = states["team_runs"].where(~is_held_out, 0).groupby(states["balls_bowled"]).max()
    later = fifties[fifties["date"] >= cut].iloc[::-1]
    model = LiveModel(
        monotone,
        fit_ending(states[~is_held_out & may_be_late(states, dataset)], dataset),
        cut,
        fifties.loc[fifties["date"].between(cut - RECENT, cut, "left"), UNASKED].median(),
        totals.reindex(range(FULL_INNINGS + 1)).cummax().ffill().bfill(),
        later[["knock", "century"]].assign(label=study.knock_labels(later)),
    )
    tables = calibration_tables(model.chance, states[is_held_out], dataset)
    return replace(model, calibration=tables)


def replay(
    dataset: Dataset, model: LiveModel, knock: int, progress: Progress = silent
) -> pd.DataFrame:
    """A row for each ball faced. The last is the knock's end, which may come at the other end."""
    states = dataset["states"]
    rows = with_knocks(with_last_ball(states[states["knock"] == knock]), dataset)
    last = rows.index[-1]
    for column in ("team_runs", "wickets", "balls_bowled"):
        rows.loc[last, column] = rows.at[last, f"last_{column}"]
    rows = derive(rows)
    rows.loc[last, "is_settled"] = True
    return rows.assign(
        chance=model.chance(rows), ending=rows["ending"].where(rows.index == last, "")
    )


def calculate(model: LiveModel, situation: Situation) -> float:
    if reason := contradiction(situation):
        raise LabError(reason)
    typical = model.typical
    # Recent form is runs a knock, which for an ordinary batter follows his average.
    form = typical["recent_form"] * situation.career_average / typical["career_average"]
    known = (
        dict(typical)
        | asdict(situation)
        | {
            "target": situation.target or np.nan,
            "recent_form": form,
            "innings_balls": FULL_INNINGS,
            "balls_bowled": FULL_INNINGS - situation.balls_left,
            "is_out": 0,
        }
    )
    return float(model.chance(derive(pd.DataFrame([known])))[0])


def is_unprecedented(model: LiveModel, situation: Situation) -> bool:
    return bool(situation.team_runs > model.record_totals[FULL_INNINGS - situation.balls_left])


def chance_text(chance: float) -> str:
    """Only the laws give exactly 0 or 1, so no estimate is rounded to either."""
    if 0 < chance < 0.01:
        return "Under 1%"
    if 0.99 < chance < 1:
        return "Over 99%"
    return f"{chance:.0%}"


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
