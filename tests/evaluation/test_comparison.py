from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import allstar_lab as lab
from core.allstars import study
from core.evaluation.verdict import Verdict
from core.runs.comparison import OperatingPoint, changes


@pytest.fixture(scope="module")
def strict(demo_seasons, quick):
    return study.run(demo_seasons, quick(min_games=76))


def test_a_filtered_all_star_is_a_miss_in_every_score(demo_run, strict):
    kept = strict.predictions.truth.sum()
    scores, papers = (strict.scores(0, count_filtered=way).loc["hybrid"] for way in (True, False))
    assert (scores["hits"], scores["misses"], papers["misses"]) == (kept, 24 - kept, 0)
    for name in ("recall", "auc", "average_precision"):
        assert scores[name] == pytest.approx(papers[name] * kept / 24)
        if name != "recall":
            assert strict.predictions.interval(name, "hybrid").value == pytest.approx(scores[name])
    assert strict.predictions.cross_validated.counts("hybrid", 0).positives == 24 * 12


def test_each_run_gets_a_verdict_against_the_first(demo_seasons, demo_run, strict, quick):
    others = [
        study.run(demo_seasons, quick(**change)) for change in ({"seed": 1}, {"holdout": 1997})
    ]
    table = lab.compare([demo_run, strict, *others])
    assert table["verdict"].fillna("").tolist() == [
        "could be chance",
        "worse",
        "could be chance",
        "",
    ]
    assert table["changed"][1] == "Changing “Minimum games” from 50 to 76"
    assert lab.compare([strict, demo_run])["verdict"][1] == "better"
    assert (table["low"][1:3] < table["change"][1:3]).all() and np.isnan(table["change"][3])


def test_the_change_is_that_of_cross_validated_average_precision(demo_seasons, quick):
    unfiltered = {"min_games": 0, "min_starts": 0, "min_minutes": 0}
    runs = [study.run(demo_seasons, quick(**unfiltered, seed=seed)) for seed in (0, 1)]
    first, second = (
        average_precision_score(table["all_star"], table["mlp"])
        for table in (run.predictions.training for run in runs)
    )
    usual, other = lab.compare(runs, model="mlp"), lab.compare(runs, 0.1, 3, model="mlp")
    assert usual["change"][1] == pytest.approx(second - first)
    assert usual["score"].tolist() == pytest.approx([first, second])
    judged = ["change", "low", "high", "verdict"]
    assert usual[judged].equals(other[judged]) and (usual["hits"] < other["hits"]).all()


def test_a_change_and_its_reversal_mirror_each_other(demo_run, strict):
    there, back = (lab.compare(runs).loc[1] for runs in ([demo_run, strict], [strict, demo_run]))
    assert [there["low"], there["high"]] == pytest.approx([-back["high"], -back["low"]])


def test_class_weights_move_only_the_scale(demo_seasons, quick):
    runs = [study.run(demo_seasons, quick(imbalance=way, epochs=30)) for way in ("none", "weights")]
    there, back = (lab.compare(pair)["reason"][1] for pair in (runs, runs[::-1]))
    assert "only makes the probabilities higher" in there
    assert "only makes the probabilities lower" in back


def test_a_model_that_ignores_a_setting_names_those_that_use_it(demo_seasons, demo_run, quick):
    runs = [demo_run, study.run(demo_seasons, quick(epochs=3))]
    assert lab.compare(runs, model="adaboost")["reason"][1] == (
        "Changing “MLP: epochs” from 8 to 3 has no effect on “AdaBoost”: "
        "choose MLP or Hybrid to see what it does."
    )


def test_held_out_labels_have_no_say_in_the_verdict(demo_run, strict):
    table = strict.predictions.table.assign(all_star=1 - strict.predictions.table["all_star"])
    flipped = replace(strict, predictions=replace(strict.predictions, table=table))
    one, other = (lab.compare([demo_run, run]).loc[1] for run in (strict, flipped))
    assert one["low"] == other["low"] and one["hits"] != other["hits"]


def test_a_preset_is_one_change(demo_seasons, demo_run, quick):
    now = OperatingPoint(study.run(demo_seasons, quick(preset="best")), "best", 0.5, 1.0)
    assert changes(now.of(demo_run), now) == [
        "changing “Preset” from 2022 paper to Strongest",
        "changing the model from “Hybrid” to “Our model”",
    ]


@pytest.mark.parametrize(
    ("name", "change"),
    [("games", {"window": 3}), ("madness", {"seed": 1}), ("centuries", {"seed": 1})],
)
def test_every_study_can_be_compared(name, change):
    small = {"games": {"models": ["logistic"]}, "madness": {"epochs": 8}}.get(name, {})
    runs = [getattr(lab, name).run(data="demo", **small, **more) for more in ({}, change)]
    assert lab.compare(runs)["verdict"][1] == "could be chance"


def test_a_small_real_change_gets_the_digits_that_show_it():
    small = Verdict(0.801, 0.804, low=0.001, high=0.005, where="on 3 seasons")
    assert small.sentence("adding “Age”") == (
        "Adding “Age” is better: average precision rose from 0.801 to 0.804, on 3 seasons."
    )
    assert replace(small, low=-0.001).movement == "stayed at 0.80"
