import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from core.evaluation.metrics import Ranking
from core.models.fitting import chance
from core.models.hybrid import HybridClassifier
from core.models.network import fit_network

X, Y = make_classification(300, random_state=0)
QUICK = [("logistic", LogisticRegression()), ("bayes", GaussianNB())]


class EveryOtherRow(BaseEstimator):
    def fit_resample(self, features, truth):
        return features[::2], truth[::2]


class SamplingPipeline(Pipeline):
    """Like imbalanced-learn's, it samples only while it is fitted, and leaves weights alone."""

    def fit(self, features, truth, logistic__sample_weight=None):
        self[-1].fit(*self[0].fit_resample(features, truth), logistic__sample_weight)
        return self

    def predict_proba(self, features):
        return self[-1].predict_proba(features)


# Repeating a row changes the random folds, as it does for scikit-learn's own ensembles.
NOT_THE_SAME_FOLDS = {"check_sample_weight_equivalence_on_dense_data": "the folds differ"}


@parametrize_with_checks(
    [HybridClassifier(folds=2)], expected_failed_checks=lambda _: NOT_THE_SAME_FOLDS
)
def test_it_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def test_it_can_be_searched_inside_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), HybridClassifier(QUICK, random_state=0))
    grid = {
        "hybridclassifier__combiner": ["network", "weighted", "union"],
        "hybridclassifier__logistic__C": [1e-6, 1],
    }
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss").fit(X, Y)
    assert len(set(search.cv_results_["mean_test_score"])) == 6
    assert QUICK[0][1].C == 1


def test_groups_keep_copies_of_a_row_out_of_each_others_folds():
    noise, groups = np.random.default_rng(0).integers(2, size=300), np.tile(np.arange(300), 2)
    twice = np.vstack([X, X]), np.tile(noise, 2)
    hybrid = HybridClassifier([("knn", KNeighborsClassifier(1))], random_state=0)
    assert Ranking(twice[1], hybrid.fit(*twice).out_of_fold_["knn"]).auc() > 0.8
    assert Ranking(twice[1], hybrid.fit(*twice, groups).out_of_fold_["knn"]).auc() < 0.6


def test_base_models_may_pick_columns_by_name_and_lack_probabilities():
    frame = pd.DataFrame({"size": X[:, 0], "colour": np.where(Y, "red", "blue")})
    by_colour = make_column_transformer((OneHotEncoder(), ["colour"]))
    labels = np.where(Y, "yes", "no")
    hybrid = HybridClassifier({"svm": make_pipeline(by_colour, LinearSVC())}).fit(frame, labels)
    assert (hybrid.predict(frame) == labels).all()


@pytest.mark.parametrize("names", [("a", "a"), ("union",), ()])
def test_names_must_be_distinct_and_free(names):
    with pytest.raises(ValueError, match="name"):
        HybridClassifier([(name, GaussianNB()) for name in names]).fit(X, Y)


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(8, 300), st.floats(-1, 1))
def test_a_higher_input_never_lowers_the_networks_output(seed, inputs, rows, agreement):
    generator = np.random.default_rng(seed)
    outputs = generator.random((rows, inputs))
    # With a negative agreement, the data pulls the first input's weights the wrong way.
    truth = generator.random(rows) < 0.5 + agreement * (outputs[:, 0] - 0.5)
    network = fit_network(outputs, truth)
    lower = generator.random((200, inputs))
    higher = lower + (1 - lower) * generator.random(lower.shape) * (generator.random(inputs) < 0.6)
    assert (chance(network, higher) >= chance(network, lower)).all()


def test_the_network_learns_which_input_to_trust():
    generator = np.random.default_rng(0)
    outputs = generator.random((3000, 2))
    network = fit_network(outputs, generator.random(3000) < outputs[:, 0])
    assert chance(network, [[0.2, 0.9], [0.8, 0.1]]) == pytest.approx([0.2, 0.8], abs=0.06)


@pytest.mark.parametrize("names", [(1, 2), ("pass", "resit")])
def test_a_base_models_class_weight_goes_to_the_class_it_names(names):
    labels, alone = np.take(names, Y), LogisticRegression(class_weight={names[0]: 20})
    hybrid = HybridClassifier([("lr", alone)], random_state=0).fit(X, labels)
    inside = [np.mean(fold.predict(X) == names[0]) for fold in hybrid.estimators_["lr"].fold_models]
    assert np.mean(inside) == pytest.approx(
        np.mean(alone.fit(X, labels).predict(X) == names[0]), abs=0.04
    )
    assert np.mean(inside) > 0.55 and set(hybrid.predict(X)) == set(names)


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(),
        make_pipeline(StandardScaler(), LogisticRegression()),
        KNeighborsClassifier(25),
        make_pipeline(StandardScaler(), LinearSVC()),
        SamplingPipeline([("sampler", EveryOtherRow()), ("logistic", LogisticRegression())]),
    ],
    ids=["plain", "pipeline", "takes no weights", "no probabilities", "sampler"],
)
@pytest.mark.filterwarnings("error:.*does not appear to accept sample_weight")
def test_weights_reach_every_kind_of_base_model(model):
    features, truth = make_classification(600, weights=[0.85], class_sep=0.4, random_state=0)

    def mean_chances(imbalance="none", **weights):
        hybrid = HybridClassifier([("base", model)], imbalance=imbalance, random_state=0)
        base = hybrid.fit(features, truth, **weights).estimators_["base"].fold_models[0]
        return np.array([chance(base, features).mean(), chance(hybrid, features).mean()])

    plain = mean_chances()
    assert (mean_chances("weights") > plain + 0.1).all()
    assert (mean_chances(sample_weight=1 + 5 * truth) > plain + 0.1).all()


def test_sparse_rows_and_texts_are_passed_on():
    sparse, dense = (
        HybridClassifier(QUICK[:1], random_state=0).fit(rows, Y).predict_proba(rows)
        for rows in (csr_array(X), X)
    )
    assert sparse == pytest.approx(dense, abs=0.01)
    texts = [f"{'good' if is_good else 'poor'} film" for is_good in Y]
    reader = make_pipeline(CountVectorizer(), LogisticRegression())
    assert HybridClassifier([("words", reader)]).fit(texts, Y).predict(
        ["good", "poor"]
    ).tolist() == [1, 0]


def test_metadata_routing_hands_over_groups_and_weights():
    given = {"groups": np.arange(300) // 10, "sample_weight": 1.0 + 3 * Y}
    piped = make_pipeline(StandardScaler(), LogisticRegression())
    hybrid, folds = HybridClassifier([*QUICK, ("piped", piped)], random_state=0), GroupKFold(2)
    rows = next(folds.split(X, Y, given["groups"]))[0]
    on_all = chance(hybrid.fit(X, Y, **given), X)
    on_a_fold = chance(hybrid.fit(X[rows], Y[rows], **{k: v[rows] for k, v in given.items()}), X)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline("passthrough", hybrid)
        search = GridSearchCV(pipeline, {"hybridclassifier__folds": [4]}, cv=folds)
        for model in (hybrid, pipeline, search):
            assert chance(model.fit(X, Y, **given), X) == pytest.approx(on_all)
        found = cross_validate(hybrid, X, Y, cv=folds, params=given, return_estimator=True)
    assert chance(found["estimator"][0], X) == pytest.approx(on_a_fold)


def test_a_base_model_may_decline_the_weights():
    with config_context(enable_metadata_routing=True):
        base = LogisticRegression().set_fit_request(sample_weight=False)
        plain, weighted = (
            HybridClassifier([("base", base)], random_state=0).fit(X, Y, sample_weight=weights)
            for weights in (None, 1 + 5 * Y)
        )
    first, second = (each.estimators_["base"].fold_models[0] for each in (plain, weighted))
    assert np.array_equal(first.coef_, second.coef_)


def test_estimators_need_no_names_and_can_be_dropped():
    hybrid = HybridClassifier([GaussianNB(), LogisticRegression(), LogisticRegression()])
    hybrid.set_params(gaussiannb="drop", **{"logisticregression-2__C": 0.1})
    assert hybrid.get_params()["logisticregression-2__C"] == 0.1
    assert list(hybrid.fit(X, Y).estimators_) == ["logisticregression-1", "logisticregression-2"]


@pytest.mark.parametrize(
    ("estimators", "message"),
    [
        (GaussianNB(), "must be a list"),
        ([(GaussianNB(), "bayes")], "name first"),
        ([("bayes", "drop")], "at least one classifier"),
        ([("bayes", GaussianNB)], "'bayes' must be a classifier"),
        ([EveryOtherRow(), GaussianNB()], "goes in a pipeline"),
    ],
)
def test_wrong_estimators_get_a_clear_message(estimators, message):
    with pytest.raises(ValueError, match=message):
        HybridClassifier(estimators).fit(X, Y)


def test_weights_that_a_sampler_left_behind_get_a_clear_message():
    with pytest.raises(ValueError, match="move it into a base estimator's pipeline"):
        HybridClassifier(QUICK).fit(X[::2], Y[::2], sample_weight=np.ones(300))
