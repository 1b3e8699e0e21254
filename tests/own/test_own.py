import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.cli import main
from core.formats import csv_bytes
from core.own import study
from core.own.reading.profile import profile, sample
from core.own.settings import TrainSettings
from core.runs.comparison import OperatingPoint
from core.runs.report import Student, html_report
from core.ui.private_names import link_name

INPUTS = Path(__file__).with_name("inputs")
ROWS = 240


@pytest.fixture(scope="module")
def table():
    generator = np.random.default_rng(0)
    size = generator.normal(5, 2, ROWS).round(2)
    return pd.DataFrame(
        {
            "Customer ID": generator.permutation(ROWS) + 1000,
            "size": np.where(np.arange(ROWS) % 17, size, np.nan),
            "shop": generator.choice(list("abcdefgh"), ROWS),
            "day": pd.date_range("2024-01-01", periods=ROWS),
            "remark": [f"some words about number {n}" for n in range(ROWS)],
            "bought": np.where(size + generator.normal(0, 2, ROWS) > 6, "Yes", "No"),
        }
    )


@pytest.fixture(scope="module")
def clean(table):
    return lab.own.train(table, "bought")


def test_the_command_trains_on_the_sample(tmp_path):
    (tmp_path / "tumours.csv").write_bytes(sample())
    words = (
        f"train {tmp_path}/tumours.csv --label diagnosis --positive malignant --out {tmp_path}/o"
    )
    assert main(words.split()) == 0
    held_out = pd.read_csv(tmp_path / "o")
    assert {"truth", "random_forest", "adaboost", "mlp", "hybrid"} <= set(held_out)
    assert (len(held_out), held_out["truth"].sum()) == (142, 53)
    assert profile(sample()).likely_label == "diagnosis"


def test_ids_and_free_text_are_left_out_with_a_note(clean):
    assert "3 features" in clean.notes[0]
    assert clean.columns["type"].to_dict() == {
        "Customer ID": "id",
        "size": "number",
        "shop": "category",
        "day": "date",
        "remark": "text",
    }
    assert clean.columns["used"].tolist() == [False, True, True, True, False]
    assert clean.notes[1:] == [
        "`Customer ID` was left out, because it is an id or a name.",
        "`remark` was left out, because it is free text.",
    ]


def test_the_predictions_keep_the_users_ids(table, clean):
    held_out = clean.predictions.table
    assert list(held_out)[:3] == ["row", "Customer ID", "truth"]
    assert held_out["Customer ID"].astype(int).tolist() == list(
        table["Customer ID"][held_out["row"] - 2]
    )


def test_a_table_as_people_save_it_gives_the_same_result(table, clean):
    saved = table.assign(
        day=table["day"].dt.strftime("%d.%m.%Y"), bought=table["bought"].str.upper()
    )
    text = "Sales, 2024\n\n" + saved.to_csv(sep=";", decimal=",", index=False) + "\n;;;;;\n"
    run = study.run(text.encode("utf-16"), TrainSettings(label="BOUGHT", positive="yes"))
    assert run.predictions.table["hybrid"].equals(clean.predictions.table["hybrid"])


def test_copies_stay_on_one_side_so_noise_cannot_be_learnt():
    generator = np.random.default_rng(0)
    noise = pd.DataFrame(generator.normal(size=(400, 5)), columns=list("abcde"))
    thrice = pd.concat([noise.assign(y=generator.integers(2, size=400))] * 3)
    run = lab.own.train(thrice, "y")
    assert set((run.predictions.table["row"] % 400).value_counts()) == {3}
    assert run.scores().at["random_forest", "auc"] < 0.65


def test_a_giveaway_is_left_out_unless_it_is_asked_for(table, clean):
    leaky = table.assign(receipt=np.where(table["bought"] == "Yes", "printed", ""))
    run = lab.own.train(leaky, "bought")
    assert "`receipt` was left out, because it says the same as the label" in run.notes[-1]
    assert run.predictions.table["hybrid"].equals(clean.predictions.table["hybrid"])
    assert lab.own.train(leaky, "bought", features=["receipt"]).scores().at["hybrid", "auc"] == 1


def test_a_period_is_held_out_and_its_labels_reach_no_model(table):
    is_late = table["day"] >= "2024-07-01"
    flipped = table.assign(
        bought=table["bought"].mask(is_late, table["bought"].map({"Yes": "No", "No": "Yes"}))
    )
    one, other = (
        lab.own.train(rows, "bought", holdout_column="day", holdout_from="2024-07-01").predictions
        for rows in (table, flipped)
    )
    assert len(one.table) == is_late.sum()
    assert one.table[list(one.models)].equals(other.table[list(one.models)])


def test_a_group_is_held_out_and_one_class_stands_against_the_rest(table):
    three = table.assign(bought=table["bought"].mask(table.index % 5 == 0, "Maybe"))
    run = lab.own.train(three, "bought", "yes", holdout_column="shop", holdout_values=["A"])
    assert len(run.predictions.table) == (table["shop"] == "a").sum()
    assert "Held out: `shop` `a`, " in run.notes[0] and "other 2 classes" in run.notes[1]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.assign(bought="Yes"), "only one class"),
        (lambda t: t.assign(bought=["Yes"] * 4 + ["No"] * (ROWS - 4)), "Too few positives"),
        (lambda t: t.assign(bought=["yse", *t["bought"][1:]]), "Row 2.*mistake for `yes`"),
        (lambda t: t[["Customer ID", "remark", "bought"]], "No column can be a feature"),
        (lambda t: t.assign(bought=t["bought"] + "!"), "needs its positive value named"),
        (lambda t: t.drop(columns="bought"), "No column is headed `bought`"),
    ],
)
def test_a_table_that_cannot_be_learnt_from_gets_a_plain_message(table, spoil, message):
    with pytest.raises(lab.LabError, match=message):
        lab.own.train(spoil(table), "bought")


def test_scores_in_their_own_units_make_no_claim_of_calibration():
    rows = pd.DataFrame(
        {"sick": list("nnyny"), "<b>=x": [-3, 0.5, 2, 7, 40], "=p": [0, 0.2, 0.6, 0.5, 1]}
    )
    run = lab.own.scores(rows, "sick")
    scale = run.predictions.scale("<b>=x")
    assert scale.low <= -3 and scale.high > 40 and scale.at(scale.position_of(2)) == 2
    assert run.scores(threshold=2).loc["<b>=x", ["hits", "wrong_picks"]].tolist() == [2, 1]
    assert list(run.predictions.alike("=p").models) == ["=p", "base_rate"]
    assert "<b>=x" not in html_report(OperatingPoint(run, "<b>=x", 2, 1), [], Student())
    assert b",'=p," in csv_bytes(run.predictions.table)
    assert "<b>" not in str(run.chart("calibration", model="=p").to_dict())


def test_entries_are_paired_with_the_hybrid_and_faulty_rows_are_named(demo_run):
    training, held_out = lab.allstars.rows(demo_run)
    assert "all_star" not in held_out and 1998 not in set(training["season"])
    same = held_out.assign(mine=demo_run.predictions.table["hybrid"]).sample(frac=1, random_state=0)
    faulty = pd.concat([same.iloc[1:], same.iloc[[2]], same.iloc[[3]].assign(player_id="nobody")])
    run = lab.own.challenge(demo_run, held_out, {"Ann": same, "Bo": faulty})
    board = lab.own.leaderboard(run).set_index("Model")
    assert (
        board.at["Ann", "Minus the hybrid"] == "0.000 (0.000 to 0.000)" and "Bo" not in board.index
    )
    for fault, row in (("Missing", 0), ("Repeated", 2)):
        assert f"{fault} rows: `{same['player_id'].iloc[row]}" in run.notes[0]
    assert "Unknown rows: `nobody`" in run.notes[0]


def test_the_challenge_by_command(tmp_path, capsys):
    small = f"--data demo --trees 5 --rounds 5 --epochs 4 --rows {tmp_path}"
    assert main(f"challenge {small}".split()) == 0
    rows = pd.read_csv(io.BytesIO((tmp_path / "held-out.csv").read_bytes()))
    rows[["player_id"]].assign(score=rows["points"]).to_csv(tmp_path / "class.csv", index=False)
    assert main(f"challenge {tmp_path}/class.csv {small}".split()) == 0
    assert "Minus the hybrid" in capsys.readouterr().out


@pytest.mark.parametrize("last_line", [b"Total,1200,,,,", b"```"])
def test_a_line_below_the_table_is_no_row(table, last_line):
    assert profile(csv_bytes(table) + last_line) == profile(csv_bytes(table))


def test_an_accent_is_the_same_however_it_is_encoded():
    found = profile("town,y\nZ\u00fcrich,0\nZu\u0308rich,1\nOslo,1\n".encode())
    assert sorted(found.classes["town"]) == ["oslo", "z\u00fcrich"]


def test_an_entry_with_both_probabilities_and_a_label_takes_one_place(demo_run):
    _, held_out = lab.allstars.rows(demo_run)
    chance = demo_run.predictions.table["mlp"]
    entry = held_out.assign(p0=1 - chance, p1=chance, pred=(chance > 0.5).astype(int))
    two_models = held_out.assign(first=chance, second=chance**2)
    run = lab.own.challenge(demo_run, held_out, {"Ann": entry, "Bo": two_models})
    assert run.predictions.user_models == ("Ann", "Bo")
    assert run.predictions.scores("Ann") == pytest.approx(chance.to_numpy())
    without_ann = lab.own.challenge(demo_run, held_out, {"Bo": two_models})
    assert link_name(without_ann.predictions, "Bo") == link_name(run.predictions, "Bo")


def test_a_data_frame_keeps_its_types():
    generator = np.random.default_rng(0)
    region = pd.Categorical(generator.choice(["NA", "EU", "None"], 300))
    income = np.sort(generator.choice(90_000, 300, replace=False))
    frame = pd.DataFrame({"region": region, "income": income, "bought": region == "NA"})
    run = lab.own.train(frame.assign(bought=frame["bought"] ^ (income % 5 == 0)), "bought")
    assert run.columns.loc[["region", "income"], "type"].tolist() == ["category", "number"]
    assert run.scores().loc["hybrid", "auc"] > 0.7


def test_the_hybrid_keeps_up_with_its_parts_on_a_small_table():
    auc = lab.own.train(INPUTS / "20-one-strong-flag.csv", "survived").scores()["auc"]
    assert auc["hybrid"] > auc[["random_forest", "adaboost", "mlp"]].mean() - 0.03
