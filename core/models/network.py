"""The hybrid's combining network: an input for each base model, six hidden neurons, one output.

It is the paper's sigmoid network with two constraints, which keep it sound on a small table.
No weight is negative, so a higher input can never lower the output. And it starts near the
plain average of its inputs, which it leaves only as far as the data gives reason to.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

HIDDEN_NEURONS = 6
# The L2 penalty on the distance from the starting weights.
PENALTY = 0.3


def _starting_layers(inputs: int) -> list[np.ndarray]:
    """Each hidden neuron switches on at another level of the inputs' mean, from 0 up to 1."""
    steepness, levels = 8.0, np.linspace(0, 1, HIDDEN_NEURONS)
    hidden_weights = np.full((inputs, HIDDEN_NEURONS), steepness / inputs)
    output_weights = np.full((HIDDEN_NEURONS, 1), 2.0)
    return [hidden_weights, output_weights, -steepness * levels, np.array([-6.0])]


def fit_network(
    outputs: np.ndarray, truth: np.ndarray, weights: np.ndarray | None = None
) -> MLPClassifier:
    """Minimise the log loss. `outputs` has a column of probabilities for each base model."""
    sample_weight = np.ones(len(truth)) if weights is None else weights
    layers = _starting_layers(outputs.shape[1])
    start = np.concatenate([layer.ravel() for layer in layers])

    def as_layers(parameters: np.ndarray) -> list[np.ndarray]:
        pieces = np.split(parameters, np.cumsum([layer.size for layer in layers])[:-1])
        return [piece.reshape(layer.shape) for piece, layer in zip(pieces, layers, strict=True)]

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        hidden_weights, output_weights, hidden_biases, output_bias = as_layers(parameters)
        hidden = expit(outputs @ hidden_weights + hidden_biases)
        log_odds = (hidden @ output_weights + output_bias).ravel()
        moved = parameters - start
        loss = sample_weight @ (np.logaddexp(0, log_odds) - truth * log_odds)
        # Backpropagation: each case's error, and then each hidden neuron's share of it.
        errors = sample_weight * (expit(log_odds) - truth)
        shares = np.outer(errors, output_weights) * hidden * (1 - hidden)
        slopes = [outputs.T @ shares, errors @ hidden, shares.sum(axis=0), errors.sum()]
        gradient = np.concatenate([np.ravel(slope) for slope in slopes])
        return loss + PENALTY * (moved @ moved) / 2, gradient + PENALTY * moved

    weight_count = layers[0].size + layers[1].size
    bounds = [(0, None)] * weight_count + [(None, None)] * (len(start) - weight_count)
    found = minimize(
        loss_and_gradient,
        start,
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        options={"maxiter": 80},
    )
    # scikit-learn cannot bound a weight, but its network can hold ours, and opens anywhere.
    network = MLPClassifier((HIDDEN_NEURONS,), activation="logistic", random_state=0)
    network.partial_fit(outputs[:1], [0], classes=[0, 1])
    network.coefs_, network.intercepts_ = as_layers(found.x)[:2], as_layers(found.x)[2:]
    return network


def activations(network: MLPClassifier, inputs: np.ndarray) -> list[np.ndarray]:
    """The value of every unit for one case: the inputs, the hidden layer, the output."""
    layers = [np.asarray(inputs, dtype=float)]
    for weights, biases in zip(network.coefs_, network.intercepts_, strict=True):
        layers.append(expit(layers[-1] @ weights + biases))
    return layers
