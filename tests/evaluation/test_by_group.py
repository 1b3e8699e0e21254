import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from benchmarks.intervals import has_a_gap, hospitals
from core.evaluation.by_group import Groups, largest_gap, wilson
from core.evaluation.cases import into_groups
from core.evaluation.learning_curve import Learner, learning_curve
from core.evaluation.predictions import Predictions, Words


def groups_of(truth, scores, members, clusters=None):
    table = pd.DataFrame({"truth": truth, "model": scores, "cluster": clusters})
    labels, words = table.index.to_series().astype("str"), Words("case", "yes", "no")
    predictions = Predictions(
        table, "truth", {"model": "M"}, "model", "model", labels, words, "cluster"
    )
    return Groups(predictions, "model", into_groups(pd.Series(members)))


def test_the_interval_is_wilsons():
    expected = binomtest(3, 20).proportion_ci(method="wilson")
    assert wilson(3 / 20, 20) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("rows_each", [1, 20])
def test_shuffled_groups_have_no_gap_even_with_repeated_subjects(rows_each):
    generator, alarms = np.random.default_rng(0), 0
    scores = generator.random(600)
    truth, subject = generator.random(600) < scores, np.repeat(np.arange(600), rows_each)
    for _ in range(60):
        members = generator.choice(list("abcdef"), 600)
        groups = groups_of(truth[subject], scores[subject], members[subject], subject)
        alarms += largest_gap(groups.table(0.5)) is not None
    assert alarms <= 1


def test_a_real_gap_is_found_and_equal_recall_closes_it():
    generator = np.random.default_rng(0)
    members = np.array(["a", "b"] * 1000 + ["tiny"] * 6)
    truth = generator.random(len(members)) < 0.4
    scores = np.clip(0.3 + 0.3 * truth * np.where(members == "b", 0.4, 1), 0, 1)
    groups = groups_of(truth, scores + generator.normal(0, 0.05, len(members)), members)
    table = groups.table(0.5)
    gap = largest_gap(table)
    assert (gap.rate, gap.lower, gap.higher) == ("recall", "b", "a")
    assert table["too_small"].tolist() == [False, False, True]
    each = groups.for_equal_recall(0.5)
    assert np.ptp(groups.table(each)["recall"][:2]) < 0.01 and each[2] == 0.5


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (
            np.linspace(0.3, 0.7, 99),
            ["Under 0.4", "0.4 to under 0.5", "0.5 to under 0.6", "0.6 or more"],
        ),
        (range(20, 40), ["Under 25", "25 to 29", "30 to 33", "34 or more"]),
        ([0] * 90 + list(range(3, 13)), ["Under 3", "3 or more"]),
        ([1, 2, None, np.inf], ["1", "2", "Blank"]),
        ([None, None], ["Blank"]),
        ([True, False], ["No", "Yes"]),
    ],
)
def test_groups_have_plain_names(values, names):
    found = list(into_groups(pd.Series(values)).cat.categories)
    assert found == names


def test_a_learning_curve_never_tests_on_a_group_that_it_trained_on():
    generator, groups = np.random.default_rng(0), np.arange(2000) // 20
    truth = generator.random(2000) < 0.3

    def remember(seen, scored):
        return pd.DataFrame({"memory": np.isin(groups[scored], groups[seen]) * 1.0 * truth[scored]})

    curve = learning_curve(Learner(truth, groups, remember, {"memory": "Memory"}), "row")
    assert (curve.table["memory_training"] == 1).all()
    assert (curve.table["memory_held_out"] < 0.4).all()
    assert curve.reading.startswith("No") and "overfitting" in curve.reading


def test_whole_patients_shuffled_into_groups_show_no_gap():
    generator = np.random.default_rng(0)
    assert sum(has_a_gap(60, kinds, 0, generator) for kinds in (2, 4, 10) * 30) <= 1
    assert sum(has_a_gap(300, 2, 2, generator) for _ in range(10)) >= 9


@pytest.mark.parametrize("count", [2, 5])
def test_an_interval_from_a_few_groups_holds_the_truth(count):
    generator = np.random.default_rng(0)
    truth = hospitals(2000, 50, generator).ranking("model").auc()
    intervals = [hospitals(count, 150, generator).interval("auc", "model") for _ in range(200)]
    assert 0.9 <= np.mean([low <= truth <= high for _, low, high in intervals]) < 1
