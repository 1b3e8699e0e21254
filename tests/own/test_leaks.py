import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

import allstar_lab as lab
from core.own.question import QuestionError
from core.own.reading.profile import sample
from tests.own.helpers import split_of

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(scope="module")
def plants():
    return pd.read_csv(INPUTS / "49-near-leak.csv")


@pytest.fixture(scope="module")
def tumours():
    return pd.read_csv(io.BytesIO(sample()))


def test_a_measurement_on_which_the_score_hangs_gets_a_question(plants):
    noise = np.random.default_rng(0).normal(size=len(plants))
    table = plants.assign(water=4.2 * plants["wilted"] + noise)
    with pytest.raises(
        QuestionError, match=r"Is `water` known before.* 1\.00.* 0\.[67]\d"
    ) as asked:
        split_of(table, label="wilted")
    yes, no = (split_of(table, label="wilted", **answer.settings) for answer in asked.value.answers)
    assert "water" in yes.features and "water" not in no.features.join(no.spare)


def test_only_a_column_that_restates_the_label_is_left_out_unasked(plants):
    state = plants["wilted"].map({0: "fresh", 1: "dry"})
    data = split_of(plants.assign(state=state, code=7 - plants["wilted"]), label="wilted")
    assert all("says the same as the label" in data.reasons[name] for name in ("state", "code"))


@pytest.mark.parametrize("species", [0, 1, 2])
def test_iris_keeps_its_petals(species):
    data = split_of(load_iris(as_frame=True).frame, label="target", positive=str(species))
    assert len(data.features.columns) == 4 and not data.warnings


@pytest.mark.parametrize(
    ("file", "label", "positive"),
    [("63a-honest-measurement.csv", "kind", "hill"), ("63b-honest-grades.csv", "faulty", "")],
)
def test_where_the_other_columns_do_as_well_nothing_is_said(file, label, positive):
    data = split_of((INPUTS / file).read_bytes(), label=label, positive=positive)
    assert not data.reasons and not data.warnings


def test_a_suspect_is_named_and_still_used(plants):
    run = lab.own.train(plants, "wilted")
    assert run.suspects == ["ever_replanted"] and "`ever_replanted` (0.9" in run.notes[-1]
    honest = lab.own.train(plants, "wilted", ignore=run.suspects)
    assert not honest.suspects
    assert honest.scores().at["hybrid", "auc"] == pytest.approx(0.73, abs=0.03)


def test_several_records_of_the_outcome_do_not_hide_each_other(plants):
    generator, was = np.random.default_rng(0), plants["ever_replanted"] == 1
    table = plants.assign(
        reason=pd.Series(generator.choice(["dry", "wet", "cold"], 400)).where(was),
        cost=pd.Series(generator.normal(9, 2, 400)).where(was & (generator.random(400) < 0.8)),
    )
    assert set(lab.own.train(table, "wilted").suspects) == {"ever_replanted", "reason", "cost"}


def test_many_strong_measurements_raise_no_alarm_and_hide_no_record(tumours):
    settings = {"label": "diagnosis", "positive": "malignant"}
    assert not split_of(tumours, **settings).warnings
    is_treated = (tumours["diagnosis"] == "malignant") ^ (tumours.index % 25 == 0)
    dose = tumours["mean texture"].where(is_treated)
    assert split_of(tumours.assign(dose=dose), **settings).suspects == ["dose"]


def test_a_category_with_many_values_is_learnt_but_not_memorised():
    plots = pd.read_csv(INPUTS / "51-many-categories.csv")
    assert lab.own.train(plots, "won", holdout_as="rows").scores().at["hybrid", "auc"] > 0.85
    shuffled = plots.assign(won=plots["won"].sample(frac=1, random_state=0).to_numpy())
    training = lab.own.train(shuffled, "won").predictions.training
    assert training["truth"].corr(training["mlp"]) < 0.1


def test_an_amount_that_only_one_class_has_is_suspect(plants):
    generator = np.random.default_rng(0)
    refund = (
        generator.uniform(1, 90, 400).round(2) * plants["wilted"] * (generator.random(400) < 0.75)
    )
    table = plants.drop(columns="ever_replanted").assign(refund=refund)
    assert lab.own.train(table, "wilted").suspects == ["refund"]
