"""The split is measured first. Then the table settles it, or we ask."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.cli import main
from core.evaluation.metrics import Ranking
from core.own.question import QuestionError
from core.own.splitting.split import FOLDS
from tests.own.helpers import split_of, visits

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(scope="module")
def log():
    return pd.read_csv(INPUTS / "60a-hourly-log.csv").rename(columns={"alarm": "sick"})


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_a_log_is_tested_on_its_latest_hours(log, is_shuffled):
    run = lab.own.train(log.sample(frac=1, random_state=0) if is_shuffled else log, "sick")
    assert "`logged` from 2031-04-20" in run.notes[0] and "on the latest rows" in run.notes[1]
    assert run.scores().at["hybrid", "auc"] < 0.62
    # The folds are stretches of time, so cross-validation is not flattered either.
    assert run.predictions.cross_validated.ranking("hybrid").auc() < 0.7
    later = pd.read_csv(INPUTS / "60b-hourly-log-later.csv")
    assert Ranking(later["alarm"], run.predict(later)["probability"]).auc() < 0.65


def test_a_log_with_no_dates_gets_a_question_on_its_order(log):
    with pytest.raises(QuestionError, match="one after another") as asked:
        split_of(log.drop(columns="logged"))
    data = split_of(log.drop(columns="logged"), **asked.value.answers[0].settings)
    assert data.is_held_out.is_monotonic_increasing and data.is_held_out.sum() == 400


def test_dates_that_do_not_matter_are_a_feature_and_get_no_word(log):
    data = split_of(log.assign(logged=np.random.default_rng(0).permutation(log["logged"])))
    assert "logged" in data.features and len(data.notes) == 1


@pytest.mark.parametrize(
    ("file", "label", "column"),
    [("61-unnamed-subjects.csv", "blighted", "tag"), ("51-many-categories.csv", "won", "plot")],
)
def test_unnamed_subjects_get_one_question_whose_answers_work(file, label, column, capsys):
    with pytest.raises(QuestionError, match=rf"`{column}`.* 0\.8\d.* 0\.5\d") as asked:
        lab.own.train(INPUTS / file, label)
    same, new = (
        lab.own.train(INPUTS / file, label, **answer.settings).scores().at["hybrid", "auc"]
        for answer in asked.value.answers
    )
    assert same > 0.85 and new < 0.68
    assert main(["train", str(INPUTS / file), "--label", label]) != 0
    message = capsys.readouterr().err
    assert "--holdout-as rows" in message and f"--holdout-column {column} --holdout-as" in message


@pytest.mark.parametrize("spelling", ["{code}", "K{who}"])
def test_a_heading_decides_only_whether_we_ask(spelling):
    table = visits(spread=100, each=20)
    names = [spelling.format(who=who, code=who * 7919 % 1000) for who in table.pop("who")]
    with pytest.raises(QuestionError, match="`mrn`"):
        split_of(table.assign(mrn=names))
    assert "on new subjects" in split_of(table.assign(patient=names)).notes[1]


def test_a_leak_does_not_hide_that_subjects_matter():
    table = visits().assign(treated=lambda rows: rows["sick"].map({0: "no", 1: "yes"}))
    with pytest.raises(QuestionError, match="`who`"):
        split_of(table)


def test_rare_repeats_in_a_large_table_are_still_measured():
    table = visits(patients=4000, each=3, spread=0.01)
    assert "on new subjects" in split_of(table.rename(columns={"who": "patient"})).notes[1]


def test_an_age_and_a_few_regions_stay_features_with_no_question():
    generator = np.random.default_rng(0)
    region, age = np.resize(range(12), 1200), generator.integers(18, 80, 1200)
    log_odds = generator.normal(0, 1.5, 12)[region] + (age - 50) / 10
    sick = (log_odds + generator.logistic(size=1200) > 0).astype(int)
    table = pd.DataFrame({"region": [f"area {n}" for n in region], "age": age, "sick": sick})
    for order in ("region", "age", "sick"):
        data = split_of(table.sort_values(order, kind="stable"))
        assert list(data.features) == ["region", "age"] and len(data.notes) == 1


def test_a_nested_category_does_not_lift_cross_validation_on_coin_flips():
    table, rises = pd.read_csv(INPUTS / "67-nested-categories.csv"), []
    for seed in range(3):
        table["bloomed"] = np.random.default_rng(seed).integers(2, size=len(table))
        without, with_it = (
            lab.own.train(table, "bloomed", ignore=ignore).predictions.cross_validated
            for ignore in (["variety"], [])
        )
        rises.append(with_it.ranking("hybrid").auc() - without.ranking("hybrid").auc())
    assert np.mean(rises) < 0.02


def test_four_training_groups_get_a_verdict():
    table = visits(patients=900, each=1, spread=0).assign(site=np.resize(list("uvwxyz"), 900))
    table = table.drop(columns="who").assign(sick=lambda rows: (rows["a"] + rows["b"] > 0) * 1)
    held = {"holdout_column": "site", "holdout_values": ["y", "z"]}
    runs = [lab.own.train(table, "sick", features=list(names), **held) for names in ("c", "ab")]
    row = lab.compare(runs).loc[1]
    assert row["verdict"] == "better" and f"on {FOLDS} groups" in row["reason"]
