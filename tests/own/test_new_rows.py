import io

import joblib
import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.cli import main
from core.evaluation.costs import Costs
from core.runs.comparison import OperatingPoint
from core.runs.report import Student, html_report


@pytest.fixture(scope="module")
def staff():
    generator = np.random.default_rng(0)
    pay, team = generator.normal(50, 10, 600).round(2), generator.choice(["Sales", "R&D"], 600)
    grade, days = generator.integers(1, 4, 600), generator.integers(0, 900, 600)
    left = (50 - pay) / 5 + (team == "Sales") + generator.logistic(size=600) > 1
    hired = (pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")).strftime("%m/%d/%Y")
    columns = {"staff_id": [f"E{n}" for n in range(600)], "pay": pay, "team": team, "hired": hired}
    return pd.DataFrame(columns | {"grade": grade, "left": np.where(left, "Yes", "No")})


@pytest.fixture(scope="module")
def run(staff):
    return lab.own.train(staff, "left", types={"grade": "category"})


def test_held_out_rows_get_the_same_scores_however_they_are_saved(staff, run, tmp_path):
    table = run.predictions.table
    new = staff.set_index("staff_id").loc[table["staff_id"]].reset_index().drop(columns="left")
    other = new[new.columns[::-1]].assign(team=new["team"].str.upper()).rename(columns=str.upper)
    other.to_csv(tmp_path / "new.csv", sep=";", decimal=",", index=False, encoding="utf-16")
    for source in (new, tmp_path / "new.csv"):
        scored = run.predict(source, 0.3)
        assert scored.iloc[:, 1].tolist() == table["staff_id"].tolist()
        assert scored["probability"].to_numpy() == pytest.approx(table["hybrid"].to_numpy())
        assert scored["picked"].equals(scored["probability"] >= 0.3)
    limited = run.predict(new, 0, at_most=7)
    assert set(limited.index[limited["picked"]]) == set(table["hybrid"].nlargest(7).index)


def test_one_row_is_read_as_the_training_rows_were(staff, run):
    unclear = staff[staff["hired"].str.match("03/0[5-9]")].head(1)
    assert run.predict(unclear)["probability"].item() == pytest.approx(
        run.predict(staff)["probability"][unclear.index].item()
    )


def test_a_column_that_cannot_be_read_is_refused_and_not_taken_as_blank(staff, run, tmp_path):
    with pytest.raises(lab.LabError, match="`hired` cannot be used"):
        run.predict(staff.assign(hired=44587))
    new = staff.head(3).assign(pay=[5113.16, 4881.11, 1000.5])
    new.assign(pay=["5.113,16", "4.881,11", "1.000,5"]).to_csv(
        tmp_path / "new.csv", sep=";", index=False
    )
    with pytest.warns(UserWarning, match="far outside"):
        assert run.predict(tmp_path / "new.csv").equals(run.predict(new))


def test_what_is_missing_or_strange_is_named(staff, run):
    with pytest.raises(lab.LabError, match="lack `pay`"):
        run.predict(staff.drop(columns="pay"))
    with pytest.warns(UserWarning) as notes:
        run.predict(staff.head(3).assign(team=["Legal", "Legal", "Sales"], pay=[50, 50, 5000]))
    assert [str(note.message) for note in notes] == [
        "1 row has a number in `pay` that is far outside the training data.",
        "2 rows have a new category in `team`: `Legal`.",
    ]


def test_the_command_scores_a_file_or_the_blank_rows(staff, tmp_path):
    table, out = tmp_path / "staff.csv", tmp_path / "out.csv"
    staff.assign(left=staff["left"].mask(staff.index >= 590)).to_csv(table, index=False)
    staff.tail(10).to_csv(tmp_path / "new.csv", index=False)
    expected = lab.own.train(table, "left").predict()
    for new in ([], [str(tmp_path / "new.csv")]):
        assert (
            main(["train", str(table), "--label", "left", "--out", str(out), "--predict", *new])
            == 0
        )
        written = pd.read_csv(out)
        assert written["staff_id"].tolist() == staff["staff_id"].tail(10).tolist()
        assert written["probability"].to_numpy() == pytest.approx(expected["probability"], abs=1e-6)


@pytest.mark.parametrize("model", ["hybrid", "logistic"])
@pytest.mark.parametrize("features", [["pay", "team", "grade"], ["pay"]])
def test_the_saved_model_is_stock_and_takes_the_users_own_frame(staff, model, features):
    run = lab.own.train(staff, "left", features=features, types={"grade": "category"})
    saved = joblib.load(io.BytesIO(run.fitted.as_joblib(model)))
    joblib.dump(saved, plain := io.BytesIO())
    assert b"core.own" not in plain.getvalue() and b"core.evaluation" not in plain.getvalue()
    expected = run.predict(staff, model=model)["probability"]
    assert saved.predict_proba(staff)[:, 1] == pytest.approx(expected, abs=1e-6)


def test_the_feature_that_decides_matters_most_and_logistic_is_the_baseline(run):
    assert next(iter(run.fitted.importance("hybrid"))) == "pay"
    assert run.predictions.baseline == "logistic"
    assert list(run.by_group("TEAM").index) == ["R&D", "Sales"]


def test_the_report_opens_with_the_decision(run):
    costs = Costs(5, 1)
    cut = OperatingPoint(run, "hybrid", costs.cheapest_threshold(run.predictions, "hybrid"), 1.0)
    report = html_report(cut, [], Student(costs=costs))
    parts = [
        "It is the cheapest",
        "Pick nobody",
        "Pick everybody",
        "The cost at",
        "The scores, with",
    ]
    assert sorted(parts, key=report.index) == parts
    assert f"<td>{5 * run.predictions.truth.sum()}</td>" in report
