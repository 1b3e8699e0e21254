import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from core.madness.madnet import MadNet

FEATURES = np.random.default_rng(0).normal(size=(300, 4))
LABELS = np.where(FEATURES[:, 0] * FEATURES[:, 1] > 0, 3, -2)


@pytest.mark.parametrize("dropout", [0, 0.3])
def test_the_gradient_matches_finite_differences(dropout):
    network = MadNet((6, 5), dropout=dropout, l2=0.01, epochs=1, classes=range(3)).fit(
        FEATURES, [0] * 300
    )
    network.parameters_ = np.random.default_rng(1).normal(0, 0.5, len(network.parameters_))
    features, targets = FEATURES[:12], np.arange(12) % 3

    def step():
        return network.backpropagate(features, targets, np.random.default_rng(2))

    def loss(parameters):
        network.parameters_ = parameters
        penalty = sum((weights**2).sum() for weights, _ in network.layers(parameters))
        return -np.log(step()[0][np.arange(12), targets]).mean() + 0.01 * penalty

    gradient = step()[1]
    assert gradient == pytest.approx(approx_fprime(network.parameters_, loss, 1e-7), abs=1e-5)


def test_it_learns_a_curved_boundary_inside_scikit_learn():
    network = MadNet((32, 16), epochs=80, batch_size=50, learning_rate=0.01, random_state=0)
    assert cross_val_score(network, FEATURES, LABELS, cv=3).mean() > 0.85


def test_dropout_acts_in_training_only_and_a_seed_repeats():
    network = MadNet((8,), epochs=3, dropout=0.5, random_state=0)
    first, again, plain = (
        model.fit(FEATURES, LABELS).predict_proba(FEATURES)
        for model in (network, clone(network), clone(network).set_params(dropout=0))
    )
    assert (first == again).all() and (first == network.predict_proba(FEATURES)).all()
    assert not np.allclose(first, plain)
