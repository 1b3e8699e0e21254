import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier

from core.evaluation.intervals import mean_interval
from core.evaluation.metrics import Ranking, reliability
from core.models.calibration import fit_calibration
from core.models.conditions import training_conditions
from core.models.cross_fitting import cross_fit, group_splits
from core.models.fitting import chance
from core.models.hybrid import HybridClassifier
from core.models.shortcuts import WithShortcuts, thinned

GENERATOR = np.random.default_rng(0)
FEATURES = GENERATOR.normal(size=(3000, 2))
GROUPS = np.arange(3000) // 300


def test_folds_are_whole_groups_and_cover_every_row():
    splits = group_splits(GROUPS, 4)
    assert all(set(GROUPS[fit]).isdisjoint(GROUPS[scored]) for fit, scored in splits)
    assert sorted(np.concatenate([scored for _, scored in splits])) == list(range(3000))


def test_out_of_fold_scores_cannot_memorise():
    noise = GENERATOR.integers(2, size=3000)
    _, scores = cross_fit(KNeighborsClassifier(1), FEATURES, noise, group_splits(GROUPS, 4))
    assert Ranking(noise, scores).auc() < 0.55


def test_adaboost_comes_out_calibrated():
    truth = FEATURES[:, 0] + GENERATOR.logistic(size=3000) / 3 > 1
    model = AdaBoostClassifier(n_estimators=20, random_state=0)
    _, scores = cross_fit(model, FEATURES, truth, group_splits(GROUPS, 3))
    bins = reliability(truth, scores).query("cases > 100")
    assert scores.min() < 0.02 and scores.max() > 0.9
    assert bins["observed"].to_numpy() == pytest.approx(bins["predicted"].to_numpy(), abs=0.1)


def test_resampling_groups_widens_an_interval_of_alike_cases():
    values = GENERATOR.normal(size=10)[GROUPS]
    cases, groups = mean_interval(values), mean_interval(values, GROUPS)
    assert groups.low < cases.low < cases.value == pytest.approx(values.mean())
    assert groups.high - groups.low > 5 * (cases.high - cases.low)


def test_calibration_never_turns_a_model_upside_down():
    scores = np.linspace(0.1, 0.9, 100)
    calibrated = chance(fit_calibration(scores, scores < 0.3), scores[:, None])
    assert (np.diff(calibrated) > 0).all()
    assert calibrated == pytest.approx(np.mean(scores < 0.3), abs=0.03)


def test_one_row_more_than_a_batch_does_not_spoil_the_network():
    truth = FEATURES[:, 0] > 1
    network = MLPClassifier(
        alpha=1, batch_size=512, learning_rate_init=0.01, max_iter=20, random_state=0
    )
    losses = []
    for rows in (512, 513):
        splits = [(np.arange(rows), np.arange(3000))]
        with training_conditions():
            model, _ = cross_fit(network, FEATURES, truth, splits)
        losses.append(log_loss(truth, chance(model.fold_models[0], FEATURES)))
    assert losses[1] < 1.1 * losses[0]


def rare_cases(strength):
    generator = np.random.default_rng(1)
    matrix = generator.normal(size=(9000, 3))
    return matrix, (strength * (matrix[:, 0] - 1.2) + generator.logistic(size=9000) > 1).astype(int)


def test_thinning_drops_easy_rows_and_keeps_nearly_every_positive():
    matrix, truth = rare_cases(strength=6)
    kept = thinned(matrix, pd.Series(truth))
    assert len(kept) < 4000 and truth[kept].sum() >= 0.98 * truth.sum()
    assert (matrix[kept, 0] < -1).sum() > 100


def test_thinning_spares_weak_features_and_small_tables():
    def kept(rows, strength):
        matrix, truth = rare_cases(strength)
        return len(thinned(matrix[:rows], pd.Series(truth[:rows])))

    assert kept(9000, strength=0) > 8700
    assert kept(2000, strength=6) == 2000
    assert kept(2500, strength=6) >= 2000


def test_a_quick_models_scores_are_calibrated_and_blind_to_their_folds_labels():
    (matrix, truth), groups = rare_cases(strength=6), np.arange(9000) % 3
    hybrid = HybridClassifier({"knn": WithShortcuts(KNeighborsClassifier(50))}, folds=3)
    scores = hybrid.fit(matrix, truth, groups).out_of_fold_["knn"]
    assert scores.mean() == pytest.approx(truth.mean(), abs=0.002)
    before = hybrid.estimators_["knn"].fold_models[0]
    hybrid.fit(matrix, np.where(groups == 0, 1 - truth, truth), groups)
    after = hybrid.estimators_["knn"].fold_models[0]
    assert before.estimator_.n_samples_fit_ < 3000
    assert np.array_equal(chance(before, matrix), chance(after, matrix))
