from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.cli import main
from core.evaluation.costs import Costs, in_hindsight
from core.own.reading.profile import profile
from core.tables.any_table import as_file

INPUTS = Path(__file__).with_name("inputs")


def file(number):
    return next(INPUTS.glob(f"{number}-*"))


@pytest.fixture(scope="module")
def saved():
    return pd.read_csv(file("41")).rename(columns={"sprouted_probability": "p", "sprouted": "y"})


def assert_is_right(run):
    scores = run.scores().loc[run.predictions.headline]
    assert scores["auc"] == pytest.approx(0.915, abs=5e-4)
    assert (scores["hits"], scores["wrong_picks"]) == (60, 9)


@pytest.mark.parametrize(
    ("number", "truth", "positive", "models", "note"),
    [
        ("40a", "sprouted", "", 2, "the class that `prediction_label` predicts"),
        ("40b", "actual", "2:ripe", 2, "the class that `predicted` predicts"),
        ("41", "sprouted", "", 1, "not to be a score"),
        ("42", "state", "Fully Grown", 1, "for another class"),
        ("43", "sprouted", "", 1, "in percent"),
        ("44", "label", "", 2, "`probability[1]` is for the positive one"),
    ],
)
def test_each_way_of_saving_gives_the_same_scores(number, truth, positive, models, note):
    run = lab.own.scores(file(number), truth, positive)
    assert_is_right(run)
    assert len(run.predictions.user_models) == models and note in " ".join(run.notes)


def test_a_yes_or_no_feature_is_not_taken_for_the_predicted_class(saved):
    sure = np.maximum(saved["p"], 1 - saved["p"])
    table = saved.drop(columns="p").assign(
        tall=(saved["height"] > 30) * 1, Label=(saved["p"] >= 0.5) * 1, Score=(100 * sure).round(1)
    )
    assert_is_right(lab.own.scores(table, "y"))
    assert_is_right(lab.own.scores(table, "y", columns=["Score"]))


def test_probabilities_that_are_all_high_are_left_as_they_are(saved):
    table = saved[["y"]].assign(pred=(saved["p"] > 0.5) * 1, prob=(1 + saved["p"]) / 2)
    scores = lab.own.scores(table, "y").predictions.scores("prob")
    assert scores == pytest.approx(table["prob"].to_numpy())


def test_models_are_told_from_features_by_their_numbers(saved):
    table = saved.rename(columns={"p": "forest", "height": "credit_score"})
    table = table.assign(width=table["width"] / 100, tree=table["forest"].round(1))
    assert lab.own.scores(table, "y").predictions.user_models == ("forest", "tree")
    with pytest.raises(lab.LabError, match="choose it under Columns"):
        lab.own.scores(saved.drop(columns="p"), "y")


@pytest.mark.parametrize("names", [("B", "A"), ("p2", "p1"), ("spam", "not spam")])
def test_the_positive_class_is_found_where_it_is_not_last(saved, names):
    truth = saved["y"].map({1: "spam", 0: "not spam"} if "spam" in names else {1: 1, 0: 0})
    table = pd.DataFrame({"y": truth, names[0]: saved["p"], names[1]: (1 - saved["p"]).round(3)})
    assert_is_right(lab.own.scores(table, "y", "spam" if "spam" in names else ""))


def test_we_ask_if_neither_headings_nor_numbers_tell_the_classes_apart(saved):
    noise = np.random.default_rng(0).random(len(saved))
    table = saved[["y"]].assign(first=noise, second=1 - noise)
    with pytest.raises(lab.LabError, match="cannot tell which is for `1`"):
        lab.own.scores(table, "y")
    assert lab.own.scores(table, "y", columns=["first"]).predictions.user_models == ("first",)


def test_a_lone_column_for_the_negative_class_is_turned(saved):
    assert_is_right(lab.own.scores(saved[["y"]].assign(prob_no=(1 - saved["p"]).round(3)), "y"))


@pytest.mark.parametrize("order", [("45a", "45b"), ("45b", "45a")])
def test_two_files_are_joined_on_their_ids(order, capsys):
    assert_is_right(lab.own.scores([*map(file, order)], "Sprouted"))
    assert main(["scores", *(str(file(number)) for number in order), "--truth", "Sprouted"]) == 0
    assert "joined on `PlantId`" in capsys.readouterr().out


def test_a_join_names_what_it_cannot_match():
    scores, truth = pd.read_csv(file("45a")), pd.read_csv(file("45b"))
    run = lab.own.scores([scores[1:].rename(columns={"PlantId": "id"}), truth], "Sprouted")
    assert "only the second file has their ids: 1 row (`501`)" in " ".join(run.notes)
    with pytest.raises(lab.LabError, match="Row 152 of the first file repeats `501`"):
        lab.own.scores([pd.concat([scores, scores[:1]]), truth], "Sprouted")
    with pytest.raises(lab.LabError, match="cannot be joined"):
        lab.own.scores([scores.assign(PlantId=scores["PlantId"] + 999), truth], "Sprouted")


@pytest.mark.parametrize("form", [lambda p: p, lambda p: 1 - p, lambda p: 7 + 1000 * p])
def test_the_cheapest_threshold_is_the_cheapest_of_all_and_survives_a_link(form):
    table = pd.read_csv(file("46"))
    is_turned = form(0) > form(1)
    table = table.assign(
        probability=form(table["probability"]), blighted=table["blighted"] ^ is_turned
    )
    predictions = lab.own.scores(table, "blighted").predictions
    costs = Costs(1, 10) if is_turned else Costs(10, 1)
    found, scale = (
        in_hindsight(predictions, "probability", costs.goal),
        predictions.scale("probability"),
    )
    linked = scale.at(scale.position_of(found.threshold))
    assert -found.here == costs.total(predictions, "probability", linked) == 117


def test_what_neural_networks_save_is_read(saved):
    log_odds = np.log(saved["p"].clip(1e-4, 1 - 1e-4) / (1 - saved["p"].clip(1e-4, 1 - 1e-4)))
    shift = np.random.default_rng(0).normal(0, 5, len(saved))
    logits = lab.own.scores(saved[["y"]].assign(logit_0=shift, logit_1=shift + log_odds), "y")
    assert logits.scores().at["logit_1", "auc"] == pytest.approx(0.915, abs=1e-3)
    assert_is_right(lab.own.scores(saved[["y"]].assign(p=saved["p"].map("tensor({})".format)), "y"))
    answers = pd.DataFrame(
        {
            "true": saved["y"],
            "label": np.where(saved["p"] >= 0.5, "LABEL_1", "LABEL_0"),
            "score": np.maximum(saved["p"], 1 - saved["p"]),
        }
    )
    assert profile(as_file(answers)).likely_label == "true"
    assert_is_right(lab.own.scores(answers, "true"))
