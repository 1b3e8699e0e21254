import io
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.cli import main
from core.evaluation.costs import Costs
from core.evaluation.rule import Rule
from core.models.export import as_joblib
from core.runs.comparison import OperatingPoint
from core.runs.report import Student, html_report

pytestmark = pytest.mark.usefixtures("small_own_models")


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
    saved = joblib.load(io.BytesIO(as_joblib(run.as_pipeline(model))))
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
    point = OperatingPoint(run, "hybrid", costs.cheapest_threshold(run.predictions, "hybrid"), 1.0)
    report = html_report(point, [], Student(costs=costs))
    parts = [
        "It is the cheapest",
        "Pick nobody",
        "Pick everybody",
        "The cost at",
        "The scores, with",
    ]
    assert sorted(parts, key=report.index) == parts
    assert f"<td>{5 * run.predictions.truth.sum()}</td>" in report


def test_a_blank_is_noted_only_where_the_training_rows_had_none():
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.normal(size=(200, 2)).round(2), columns=["full", "gappy"])
    table = table.assign(ill=table.sum(axis=1) > generator.normal(size=200))
    table.loc[::4, "gappy"] = np.nan
    new = pd.DataFrame({"id": ["a", "b", "c"], "full": [0.1, None, 0.3], "gappy": [None, 1, 0.5]})
    with pytest.warns(UserWarning, match="blank"):
        notes = lab.own.train(table, "ill").predict(new).attrs["notes"]
    assert notes == ["`full` is blank in 1 row, so those scores are rough."]


def test_rare_positives_are_picked_at_the_suggested_threshold_unless_one_is_given():
    generator = np.random.default_rng(0)
    ill = generator.random(4000) < 0.05
    table = pd.DataFrame({"dose": generator.normal(ill * 1.0).round(3), "ill": ill})
    run, new = lab.own.train(table[:2000], "ill"), table[2000:]
    usual, given = run.predict(new), run.predict(new, 0.5)
    assert usual["picked"].sum() > 40 > given["picked"].sum()
    suggested = run.predictions.suggested_threshold("hybrid", 1)
    assert f"is {suggested}. In training, it had the best F1" in usual.attrs["rule"]
    assert given.attrs["rule"] == "The threshold is 0.5."


def test_a_limit_keeps_the_distance_between_the_groups_thresholds():
    scores, groups = pd.Series([0.9, 0.7, 0.65, 0.4, 0.15]), pd.Series(list("aaabb"))
    rule = Rule(0.6, "kind", {"b": 0.2}, at_most=2)
    assert rule.picks(scores, groups).tolist() == [True, False, False, True, False]


def test_the_command_and_python_share_the_groups_rule(staff, tmp_path, capsys):
    staff.to_csv(table := tmp_path / "staff.csv", index=False)
    rule = {"by": "team", "group_thresholds": {"r&d": 0.05}, "at_most": 50}
    expected = lab.own.train(table, "left").predict([table, staff.head(5)], 0.9, **rule)
    assert (
        expected["picked"].sum() == 50 and expected["probability"][expected["picked"]].min() < 0.8
    )
    staff.head(5).to_csv(tmp_path / "more.csv", index=False)
    words = f"train {table} --label left --predict {table} --predict {tmp_path}/more.csv"
    words += (
        f" --threshold 0.9 --by team --group-thresholds R&D=0.05 --at-most 50 --out {tmp_path}/o"
    )
    assert main(words.split()) == 0 and expected.attrs["rule"] in capsys.readouterr().out
    assert pd.read_csv(tmp_path / "o")["picked"].equals(expected["picked"])


def test_the_report_gives_the_rules_own_figures_and_the_new_picks(staff, run):
    point, rule = OperatingPoint(run, "hybrid", 0.9, 1.0), Rule(0.9, "team", {"R&D": 0.05}, 20)
    held_out = staff.iloc[run.predictions.table["row"] - 2]
    new = run.predict(held_out, 0.9, by="team", group_thresholds={"R&D": 0.05}, at_most=20)
    hits = (new["picked"] & run.predictions.truth).sum()
    report = html_report(
        point, [], Student(rule=rule, held_out_groups=held_out["team"], new_rows=new)
    )
    assert f"found {hits} of" in report and f"with {20 - hits} wrong" in report
    assert all(f"<td>{name}</td>" in report for name in new["staff_id"][new["picked"]])


def test_the_sheet_without_a_label_holds_the_new_rows(staff, run, tmp_path):
    workbook = Path(__file__).with_name("inputs") / "72-two-sheets.xlsx"
    assert len(lab.own.train(workbook, "broke").predict(workbook)) == 40
    with pd.ExcelWriter(two := tmp_path / "two.xlsx") as writer:
        for name, rows in (("May", 30), ("June", 20)):
            staff.drop(columns="left").head(rows).to_excel(writer, sheet_name=name, index=False)
    with pytest.raises(lab.LabError, match="Which sheet holds the new rows"):
        run.predict(two)
    assert len(run.predict(two, new_sheet="June")) == 20


def test_the_order_of_the_new_rows_dates_is_asked_for(staff):
    run = lab.own.train(staff.assign(hired=pd.to_datetime(staff["hired"])), "left")
    with pytest.raises(lab.LabError, match="--new-date-order day-first"):
        run.predict(staff.head(1).assign(hired="02/11/2021"))
    told = run.predict(staff.head(1).assign(hired="02/11/2021"), new_date_order="day-first")
    assert told.equals(run.predict(staff.head(1).assign(hired="2021-11-02")))
