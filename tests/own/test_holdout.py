import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.runs.comparison import OperatingPoint
from core.runs.report import run_json

pytestmark = pytest.mark.usefixtures("small_own_models")

INPUTS = Path(__file__).with_name("inputs")
FEW_DISTINCT_ROWS = INPUTS / "27-few-distinct-rows.csv"
MONTHS = pd.Series(pd.date_range("2022-01-01", periods=24, freq="MS")).repeat(10).to_numpy()


@pytest.fixture(scope="module")
def plants():
    return pd.read_csv(INPUTS / "28-dates-with-clock.csv")


def held_out_rows(run):
    return run.predictions.table["row"] - 2


def test_a_period_decides_the_split_even_where_rows_repeat():
    run = lab.own.train(FEW_DISTINCT_ROWS, "bloomed", holdout_column="year", holdout_from=2024)
    assert (len(run.predictions.training), len(run.predictions.table)) == (600, 200)


def test_rows_that_match_by_chance_are_not_taken_for_copies():
    run = lab.own.train(FEW_DISTINCT_ROWS, "bloomed")
    assert len(run.predictions.table) == pytest.approx(200, abs=1) and len(run.notes) == 1


def test_the_latest_rows_are_held_out_and_the_json_says_from_when(plants):
    run = lab.own.train(plants, "bloomed", holdout_column="sown")
    assert "from 2024-03-12, 60 rows" in run.notes[0] and held_out_rows(run).min() == 180
    settings = json.loads(run_json(OperatingPoint(run, "hybrid", 0.5, 1)))["settings"]
    assert settings["holdout_from"] == "2024-03-12" and "holdout_share" not in settings


@pytest.mark.parametrize(
    ("spelling", "order"), [("%b %Y", ""), ("%d/%m/%Y", "day-first"), ("%m/%d/%y", "month-first")]
)
def test_a_period_is_the_same_however_its_dates_are_written(plants, spelling, order):
    table = plants.assign(sown=pd.DatetimeIndex(MONTHS).strftime(spelling))
    run = lab.own.train(table, "bloomed", holdout_column="sown", date_order=order)
    assert "from 2023-07-01, 60 rows" in run.notes[0] and held_out_rows(run).min() == 180


@pytest.mark.parametrize(
    ("spelling", "message"),
    [("%d/%m/%Y", "day first or the month first"), ("%Y, late in %B", "cannot be read as dates")],
)
def test_unclear_dates_are_never_taken_for_groups(plants, spelling, message):
    table = plants.assign(sown=pd.DatetimeIndex(MONTHS).strftime(spelling))
    with pytest.raises(lab.LabError, match=message):
        lab.own.train(table, "bloomed", holdout_column="sown")


def test_a_column_that_counts_the_rows_is_a_period_too(plants):
    run = lab.own.train(plants.assign(week=range(1, 241)), "bloomed", holdout_column="week")
    assert "`week` from 181, 60 rows" in run.notes[0]


@pytest.mark.parametrize("groups", [["West", "East"], [1, 2, 3, 4, 5, 6, 7, 8]])
def test_whole_groups_are_held_out_and_named(plants, groups):
    table = plants.assign(region=np.resize(groups, len(plants)))
    run = lab.own.train(table, "bloomed", holdout_column="region", holdout_as="groups")
    held = set(table["region"][held_out_rows(run)])
    assert len(held) == max(1, len(groups) // 4)
    assert len(run.predictions.table) == table["region"].isin(held).sum()
    assert all(f"`{group}`" in run.notes[0] for group in held)


def test_numbered_groups_can_be_named(plants):
    table = plants.assign(site=np.resize([1, 2, 3, 4], len(plants)))
    run = lab.own.train(table, "bloomed", holdout_column="site", holdout_values=[2])
    assert set(table["site"][held_out_rows(run)]) == {2} and "`site` `2`, 60 rows" in run.notes[0]


@pytest.mark.parametrize(
    ("start", "side"), [("2000-01-01", "training"), ("2030-01-01", "held-out")]
)
def test_a_period_that_leaves_one_side_empty_is_refused(plants, start, side):
    with pytest.raises(lab.LabError, match=f"from {start} leaves no {side} rows"):
        lab.own.train(plants, "bloomed", holdout_column="sown", holdout_from=start)


@pytest.mark.parametrize(
    "periods",
    [
        ["2021-22", "2022-23", "2023-24", "2024-25"],
        ["2009/10", "2010/11", "2011/12", "2012/13"],
        ["Q3 2023", "Q4 2023", "Q1 2024", "Q2 2024"],
        ["2024-W8", "2024-W9", "2024-W10", "2024-W11"],
    ],
)
def test_seasons_and_quarters_are_periods(periods):
    table = pd.read_csv(INPUTS / "52-seasons-as-periods.csv")
    table["season"] = table["season"].rank(method="dense").map(dict(enumerate(periods, start=1)))
    run = lab.own.train(table, "bloomed", holdout_column="season", holdout_as="period")
    assert set(table["season"][held_out_rows(run)]) == {periods[3]}
    run = lab.own.train(table, "bloomed", holdout_column="season", holdout_from=periods[2])
    assert f"from `{periods[2]}`, 120 rows" in run.notes[0]
