"""The article's network in NumPy: scikit-learn's MLP has no dropout."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin

Layers = list[tuple[np.ndarray, np.ndarray]]
History = list[dict[str, float]]

MOMENTUM, SQUARED_MOMENTUM = 0.9, 0.999
# Dead units' weights decay towards subnormal floats, which are many times slower to multiply.
NEGLIGIBLE = 1e-12


class MadNet(ClassifierMixin, BaseEstimator):
    """ReLU layers with L2 and dropout after each, a softmax, and Adam."""

    def __init__(
        self,
        hidden: Sequence[int] = (256, 128, 64, 32),
        *,
        dropout: float = 0.1,
        l2: float = 0.0001,
        epochs: int = 256,
        batch_size: int = 256,
        learning_rate: float = 0.002,
        classes: ArrayLike | None = None,
        random_state: int | None = None,
    ) -> None:
        self.hidden = hidden
        self.dropout = dropout
        self.l2 = l2
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.classes = classes
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        validation: tuple[ArrayLike, ArrayLike] | None = None,
        on_epoch: Callable[[History], None] | None = None,
    ) -> Self:
        """Training figures in `history_` are means over each epoch's batches, with dropout on."""
        features, generator = np.asarray(X, np.float32), np.random.default_rng(self.random_state)
        self.classes_ = np.unique(y if self.classes is None else self.classes)
        self.n_features_in_ = features.shape[1]
        targets = np.searchsorted(self.classes_, y)
        self.initialise(generator, np.float32)
        mean, square = np.zeros_like(self.parameters_), np.zeros_like(self.parameters_)
        self.history_: History = []
        step = 0
        for epoch in range(1, self.epochs + 1):
            order, chances = generator.permutation(len(features)), []
            for start in range(0, len(order), self.batch_size):
                batch, step = order[start : start + self.batch_size], step + 1
                outputs, gradient = self.backpropagate(features[batch], targets[batch], generator)
                chances.append(outputs)
                mean += (1 - MOMENTUM) * (gradient - mean)
                square += (1 - SQUARED_MOMENTUM) * (gradient * gradient - square)
                rate = (
                    self.learning_rate * (1 - SQUARED_MOMENTUM**step) ** 0.5 / (1 - MOMENTUM**step)
                )
                self.parameters_ -= rate * mean / (np.sqrt(square) + 1e-7)
            for values in (self.parameters_, mean):
                values *= np.abs(values) > NEGLIGIBLE
            record = {"epoch": epoch} | _scores("training", np.vstack(chances), targets[order])
            if validation:
                known = np.searchsorted(self.classes_, validation[1])
                record |= _scores("validation", self.predict_proba(validation[0]), known)
            self.history_.append(record)
            if on_epoch:
                on_epoch(self.history_)
        return self

    def initialise(self, generator: np.random.Generator, dtype: DTypeLike) -> None:
        """All weights live in one flat vector, so that an Adam step is a few array operations."""
        self.sizes_ = [self.n_features_in_, *self.hidden, len(self.classes_)]
        self.parameters_ = np.zeros(sum((a + 1) * b for a, b in pairwise(self.sizes_)), dtype)
        for weights, _ in self.layers(self.parameters_):
            weights[:] = generator.normal(0, np.sqrt(2 / sum(weights.shape)), weights.shape)

    def layers(self, flat: np.ndarray) -> Layers:
        """Views of a flat vector as each layer's weights and biases."""
        layers, start = [], 0
        for inputs, outputs in pairwise(self.sizes_):
            block = flat[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
            layers.append((block[:-1], block[-1]))
            start += block.size
        return layers

    def _forward(
        self, features: np.ndarray, generator: np.random.Generator | None
    ) -> tuple[list[np.ndarray], list[np.ndarray], np.ndarray]:
        """Each layer's input, each hidden layer's gate (ReLU and dropout), and the softmax."""
        *hidden, (last_weights, last_biases) = self.layers(self.parameters_)
        inputs, gates = [features], []
        for weights, biases in hidden:
            values = inputs[-1] @ weights + biases
            is_open, scale = values > 0, 1.0
            if generator and self.dropout:
                draws = generator.integers(1 << 16, size=values.shape, dtype=np.uint16)
                is_open &= draws >= round(self.dropout * (1 << 16))
                scale = 1 / (1 - self.dropout)
            gates.append(is_open * values.dtype.type(scale))
            inputs.append(values * gates[-1])
        return inputs, gates, softmax(inputs[-1] @ last_weights + last_biases, axis=1)

    def backpropagate(
        self, features: np.ndarray, targets: np.ndarray, generator: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The batch's probabilities, and the gradient of mean cross-entropy + l2 * weights²."""
        inputs, gates, chances = self._forward(features, generator)
        error = np.where(chances > NEGLIGIBLE, chances, 0)
        error[np.arange(len(targets)), targets] -= 1
        error /= len(targets)
        gradient = np.empty_like(self.parameters_)
        pairs = zip(self.layers(self.parameters_), self.layers(gradient), inputs, strict=True)
        for (weights, _), (weight_slope, bias_slope), layer_input in reversed(list(pairs)):
            weight_slope[:] = layer_input.T @ error + 2 * self.l2 * weights
            bias_slope[:] = error.sum(axis=0)
            if gates:
                error = (error @ weights.T) * gates.pop()
        return chances, gradient

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        return self._forward(np.asarray(X, self.parameters_.dtype), None)[2]

    def predict(self, X: ArrayLike) -> np.ndarray:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])


def _scores(side: str, chances: np.ndarray, targets: np.ndarray) -> dict[str, float]:
    of_truth = np.maximum(chances[np.arange(len(targets)), targets], NEGLIGIBLE)
    return {
        f"{side}_loss": float(-np.log(of_truth).mean()),
        f"{side}_accuracy": float((chances.argmax(axis=1) == targets).mean()),
    }
