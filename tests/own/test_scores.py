import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.cli import main
from core.evaluation.costs import Costs, in_hindsight
from core.evaluation.metrics import f_beta_goal
from core.runs.comparison import OperatingPoint
from core.runs.report import run_json

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(scope="module")
def saved():
    return pd.read_csv(INPUTS / "23-label-before-probability.csv")


def test_the_probability_leads_and_labels_are_noted(saved):
    run = lab.own.scores(saved.assign(age=saved["y_true"] * 30 + 20)[["age", *saved]], "y_true")
    assert run.predictions.user_models == ("y_prob", "y_pred")
    assert run.scores().at["y_prob", "auc"] == pytest.approx(0.923, abs=5e-4)
    assert "`y_pred` holds predicted labels" in run.notes[1]


def test_age_is_a_score_only_when_it_is_named(saved):
    table = saved[["y_true"]].assign(age=range(200, 80, -1))
    table["age"] //= 2
    with pytest.raises(lab.LabError, match="A column of scores is needed"):
        lab.own.scores(table, "y_true")
    assert lab.own.scores(table, "y_true", columns=["age"]).predictions.headline == "age"


@pytest.mark.parametrize(("positive", "counts"), [("", [49, 6, 14]), ("N", [51, 14, 6])])
def test_predictions_in_words_count_as_1_and_0(positive, counts):
    run = lab.own.scores(INPUTS / "25-word-predictions.csv", "y_true", positive)
    assert run.scores().loc["y_pred", ["hits", "wrong_picks", "misses"]].tolist() == counts


@pytest.mark.parametrize(("positive", "leader"), [("1", "p1"), ("0", "p0")])
def test_of_two_classes_probabilities_the_positive_one_is_used(saved, positive, leader):
    table = saved[["y_true"]].assign(p0=1 - saved["y_prob"], p1=saved["y_prob"])
    assert lab.own.scores(table, "y_true", positive).predictions.user_models == (leader,)


def test_a_score_for_which_lower_means_yes_can_be_flipped(saved):
    table = saved[["y_true"]].assign(p=1 - saved["y_prob"], distance=-10 * saved["y_prob"])
    assert "flip it" in lab.own.scores(table, "y_true").notes[1]
    auc = lab.own.scores(table, "y_true", flip=["p", "distance"]).scores()["auc"]
    assert auc[["1 - p", "Minus distance"]].tolist() == pytest.approx([0.923] * 2, abs=5e-4)


def test_a_stray_score_costs_its_row_and_not_its_column(saved):
    table = saved.astype({"y_prob": "str"})
    table.loc[[3, 9], "y_prob"] = ["#DIV/0!", "1e200"]
    run = lab.own.scores(table, "y_true")
    assert run.predictions.headline == "y_prob" and len(run.predictions.table) == 118
    assert "2 rows with a blank score were left out: rows 5 and 11." in run.notes


def test_scores_that_are_nearly_all_tiny_can_be_cut():
    generator = np.random.default_rng(0)
    is_fraud = np.arange(5000) < 40
    scores = 10 ** np.where(
        is_fraud, generator.uniform(-4, -3.2, 5000), generator.uniform(-8, -4.1, 5000)
    )
    scores[0] = 0.9
    predictions = lab.own.scores(pd.DataFrame({"y": is_fraud, "p": scores}), "y").predictions
    best = in_hindsight(predictions, "p", f_beta_goal(1))
    assert best.here == 1 and 10**-4.1 <= best.threshold <= 1.1e-4
    scale = predictions.scale("p")
    assert scale.is_probability and scale.at(scale.position_of(best.threshold)) == best.threshold


def test_cross_validation_takes_the_flattery_out_of_hindsight():
    generator, gaps = np.random.default_rng(0), []
    for _ in range(8):
        noise = pd.DataFrame({"y": generator.integers(2, size=60), "p": generator.random(60)})
        best = in_hindsight(lab.own.scores(noise, "y").predictions, "p", Costs(1, 1).goal)
        gaps.append((-best.here, -best.cross_validated))
    in_sample, estimated = np.mean(gaps, axis=0)
    # On noise, any threshold gets half of 60 new rows wrong.
    assert in_sample < 26 and estimated == pytest.approx(30, abs=3)


def test_the_command_names_both_thresholds(capsys):
    file = INPUTS / "23-label-before-probability.csv"
    assert main(f"scores {file} --truth y_true --miss-cost 9".split()) == 0
    printed = capsys.readouterr().out
    assert printed.count("in hindsight") == printed.count("cross-validation") == 2


def test_the_json_cuts_no_probability_at_a_margins_threshold(saved):
    run = lab.own.scores(saved.assign(margin=10 * saved["y_prob"] - 5), "y_true")
    metrics = json.loads(run_json(OperatingPoint(run, "margin", 2.0, 1.0)))["metrics"]
    assert set(metrics["y_prob"]) == {"auc", "average_precision"} and metrics["margin"]["hits"] > 0


def verdict(*tables):
    return lab.compare([lab.own.scores(table, "y_true") for table in tables])["verdict"][1]


def test_uploads_are_compared_only_with_the_same_ids_and_truth(saved):
    reversed_scores = saved.assign(y_prob=1 - saved["y_prob"])[["y_true", "y_prob"]]
    assert pd.isna(verdict(saved, reversed_scores))
    first = saved.assign(id=range(120))
    second = reversed_scores.assign(id=range(120)).sample(frac=1, random_state=0)
    assert verdict(first, second) == "worse" and verdict(first, first[::-1]) == "could be chance"
    assert pd.isna(verdict(first, second.assign(y_true=1 - second["y_true"])))


@pytest.mark.parametrize("classes", [["Class1", "Class2"], ["VF", "F", "M"]])
def test_the_column_named_after_the_positive_class_leads(classes):
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.dirichlet(np.ones(len(classes)), 90), columns=classes)
    table["truth"] = table.idxmax(axis=1)
    for name in classes:
        assert lab.own.scores(table, "truth", name).predictions.user_models == (name,)
