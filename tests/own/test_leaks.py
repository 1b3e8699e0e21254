import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.own.reading.profile import sample

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(scope="module")
def plants():
    return pd.read_csv(INPUTS / "49-near-leak.csv")


@pytest.fixture(scope="module")
def tumours():
    return pd.read_csv(io.BytesIO(sample()))


def test_a_measurement_that_is_nearly_perfect_is_left_out(plants):
    noise = np.random.default_rng(0).normal(size=len(plants))
    run = lab.own.train(plants.assign(water=4.2 * plants["wilted"] + noise), "wilted")
    assert "gives the label away" in run.columns.at["water", "reason"]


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


def test_many_strong_measurements_raise_no_alarm_and_hide_no_flag(tumours):
    assert len(lab.own.train(tumours, "diagnosis", "malignant").notes) == 1
    treated = (tumours["diagnosis"] == "malignant") ^ (tumours.index % 25 == 0)
    run = lab.own.train(tumours.assign(treated=treated), "diagnosis", "malignant")
    assert run.suspects == ["treated"]


def test_a_category_with_many_values_is_learnt_but_not_memorised():
    plots = pd.read_csv(INPUTS / "51-many-categories.csv")
    assert lab.own.train(plots, "won").scores().at["hybrid", "auc"] > 0.85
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
