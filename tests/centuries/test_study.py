from dataclasses import replace
from datetime import date
from itertools import islice

import pandas as pd
import pytest

from core.centuries import data, study
from core.centuries.building import demo
from core.centuries.building.archive import tabulate
from core.centuries.building.history import add_history
from core.centuries.building.scoring import score_match
from core.centuries.settings import CenturySettings
from core.errors import LabError

DEMO = CenturySettings(data="demo")


@pytest.fixture(scope="module")
def matches():
    return data.load("demo")


@pytest.fixture(scope="module")
def run(matches):
    return study.run(matches, DEMO)


def test_later_matches_leave_earlier_history_alone():
    def history(count):
        tables = tabulate(score_match(*match) for match in islice(demo.simulate(), count))
        return add_history(tables["knocks"], tables["innings"])

    short = history(30)
    pd.testing.assert_frame_equal(short, history(60).head(len(short)))


def test_later_balls_leave_earlier_states_alone():
    _, match = next(demo.simulate())
    whole = score_match("1", match).states
    match["innings"] = [match["innings"][0] | {"overs": match["innings"][0]["overs"][:20]}]
    early = score_match("1", match).states
    assert len(early) == 1200 and whole[:1200] == early


def test_the_split_is_in_time_order_by_whole_matches(matches):
    rows = study.filtered(matches, DEMO, 50)[0]
    training, test = study.split_in_time(rows)
    assert training["date"].max() < test["date"].min()
    assert len(training) / len(rows) == pytest.approx(0.8, abs=0.01)


def test_each_filter_narrows_the_funnel_and_can_be_switched_off(matches, run):
    assert len(run.funnel) == 4 and (run.funnel.diff().dropna() < 0).all()
    off = replace(DEMO, test_teams=False, enough_balls=False, target_allows=False)
    everything = study.filtered(matches, off, 50)[0]
    assert len(everything) == run.funnel.iloc[0]
    assert not everything.query("not has_balls or not has_runs")["century"].any()


@pytest.mark.parametrize("first", [date(2023, 1, 1), date(2040, 1, 1)])
def test_too_few_dates_get_a_message(matches, first):
    with pytest.raises(LabError, match="too few"):
        study.run(matches, replace(DEMO, first_date=first))


def test_thresholds_are_suggested_from_years_that_the_scoring_model_never_saw(matches, run):
    knocks = matches["knocks"].copy()
    knocks.loc[knocks["date"].dt.year == 2010, "century"] = 1
    after = study.run(replace(matches, tables={**matches.tables, "knocks": knocks}), DEMO)
    rows = study.filtered(matches, DEMO, 50)[0].query("date.dt.year == 2010").index
    models = ["logistic", "splines", "boosting", "balls_remaining"]
    before, changed = run.predictions.training[models], after.predictions.training[models]
    assert before.loc[rows].equals(changed.loc[rows]) and not before.equals(changed)
