"""Train the three base models on two features, and record what they say after every step."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from ..errors import LabError
from ..models.conditions import training_conditions
from ..models.fitting import chance
from ..models.network import fit_network
from ..progress import Progress, silent
from ..views import Complexity
from .metrics import Ranking
from .predictions import Words

STEPS = 40
# A map has this many cells each way.
GRID = 64
# A probability is kept in one byte, as its level: the number of whole half-percents in it. It is
# rounded down, so it reaches a threshold such as 0.66 exactly when the probability itself does.
LEVELS = 200
BASE_MODELS = ("random_forest", "adaboost", "mlp")
# The hybrid's network is fitted afresh after these steps.
REFITTED_AT = (1, 2, 4, 8, 16, STEPS)
MOST_HELD_OUT = 1500
FEWEST_OF_EACH_CLASS = 4
# Model: (the setting for its complexity, the values tried, from simple to complex).
COMPLEXITIES = {
    "random_forest": ("leaf_size", (200, 100, 50, 20, 10, 5, 2, 1)),
    "adaboost": ("depth", (1, 2, 3, 4, 6, 8)),
    "mlp": ("neurons", (1, 2, 4, 8, 16, 64)),
}


@dataclass(frozen=True, eq=False)
class TwoFeatures:
    """Cases on two features, and the untrained models that are to learn from them."""

    # The columns are x, y, truth, held_out, name, and a `key` that stands for the case in links.
    cases: pd.DataFrame
    feature_names: tuple[str, str]
    words: Words
    estimators: Mapping[str, BaseEstimator]
    # What is held out, as in "9 seasons".
    held_out: str


@dataclass(frozen=True, eq=False)
class TrainingSteps:
    data: TwoFeatures
    # The training cases, then the held-out ones.
    dots: pd.DataFrame
    # How many other training cases were kept back for the hybrid's network.
    kept_back: int
    # Each feature's value at the centre of each cell.
    axes: tuple[np.ndarray, np.ndarray]
    # By model, a row for each step: the level of every cell, and then of every dot.
    frames: dict[str, np.ndarray]
    # By model, a row for each step: the average precision in training, and held out.
    precisions: dict[str, np.ndarray]
    # A row for each round of AdaBoost: each training case's weight after it. They start at 1.
    weights: np.ndarray
    fitted: dict[str, BaseEstimator]

    @cached_property
    def points(self) -> np.ndarray:
        return np.asarray(self.dots[["x", "y"]], dtype=float)

    def map_of(self, model: str, step: int) -> np.ndarray:
        """The probabilities, with a row for each value of the second feature."""
        return np.asarray(self.frames[model][step - 1, : GRID**2].reshape(GRID, GRID) / LEVELS)

    def probability(self, model: str, step: int, case: int) -> float:
        """One dot's, to the nearest hundredth."""
        level = int(self.frames[model][step - 1, GRID**2 + case])
        return math.ceil(level / 2) / 100


def _levels(probabilities: np.ndarray) -> np.ndarray:
    # Multiplying would not do: for a computer, 0.29 * 200 is just below 58.
    steps = np.arange(1, LEVELS + 1) / LEVELS
    return np.asarray(np.digitize(probabilities, steps), dtype=np.uint8)


def _sample(cases: pd.DataFrame, most: int, seed: int) -> pd.DataFrame:
    """Shuffled, with each class's share kept, and never too few of either to learn from."""
    cases = cases.sample(frac=1, random_state=seed)
    classes = cases.groupby("truth")["truth"]
    wanted = (classes.transform("size") * most / len(cases)).clip(lower=FEWEST_OF_EACH_CLASS)
    return cases[classes.cumcount() < wanted.round()]


def _three_parts(data: TwoFeatures, settings: Complexity) -> list[pd.DataFrame]:
    """The training cases, the held-out ones, and those kept back for the hybrid's network."""
    cases = data.cases.assign(x=_rounded(data.cases, "x"), y=_rounded(data.cases, "y"))
    training = _sample(cases[~cases["held_out"]], settings.rows * 4 // 3, settings.seed)
    is_kept_back = training.groupby("truth").cumcount() % 4 == 3
    held_out = _sample(cases[cases["held_out"]], MOST_HELD_OUT, 0)
    # Blanks go last, so that every pair of features has the same sample.
    parts = [training[~is_kept_back], held_out, training[is_kept_back]]
    parts = [part.dropna(subset=["x", "y"]) for part in parts]
    if any(part["truth"].nunique() < 2 for part in parts):
        raise LabError(f"Too few {data.words.case}s of each class have both of these features.")
    return parts


def _rounded(cases: pd.DataFrame, axis: str) -> pd.Series:
    """To about three digits of the training data, so the models see the reader's own figures."""
    values, seen = cases[axis], cases.loc[~cases["held_out"], axis]
    width = seen.quantile(0.75) - seen.quantile(0.25) or seen.std()
    return values.round(2 - math.floor(math.log10(width))) if width > 0 else values


def _model(data: TwoFeatures, name: str, value: int, rows: int, seed: int) -> BaseEstimator:
    """`value` is that of the model's own setting in COMPLEXITIES."""
    sizes = {
        "random_forest": {"n_estimators": STEPS, "min_samples_leaf": value},
        "adaboost": {"n_estimators": STEPS, "estimator": DecisionTreeClassifier(max_depth=value)},
        # Six even batches an epoch, long strides because epochs are few, and almost no penalty.
        "mlp": {
            "hidden_layer_sizes": (value,),
            "batch_size": math.ceil(rows / 6),
            "learning_rate_init": 0.04,
            "alpha": 0.001,
        },
    }
    model = clone(data.estimators[name]).set_params(random_state=seed, **sizes[name])
    return make_pipeline(StandardScaler(), model) if name == "mlp" else model


def _forest_steps(
    forest: BaseEstimator, x: np.ndarray, y: np.ndarray, at: np.ndarray
) -> np.ndarray:
    """The mean of the first tree, the first two, and so on."""
    trees = [chance(tree, at) for tree in forest.fit(x, y).estimators_]
    return np.asarray(np.cumsum(trees, axis=0) / np.arange(1, STEPS + 1)[:, None])


def _boosting_steps(
    boost: BaseEstimator, x: np.ndarray, y: np.ndarray, at: np.ndarray
) -> np.ndarray:
    """The votes so far are the log-odds. scikit-learn would shrink them all towards one half."""
    return np.asarray(expit(np.cumsum(votes(boost.fit(x, y), at), axis=0)))


def _network_steps(mlp: BaseEstimator, x: np.ndarray, y: np.ndarray, at: np.ndarray) -> np.ndarray:
    scaler, network = mlp
    x, at = scaler.fit_transform(x), scaler.transform(at)
    return np.array([chance(network.partial_fit(x, y, classes=[0, 1]), at) for _ in range(STEPS)])


STEPS_OF: dict[str, Callable[..., np.ndarray]] = {
    "random_forest": _forest_steps,
    "adaboost": _boosting_steps,
    "mlp": _network_steps,
}


def votes(boost: BaseEstimator, points: np.ndarray) -> np.ndarray:
    """A row for each round: its vote for each point, or against. A perfect round is the last."""
    cast = np.zeros((STEPS, len(points)))
    for step, tree in enumerate(boost.estimators_):
        cast[step] = boost.estimator_weights_[step] * (2 * tree.predict(points) - 1)
    return cast


def _boosting_weights(boost: BaseEstimator, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each round multiplies the weights of the cases that it gets wrong."""
    votes_against_the_truth = np.maximum(votes(boost, x) * (1 - 2 * y), 0)
    weights = np.exp(np.cumsum(votes_against_the_truth, axis=0))
    return np.asarray(weights / weights.mean(axis=1, keepdims=True), dtype=np.float32)


def _hybrid_steps(outputs: np.ndarray, truth: np.ndarray) -> Iterator[np.ndarray]:
    """`outputs` go by step, point and base model. The last points are the cases kept back."""
    for step, inputs in enumerate(outputs, start=1):
        if step in REFITTED_AT:
            network = fit_network(inputs[-len(truth) :], truth)
        yield chance(network, inputs)


def _axis(values: pd.Series) -> np.ndarray:
    """A few wild values must not squeeze everyone else into a corner."""
    low, high = values.quantile([0.01, 0.99])
    room = (high - low) or 1
    low, high = max(values.min(), low - 0.4 * room), min(values.max(), high + 0.4 * room)
    return np.linspace(low - 0.03 * room, high + 0.03 * room, GRID)


def _xy(cases: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return cases[["x", "y"]].to_numpy(float), cases["truth"].to_numpy(int)


def _precisions(scores: np.ndarray, dots: pd.DataFrame) -> list[float]:
    truth, is_held_out = dots["truth"].to_numpy(), dots["held_out"].to_numpy()
    sides = (~is_held_out, is_held_out)
    return [Ranking(truth[side], scores[side]).average_precision() for side in sides]


@training_conditions()
def watch(data: TwoFeatures, settings: Complexity, progress: Progress = silent) -> TrainingSteps:
    training, held_out, kept_back = _three_parts(data, settings)
    dots = pd.concat([training, held_out], ignore_index=True)
    axes = _axis(dots["x"]), _axis(dots["y"])
    cells = np.column_stack([values.ravel() for values in np.meshgrid(*axes)])
    points = np.vstack([cells, _xy(dots)[0], _xy(kept_back)[0]])

    fitted, steps = {}, {}
    for done, name in enumerate(BASE_MODELS):
        progress(done / 4, "Training the models, step by step")
        value = getattr(settings, COMPLEXITIES[name][0])
        fitted[name] = _model(data, name, value, len(training), settings.seed)
        steps[name] = STEPS_OF[name](fitted[name], *_xy(training), points)
    outputs = np.stack(list(steps.values()), axis=-1)
    steps["hybrid"] = np.array(list(_hybrid_steps(outputs, _xy(kept_back)[1])))

    shown = {name: rows[:, : -len(kept_back)] for name, rows in steps.items()}
    return TrainingSteps(
        data,
        dots,
        len(kept_back),
        axes,
        {name: _levels(rows) for name, rows in shown.items()},
        {
            name: np.array([_precisions(row[len(cells) :], dots) for row in rows])
            for name, rows in shown.items()
        },
        _boosting_weights(fitted["adaboost"], *_xy(training)),
        fitted,
    )


@training_conditions()
def complexity_curves(
    data: TwoFeatures, settings: Complexity, progress: Progress = silent
) -> pd.DataFrame:
    """Each model's two scores after its last step, at each value in COMPLEXITIES."""
    training, held_out, _ = _three_parts(data, settings)
    dots, rows = pd.concat([training, held_out]), []
    tries = [(name, value) for name, (_, values) in COMPLEXITIES.items() for value in values]
    for done, (name, value) in enumerate(tries):
        progress(done / len(tries), "Trying simpler and more complex models")
        model = _model(data, name, value, len(training), settings.seed)
        scores = STEPS_OF[name](model, *_xy(training), _xy(dots)[0])[-1]
        rows.append([name, value, *_precisions(scores, dots)])
    return pd.DataFrame(rows, columns=["model", "value", "Training", "Held out"])
