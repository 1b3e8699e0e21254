"""The chance of a hundred at any moment: through a real knock, or in a typed situation."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.pipeline import Pipeline

from ...errors import LabError
from ...models.conditions import training_conditions
from ...progress import Progress, silent
from ...sources.cache import Dataset
from .. import study
from ..building.scoring import FULL_INNINGS
from ..features import CENTURY, derive, moments, snapshots, with_knocks, with_strike
from ..models import split_in_time
from ..settings import CenturySettings, Situation
from . import monotone
from .shots import ceiling, shares_of_shots
from .situation import Records, contradiction, records_of

Chance = Callable[[pd.DataFrame], np.ndarray]

# Band: its lowest score.
SCORE_BANDS = {
    **{"0 to 24": 0, "25 to 49": 25, "50 to 59": 50, "60 to 69": 60, "70 to 79": 70},
    **{"80 to 89": 80, "90 to 94": 90, "95 to 98": 95, "99": 99},
}


@dataclass(frozen=True, eq=False)
class LiveModel:
    """Trained with the default settings, so that no filter or milestone can change an answer."""

    regression: Pipeline
    # How often each number of runs is scored off a ball.
    shots: np.ndarray
    records: Records
    first_test_date: pd.Timestamp
    # The held-out fifties, latest first.
    knocks: pd.DataFrame
    # Title: predicted against real shares of hundreds, on the held-out matches.
    calibration: dict[str, pd.DataFrame] = field(default_factory=dict)

    def chance(self, rows: pd.DataFrame) -> np.ndarray:
        """An estimate, unless the laws have settled it."""
        estimate = np.minimum(self.regression.predict_proba(rows)[:, 1], ceiling(self.shots, rows))
        return np.where(rows["is_settled"], rows["runs"] >= CENTURY, estimate)


@training_conditions()
def live_model(dataset: Dataset, progress: Progress = silent) -> LiveModel:
    settings = CenturySettings(data=dataset.name)
    _, test = split_in_time(study.filtered(dataset, settings, settings.milestone)[0])
    cut = test["date"].min()
    progress(0.1, "Learning from earlier matches")
    balls = moments(dataset, monotone.LEARNT_FROM)
    balls = balls[balls["date"].between(pd.Timestamp(settings.first_date), cut, "left")]
    regression = monotone.monotone_model().fit(balls, balls["century"])
    del balls
    progress(0.8, "Checking it on later matches")
    states, knocks = with_strike(dataset["states"]), dataset["knocks"]
    is_held_out = (knocks["date"] >= cut).to_numpy()[states["knock"]]
    later = snapshots(dataset, 50).query("date >= @cut").iloc[::-1]
    fifties = later[["knock", "century"]].assign(label=study.knock_labels(later))
    shots = shares_of_shots(states[~is_held_out])
    model = LiveModel(regression, shots, records_of(states, knocks), cut, fifties)
    tables = calibration_tables(model.chance, states[is_held_out], dataset)
    return replace(model, calibration=tables)


def replay(
    dataset: Dataset, model: LiveModel, knock: int, progress: Progress = silent
) -> pd.DataFrame:
    """A row for each ball faced. The last is the knock's end, which may come at the other end."""
    states = dataset["states"]
    rows = with_knocks(with_strike(states[states["knock"] == knock]), dataset)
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
        # The data's range is the narrower one, so a second try inside it will work.
        raise LabError(model.records.outside_a_range(situation) or reason)
    known = asdict(situation) | {
        "target": situation.target or np.nan,
        "innings_balls": FULL_INNINGS,
        "balls_bowled": FULL_INNINGS - situation.balls_left,
        "is_out": 0,
    }
    row = derive(pd.DataFrame([known]))
    if not row["is_settled"].item() and (reason := model.records.broken_by(situation)):
        raise LabError(reason)
    return float(model.chance(row)[0])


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
