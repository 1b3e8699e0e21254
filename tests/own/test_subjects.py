from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.own.reading.labelled import read_labelled
from core.own.settings import TrainSettings
from core.own.splitting.split import FOLDS, split
from core.tables.any_table import content_of

INPUTS = Path(__file__).with_name("inputs")


def visits(patients=60, each=6, spread=0.3):
    """The label is a coin flip for each patient, who can be recognised by his figures."""
    generator = np.random.default_rng(0)
    patient = np.repeat(np.arange(patients), each)
    figures = generator.normal(size=(patients, 4))[patient]
    figures += generator.normal(0, spread, figures.shape)
    table = pd.DataFrame(figures.round(2), columns=list("abcd"))
    return table.assign(who=patient, sick=generator.integers(2, size=patients)[patient])


def split_of(table, **settings):
    chosen = TrainSettings(label="sick", **settings)
    return split(read_labelled(content_of(table), chosen), chosen)


@pytest.mark.parametrize("file", ["47-repeated-subjects.csv", "48-subject-inside-the-id.csv"])
def test_a_coin_flip_cannot_be_learnt_by_recognising_the_subject(file):
    run = lab.own.train(INPUTS / file, "blighted")
    assert run.scores().at["hybrid", "auc"] < 0.65 and "10 of the 40 subjects" in run.notes[0]
    assert "no better than guessing" in run.warnings[0]
    by_rows = lab.own.train(INPUTS / file, "blighted", holdout_as="rows")
    assert by_rows.scores().at["hybrid", "auc"] > 0.9 and "far too high" in by_rows.warnings[0]


@pytest.mark.parametrize(
    "spelling", ["{who}", "{code}", "Mr {who}x", "P{who}_{row}", "s{who}v{row}", "{who}-{row}.png"]
)
def test_a_subject_stays_whole_in_the_split_and_the_folds_however_it_is_named(spelling):
    table = visits().sample(frac=1, random_state=0, ignore_index=True)
    names = [
        spelling.format(who=who, row=row, code=who * 7919 % 1000)
        for row, who in table["who"].items()
    ]
    data = split_of(table.assign(who=names))
    patient = table["who"].set_axis(data.truth.index)
    assert data.is_held_out.groupby(patient).nunique().max() == 1
    assert (data.fold_groups % FOLDS).groupby(patient).nunique().max() == 1
    assert list(data.features) == list("abcd")


def test_a_subject_is_found_by_its_visits_when_the_label_changes_between_them():
    table = visits(spread=1.5).assign(week=np.resize(range(6), 360))
    table["sick"] = (table["a"] > 0).astype(int)
    assert split_of(table).reasons["who"] == "it decides the holdout"


@pytest.mark.parametrize("values", [12, 100])
def test_an_ordinary_category_and_an_age_stay_features(values):
    generator = np.random.default_rng(0)
    region, age = np.resize(range(values), 1200), generator.integers(18, 80, 1200)
    log_odds = generator.normal(0, 1.5, values)[region] + (age - 50) / 10
    table = pd.DataFrame(
        {
            "region": [f"area {number}" for number in region],
            "age": age,
            "years_worked": age - 18 - generator.integers(4, size=1200),
            "sick": (log_odds + generator.logistic(size=1200) > 0).astype(int),
        }
    )
    assert list(split_of(table.sort_values("region")).features) == list(table)[:3]


@pytest.mark.parametrize("overruling", [{"types": ("who=number",)}, {"use": ("who",)}])
def test_the_user_can_say_that_it_is_no_subject(overruling):
    assert "who" in split_of(visits(), **overruling).features


def test_intervals_resample_whole_subjects():
    table = visits()
    predictions = lab.own.train(table, "sick").predictions
    assert len(set(predictions.groups)) == 15
    once = table.drop_duplicates("who").assign(p=lambda rows: rows["a"] + rows["sick"])
    copied = once.loc[once.index.repeat(8), ["who", "p", "sick"]].rename(columns={"who": "patient"})
    intervals = [
        lab.own.scores(rows, "sick").predictions.interval("auc", "p")
        for rows in (once[["p", "sick"]], copied)
    ]
    assert intervals[1] == pytest.approx(intervals[0])


def test_a_period_says_that_its_subjects_were_seen_before():
    data = split_of(visits().assign(week=np.resize(range(6), 360)), holdout_column="week")
    assert "were in the training data too" in data.warnings[0]
    assert data.groups[data.is_held_out].nunique() == 60


def test_a_class_that_one_subject_has_is_refused():
    table = visits(20, 12).assign(sick=lambda rows: (rows["who"] < 2).astype(int))
    with pytest.raises(lab.LabError, match="a single subject"):
        lab.own.train(table, "sick")


def test_with_no_id_a_figure_that_never_changes_tells_who_is_who():
    table = visits()
    data = split_of(table.assign(height=150.5 + table["who"] * 37 % 61).drop(columns="who"))
    assert data.is_held_out.groupby(table["who"].to_numpy()).nunique().max() == 1
    assert "height" in data.features
