from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import allstar_lab as lab
from core.allstars.analysis.two_features import players_on_two_features
from core.charts.of_models import tree_diagram
from core.evaluation.base_model_details import boosting_rounds, figure, tree_nodes
from core.evaluation.training_steps import GRID, LEVELS, STEPS, complexity_curves, watch
from core.models.fitting import chance
from core.views import Complexity

SMALL = Complexity(rows=300)


@pytest.fixture(scope="module")
def two_features(demo_seasons):
    return players_on_two_features(demo_seasons, "points", "team_win_pct")


@pytest.fixture(scope="module")
def trained(two_features):
    return watch(two_features, SMALL)


def at_the_dots(trained, model):
    return trained.frames[model][:, GRID**2 :] / LEVELS


def test_the_steps_are_the_fitted_models_own(trained):
    points = trained.points
    for model in ("random_forest", "mlp"):
        last = chance(trained.fitted[model], points)
        assert at_the_dots(trained, model)[-1] == pytest.approx(last, abs=0.005)
    staged = np.array(list(trained.fitted["adaboost"].staged_decision_function(points)))
    is_clear = np.abs(staged) > 0.05
    assert ((at_the_dots(trained, "adaboost") > 0.5) == (staged > 0))[is_clear].all()


@pytest.mark.parametrize("model", ["random_forest", "mlp"])
def test_every_threshold_picks_what_the_model_itself_picks(trained, model):
    own, thresholds = chance(trained.fitted[model], trained.points), np.arange(1, 100) / 100
    picks = at_the_dots(trained, model)[-1][:, None] >= thresholds
    assert np.array_equal(picks, own[:, None] >= thresholds)
    shown = [trained.probability(model, STEPS, case) for case in trained.dots.index]
    assert shown == pytest.approx(own, abs=0.00501)


def test_the_weights_are_those_that_adaboost_trained_with(trained):
    boost, training = trained.fitted["adaboost"], trained.dots.query("not held_out")
    for done in (1, 10, STEPS - 1):
        is_wrong = (
            boost.estimators_[done].predict(trained.points[training.index]) != training["truth"]
        )
        error = np.average(is_wrong, weights=trained.weights[done - 1])
        assert error == pytest.approx(boost.estimator_errors_[done], rel=1e-4)


def test_held_out_labels_reach_no_map(two_features, trained):
    cases = two_features.cases
    flipped = cases.assign(truth=cases["truth"].mask(cases["held_out"], 1 - cases["truth"]))
    other = watch(replace(two_features, cases=flipped), SMALL)
    for model in trained.frames:
        assert np.array_equal(other.map_of(model, STEPS), trained.map_of(model, STEPS))


def test_held_out_figures_do_not_decide_the_rounding(two_features):
    cases = two_features.cases.assign(held_out=two_features.cases.index % 2 == 0)
    enlarged = cases.assign(x=cases["x"].mask(cases["held_out"], cases["x"] * 1000))
    one, other = (watch(replace(two_features, cases=c), SMALL).dots for c in (cases, enlarged))
    assert one.query("not held_out")["x"].equals(other.query("not held_out")["x"])


def test_leaves_of_one_overfit_and_the_curves_agree_with_the_maps(two_features, trained):
    curves = complexity_curves(two_features, SMALL).set_index(["model", "value"])
    forest = curves.loc["random_forest"]
    assert forest.at[1, "Training"] > 0.97 and forest.at[1, "Held out"] < forest.at[20, "Held out"]
    for model, value in (("random_forest", 20), ("adaboost", 1), ("mlp", 16)):
        assert curves.loc[model, value].tolist() == pytest.approx(trained.precisions[model][-1])


@pytest.mark.parametrize("rows", [100, 600, 1300])
def test_the_mlp_picks_someone_whatever_the_number_of_rows(two_features, rows):
    assert watch(two_features, Complexity(rows=rows)).map_of("mlp", STEPS).max() > 0.8


def test_a_path_answers_its_questions_with_the_cases_own_figures(trained):
    for case in range(0, len(trained.dots), 50):
        path = [node for node in tree_nodes(trained, 3, case) if node.is_on_path]
        for asked, reached in pairwise(path):
            name, _, least = asked.question.rstrip("?").partition(" at least ")
            value = trained.points[case, trained.data.feature_names.index(name)]
            assert (float(f"{value:.3g}") >= float(least)) == (reached.answer == "Yes")
        assert not path[-1].question


def test_a_perfect_feature_ends_adaboost_early_and_a_heading_stays_text(two_features):
    cases = two_features.cases.assign(x=two_features.cases["truth"] * 1.0, y=1.0)
    trained = watch(replace(two_features, cases=cases, feature_names=('a"] x [b', "c")), SMALL)
    assert len(boosting_rounds(trained, 0)) == 1 and trained.precisions["hybrid"][-1, 1] == 1
    assert 'label="a\\"] x [b at least 1?' in tree_diagram(
        tree_nodes(trained, 1, 0), two_features.words
    )


def test_one_call_gives_the_maps():
    chart = lab.allstars.maps("points", "assists", step=3, data="demo", rows=100).to_dict()
    assert [part["title"]["text"] for part in chart["hconcat"]][-1] == "Hybrid"
    with pytest.raises(lab.LabError, match="two different features"):
        lab.allstars.maps("points", "team", data="demo")


def test_a_feature_with_blanks_changes_nobody_elses_place_in_the_sample(two_features, trained):
    cases = two_features.cases
    with_blanks = cases.assign(y=cases["y"].mask(cases.index % 10 == 0))
    expected = set(trained.dots["key"]) & set(with_blanks.dropna()["key"])
    assert set(watch(replace(two_features, cases=with_blanks), SMALL).dots["key"]) == expected


def test_a_trees_answers_agree_with_the_figures_as_they_are_written(two_features):
    cases = two_features.cases
    noise = np.random.default_rng(0).normal(0, 0.01, len(cases))
    noisy = replace(two_features, cases=cases.assign(y=cases["y"] + noise))
    trained = watch(noisy, replace(SMALL, leaf_size=1))
    for case in range(len(trained.dots) - 400, len(trained.dots)):
        path = [node for node in tree_nodes(trained, 1 + case % STEPS, case) if node.is_on_path]
        for node, following in pairwise(path):
            name, _, lowest = node.question.rstrip("?").partition(" at least ")
            written = figure(trained.points[case, two_features.feature_names.index(name)])
            assert (float(written) >= float(lowest)) == (following.answer == "Yes")
