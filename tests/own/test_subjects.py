from pathlib import Path

import numpy as np
import pytest

import allstar_lab as lab
from core.own.splitting.split import FOLDS
from tests.own.helpers import split_of, visits

INPUTS = Path(__file__).with_name("inputs")


@pytest.mark.parametrize("file", ["47-repeated-subjects.csv", "48-subject-inside-the-id.csv"])
def test_a_coin_flip_cannot_be_learnt_by_recognising_the_subject(file):
    run = lab.own.train(INPUTS / file, "blighted")
    assert run.scores().at["hybrid", "auc"] < 0.65 and "10 of the 40 subjects" in run.notes[0]
    assert "no better than guessing" in run.warnings[0]
    by_rows = lab.own.train(INPUTS / file, "blighted", holdout_as="rows")
    assert by_rows.scores().at["hybrid", "auc"] > 0.9 and "far too high" in by_rows.warnings[0]


@pytest.mark.parametrize(
    "spelling", ["{who}", "Mr {who}x", "P{who}_{row}", "s{who}v{row}", "{who}-{row}.png"]
)
def test_a_subject_stays_whole_in_the_split_and_the_folds_however_it_is_named(spelling):
    table = visits().sample(frac=1, random_state=0, ignore_index=True)
    names = [spelling.format(who=who, row=row) for row, who in table["who"].items()]
    heading = "sample" if "row" in spelling else "Patient no"
    data = split_of(table.drop(columns="who").assign(**{heading: names}))
    patient = table["who"].set_axis(data.truth.index)
    assert data.is_held_out.groupby(patient).nunique().max() == 1
    assert (data.fold_groups % FOLDS).groupby(patient).nunique().max() == 1
    assert list(data.features) == list("abcd")


def patients(*arguments, **keywords):
    return visits(*arguments, **keywords).rename(columns={"who": "patient"})


@pytest.mark.parametrize("overruling", [{"types": ("patient=number",)}, {"holdout_as": "rows"}])
def test_the_user_can_say_that_it_is_no_subject(overruling):
    assert "patient" in split_of(patients(), **overruling).features


def test_held_out_rows_and_new_rows_name_their_subject():
    table = patients()
    run = lab.own.train(table, "sick")
    held_out = run.predictions.table
    assert list(held_out["patient"]) == [
        str(table["patient"].iloc[row - 2]) for row in held_out["row"]
    ]
    new = table.drop(columns="sick")[:2].assign(patient=[901, 902])
    assert list(run.predict(new)["patient"]) == ["901", "902"]


def test_saved_scores_name_their_subject():
    table = patients().assign(p=lambda rows: rows["a"] + rows["sick"])[["patient", "p", "sick"]]
    predictions = lab.own.scores(table, "sick").predictions
    assert list(predictions.table["patient"]) == list(table["patient"].astype("str"))


def test_intervals_resample_whole_subjects():
    table = visits()
    predictions = lab.own.train(patients(), "sick").predictions
    assert len(set(predictions.groups)) == 15
    once = table.drop_duplicates("who").assign(p=lambda rows: rows["a"] + rows["sick"])
    copied = once.loc[once.index.repeat(8), ["who", "p", "sick"]].rename(columns={"who": "patient"})
    intervals = [
        lab.own.scores(rows, "sick").predictions.interval("auc", "p")
        for rows in (once[["p", "sick"]], copied)
    ]
    assert intervals[1] == pytest.approx(intervals[0])


def test_a_period_says_that_its_subjects_were_seen_before():
    data = split_of(patients().assign(week=np.resize(range(6), 360)), holdout_column="week")
    assert "were in the training data too" in data.warnings[0]
    assert data.groups[data.is_held_out].nunique() == 60


def test_a_class_that_one_subject_has_is_refused():
    table = patients(20, 12).assign(sick=lambda rows: (rows["patient"] < 2).astype(int))
    with pytest.raises(lab.LabError, match="a single subject"):
        lab.own.train(table, "sick")


def test_with_no_id_a_figure_that_never_changes_gets_the_question():
    table = visits()
    with pytest.raises(lab.LabError, match="same values of `height`"):
        split_of(table.assign(height=150.5 + table["who"] * 37 % 61).drop(columns="who"))
