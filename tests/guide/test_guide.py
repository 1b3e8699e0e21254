from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

import allstar_lab as lab
from core.allstars import study
from core.allstars.features import offered_features
from core.evaluation.metrics import average_precision
from core.guide.ideas import ideas_from
from core.guide.quick_model import QuickModel
from core.guide.search import best_features


def table_with(weights, noise, rows=400, seed=0):
    generator = np.random.default_rng(seed)
    names = [*weights, *(f"noise {number}" for number in range(noise))]
    table = pd.DataFrame(generator.normal(size=(rows, len(names))).round(3), columns=names)
    log_odds = sum(weight * table[name] for name, weight in weights.items())
    return table.assign(ill=(log_odds + generator.logistic(size=rows) > 0).astype(int))


@pytest.fixture(scope="module")
def on_noise():
    return lab.own.train(table_with({}, noise=200), "ill")


@pytest.fixture(scope="module")
def on_the_weaker():
    table = table_with({"strong": 1.2, "weak": 0.7}, noise=5, rows=1500)
    return lab.own.train(table, "ill", features=["weak", "noise 0"])


def test_average_precision_is_scikit_learns_with_ties_too():
    generator = np.random.default_rng(0)
    truth, scores = generator.random(300) < 0.2, generator.integers(20, size=300)
    assert average_precision(truth, scores) == pytest.approx(average_precision_score(truth, scores))


@pytest.mark.parametrize("feature", ["weak", "noise 0", "noise 1"])
def test_one_step_comes_close_to_a_refit(on_the_weaker, feature):
    cases, features = on_the_weaker.candidates(on_the_weaker.settings).encoded, ["weak", "noise 0"]
    columns = cases.columns_of(sorted(set(features) ^ {feature}))[1:]
    refit = LogisticRegression().fit(cases.matrix[:, columns], cases.truth)
    trial = QuickModel(cases, features).switch(feature)
    assert trial.weights[columns] == pytest.approx(refit.coef_[0], abs=0.01)


def test_a_hint_has_the_size_and_sign_of_what_the_click_does(on_the_weaker):
    gains = on_the_weaker.what_to_try().set_index("feature")["gain"]
    assert set(gains.index[gains != 0]) == {"strong", "weak"}
    for feature, features in (("strong", ["weak", "noise 0", "strong"]), ("weak", ["noise 0"])):
        switched = lab.own.train(on_the_weaker.content, "ill", features=features)
        change = lab.compare([on_the_weaker, switched])["change"][1]
        assert gains[feature] == pytest.approx(change, rel=0.4)


def test_noise_gets_no_hint(on_noise):
    hints = on_noise.what_to_try()
    assert len(hints) == 200 and hints["in_use"].all() and not hints["gain"].any()


def test_one_positive_case_with_an_extreme_value_gets_no_hint():
    table = table_with({}, noise=2).assign(ill=[1] * 20 + [0] * 380, rare=[50, 40] + [0, 1] * 199)
    assert not lab.own.train(table, "ill", features=["noise 0"]).what_to_try()["gain"].any()


def test_noise_that_is_the_same_for_a_patient_gets_no_hint():
    patients = table_with({}, noise=20, rows=60).assign(patient=[f"P{n}" for n in range(60)])
    visits = pd.concat([patients] * 15, ignore_index=True)
    visits["dose"] = np.random.default_rng(0).normal(size=len(visits))
    assert not lab.own.train(visits, "ill", features=["dose"]).what_to_try()["gain"].any()


def test_on_noise_the_search_stays_at_guessing_and_no_step_is_better(on_noise):
    search = best_features(on_noise.candidates, on_noise.settings)
    assert search.enough == 0 and (search.table["score"] - search.guessing).abs().max() < 0.08
    features = list(search.table["feature"])
    start = lab.own.train(on_noise.content, "ill", features=["noise 0"])
    for chosen in (features, features[:3] + features[4:]):
        step = lab.own.train(on_noise.content, "ill", features=chosen)
        assert "flatters" in lab.compare([start, step])["reason"][1]
        assert lab.compare([step, start])["verdict"][1] == "could be chance"
        # Cross-validation alone is fooled.
        naive = replace(step, predictions=replace(step.predictions, selection_bias=0))
        assert lab.compare([start, naive])["verdict"][1] == "better"


def test_the_search_finds_what_matters_among_columns_that_are_not_in_use(on_the_weaker):
    steps = on_the_weaker.best_features()
    assert list(steps["feature"][:2]) == ["strong", "weak"]
    assert steps["low"][1] < steps["score"][1] < steps["high"][1]
    assert best_features(on_the_weaker.candidates, on_the_weaker.settings).enough == 2
    found = lab.own.train(on_the_weaker.content, "ill", features=["strong", "weak"])
    assert lab.compare([on_the_weaker, found])["verdict"][1] == "better"


def test_a_leak_that_was_left_out_is_not_suggested():
    table = table_with({"dose": 1}, noise=2)
    table["discharged"] = np.where(table["ill"], "no", "yes")
    run = lab.own.train(table, "ill", ignore=["discharged", "dose"])
    assert "discharged" not in set(run.what_to_try()["feature"])
    assert ideas_from(run.hints)[0].label == "Add “dose”"


def test_every_all_star_feature_has_a_row_and_the_first_idea_helps(demo_run, demo_seasons, quick):
    hints = demo_run.what_to_try()
    assert tuple(hints["feature"]) == offered_features("demo")
    assert tuple(hints["feature"][hints["in_use"]]) == demo_run.settings.features
    addition, alone = ideas_from(demo_run.hints)
    assert alone.applied_to(demo_run.settings.features) == ["points"]
    tried = study.run(demo_seasons, quick(features=addition.applied_to(demo_run.settings.features)))
    assert lab.compare([demo_run, tried])["change"][1] > 0


def test_a_run_with_no_features_to_choose_says_so():
    run = lab.own.scores(table_with({"risk": 2}, noise=0), "ill")
    for call in (run.what_to_try, run.best_features):
        with pytest.raises(lab.LabError, match="no features to choose"):
            call()
