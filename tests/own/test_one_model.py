"""A file, its frame and the downloaded pipeline give the same probabilities."""

import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab

pytestmark = pytest.mark.usefixtures("small_own_models")

INPUTS = Path(__file__).with_name("inputs")


def agree(path, label, **settings):
    run, frame = lab.own.train(path, label, **settings), pd.read_csv(path)
    expected = run.predict(path)["probability"].to_numpy()
    assert run.predict(frame)["probability"].to_numpy() == pytest.approx(expected)
    saved = pickle.dumps(run.as_pipeline())
    assert b"core.own" not in saved and b"core.evaluation" not in saved
    assert pickle.loads(saved).predict_proba(frame)[:, 1] == pytest.approx(expected, abs=1e-6)
    return run


@pytest.mark.filterwarnings("ignore:.*counted as blank")
@pytest.mark.parametrize(
    ("file", "label"),
    [
        ("65a-true-false.csv", "renewed"),
        ("65b-none-category.csv", "left"),
        ("65c-space-in-number.csv", "left"),
        ("62-time-of-day.csv", "queue"),
        ("28-dates-with-clock.csv", "bloomed"),
        ("29-stray-cells.csv", "bloomed"),
    ],
)
def test_the_three_agree(file, label):
    agree(INPUTS / file, label)


@pytest.fixture(scope="module")
def untidy():
    generator = np.random.default_rng(0)

    def any_of(*cells):
        return generator.choice(cells, 400)

    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(generator.integers(300, size=400), "D")
    columns = {
        " paid ": any_of("TRUE", "false", ""),
        "cover": any_of("None", "", "Full", " full.", "?", "N/A"),
        "code": any_of("1", "2", "3", ""),
        "sign": any_of("+", "-"),
        "price": any_of("$1,200.50", "72.5", "3 000", "12%", "-", "1e3"),
        "day": days.strftime("%d/%m/%Y"),
        "time": any_of("9:30 AM", "1:15 pm", "11:45 PM", ""),
        "town": any_of(*(f"Town {n}" for n in range(30)), ""),
    }
    return pd.DataFrame(columns | {"left": generator.integers(2, size=400)})


def test_they_agree_on_an_untidy_table(untidy, tmp_path):
    untidy.to_csv(tmp_path / "untidy.csv", index=False)
    run = agree(tmp_path / "untidy.csv", "left", types={"code": "category"})
    assert run.columns["used"].all()
    dates = pd.to_datetime(untidy["day"], dayfirst=True)
    expected = run.as_pipeline("logistic").predict_proba(untidy)
    for day in (dates, (dates - pd.Timestamp(0)).dt.days):
        found = run.as_pipeline("logistic").predict_proba(untidy.assign(day=day))
        assert found == pytest.approx(expected)


@pytest.mark.parametrize("form", ["frame", "parquet", "excel"])
def test_saved_numbers_keep_their_point_beside_a_column_of_decimal_commas(form):
    generator = np.random.default_rng(0)
    table = pd.DataFrame({"ph": generator.integers(6000, 7000, 200) // 10 / 100 + 0.007}).round(3)
    table["mass"] = [f"{value:.1f}".replace(".", ",") for value in generator.normal(70, 9, 200)]
    table["left"] = (table["ph"] + generator.normal(0, 0.3, 200) > 6.5).astype(int)
    source = table
    if form != "frame":
        getattr(table, f"to_{form}")(file := io.BytesIO(), index=False)
        source = file.getvalue()
    run = lab.own.train(source, "left")
    assert 6 < run.fitted.features["ph"].low < run.fitted.features["ph"].high < 7.1
    expected = run.predict(source)["probability"].to_numpy()
    assert run.as_pipeline().predict_proba(table)[:, 1] == pytest.approx(expected, abs=1e-6)


def test_columns_is_another_name_for_features():
    run = lab.own.train(INPUTS / "65a-true-false.csv", "renewed", columns=["spend"])
    assert list(run.fitted.features) == ["spend"]
