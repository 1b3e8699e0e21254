"""The hybrid of Arteta Albert et al. (2022), as a scikit-learn classifier."""

from typing import Any, ClassVar, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from ..progress import Progress, each, silent
from .conditions import training_conditions
from .cross_fitting import Split, cross_fit, group_splits
from .ensemble import BinaryEnsemble, Estimators
from .fitting import chance
from .imbalance import IMBALANCE_REMEDIES, case_weights
from .network import fit_network

Combiner = Literal["network", "weighted", "union"]

# Combiner: its column in a table of predictions.
COMBINED_COLUMNS = {"network": "hybrid", "weighted": "weighted", "union": "union"}
# The pages show these two simpler ones only inside the hybrid.
COMBINERS = {"weighted", "union"}
HYBRID_NAMES = {
    "random_forest": "Random forest",
    "adaboost": "AdaBoost",
    "mlp": "MLP",
    "hybrid": "Hybrid",
    "weighted": "Weighted average",
    "union": "Union",
}


class HybridClassifier(BinaryEnsemble):
    """Combine the calibrated probabilities of several classifiers, for two classes.

    Each base estimator is fitted once for each inner fold. Its fold models are averaged, and
    calibrated on their out-of-fold scores. The combiners learn from those same scores, so they
    never see a base model score a row that it trained on.

    The base estimators get `X` and `y` as they are given, so they may take a frame, a sparse
    matrix or texts. Calibration undoes the shift that a base estimator's own `class_weight` gives
    its probabilities. To shift the hybrid's, use `imbalance` or `sample_weight`.

    Parameters
    ----------
    estimators : list of (name, estimator) pairs, list of estimators, or dict, default=None
        By default a random forest, AdaBoost and an MLP. Their own parameters can be searched
        as `name__parameter`. One without a name is named as `make_pipeline` would name it. One
        that is set to "drop" is left out.
    combiner : {"network", "weighted", "union"}, default="network"
        The paper's small sigmoid network (with no negative weight), its least-squares weights,
        or the highest probability.
    folds : int, default=4
        Inner folds. They are stratified, or made of whole groups when `fit` is given `groups`.
    imbalance : {"none", "weights", "undersample"}, default="none"
        Make both classes count equally. That raises recall at 0.5, and spoils calibration.
    random_state : int, default=None
        Seeds the folds, and any base estimator that has no seed of its own.
    progress : callable, default=None
        It is called before each fold, with the share done and a message. It can stop the
        training by raising an exception.

    Attributes
    ----------
    estimators_ : dict
        Each base model's calibrated average of fold models.
    network_ : MLPClassifier
    weights_ : Series
    out_of_fold_ : DataFrame
        The training rows' probabilities, in the columns of `predict_each`.
    """

    # With metadata routing on, a pipeline or a search hands these over without being asked.
    __metadata_request__fit: ClassVar = {"groups": True, "sample_weight": True}
    __metadata_request__score: ClassVar = {"sample_weight": True}

    def __init__(
        self,
        estimators: Estimators | None = None,
        *,
        combiner: Combiner = "network",
        folds: int = 4,
        imbalance: str = "none",
        random_state: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.estimators = estimators
        self.combiner = combiner
        self.folds = folds
        self.imbalance = imbalance
        self.random_state = random_state
        self.progress = progress

    @training_conditions()
    def fit(
        self,
        X: Any,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Rows that share a value of `groups`, such as a season, stay in one inner fold."""
        self._check_parameters()
        seed = self._seed()
        base_models = self._base_models(seed)
        X, y, row_weights = self._checked_data(X, y, groups, sample_weight)
        _, truth = np.unique(y, return_inverse=True)

        # 1. Cut the training rows into folds.
        splits = self._splits(truth, groups, seed)

        # 2. Train each base model. Every row gets a probability from a copy that never saw it.
        self.estimators_ = {}
        outputs = pd.DataFrame()
        for name, progress in each(list(base_models), self.progress or silent, _title_of):
            self.estimators_[name], outputs[name] = cross_fit(
                base_models[name], X, y, splits, progress, self.imbalance, row_weights
            )

        # 3. Learn how to combine those probabilities: by a small network, and by least squares.
        inputs = outputs.to_numpy()
        weights = case_weights(truth, self.imbalance, row_weights)
        self.network_ = fit_network(inputs, truth, weights)
        self.weights_ = pd.Series(least_squares_weights(inputs, truth, weights), outputs.columns)
        self.out_of_fold_ = self.combine(outputs)
        return self

    def combine(self, outputs: pd.DataFrame) -> pd.DataFrame:
        """The base models' probabilities, with a column added for each combiner."""
        values = outputs[list(self.estimators_)].to_numpy()
        return outputs.assign(
            hybrid=chance(self.network_, values),
            weighted=np.clip(values @ self.weights_.to_numpy(), 0, 1),
            # The highest reaches a threshold exactly when any one of them does.
            union=values.max(axis=1),
        )

    def predict_each(self, X: Any) -> pd.DataFrame:
        """The second class's probability: a column a base model, then hybrid, weighted, union."""
        check_is_fitted(self)
        outputs = {name: model.predict(X) for name, model in self.estimators_.items()}
        return self.combine(pd.DataFrame(outputs))

    def predict_proba(self, X: Any) -> np.ndarray:
        positive = self.predict_each(X)[COMBINED_COLUMNS[self.combiner]].to_numpy()
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def _splits(self, truth: np.ndarray, groups: ArrayLike | None, seed: int) -> list[Split]:
        if groups is None:
            folds = min(self.folds, np.bincount(truth).min())
            if folds < 2:
                raise ValueError("The inner folds need more than 1 sample of each class.")
            stratified = StratifiedKFold(folds, shuffle=True, random_state=seed)
            return list(stratified.split(truth, truth))
        splits = group_splits(groups, self.folds)
        if any(len(set(truth[seen])) < 2 for seen, _ in splits):
            raise ValueError("Each class must appear in the groups of at least two inner folds.")
        return splits

    def _seed(self) -> int:
        if isinstance(self.random_state, int):
            return self.random_state
        return int(check_random_state(self.random_state).randint(1_000_000))

    def _check_parameters(self) -> None:
        if self.combiner not in COMBINED_COLUMNS:
            raise ValueError(f"combiner must be one of {', '.join(COMBINED_COLUMNS)}.")
        if self.imbalance not in IMBALANCE_REMEDIES:
            raise ValueError(f"imbalance must be one of {', '.join(IMBALANCE_REMEDIES)}.")
        if not isinstance(self.folds, (int, np.integer)) or self.folds < 2:
            raise ValueError("folds must be a whole number, 2 or more.")
        if taken := set(self._named_estimators()) & set(COMBINED_COLUMNS.values()):
            raise ValueError(f"{taken.pop()!r} names a combiner. Choose another name.")


def _title_of(name: str) -> str:
    return HYBRID_NAMES.get(name, name)


def least_squares_weights(
    outputs: np.ndarray, truth: np.ndarray, sample_weight: np.ndarray | None = None
) -> np.ndarray:
    """The weights that sum to 1 and have the least squared error."""
    ones = np.ones((outputs.shape[1], 1))
    weighted = outputs.T if sample_weight is None else outputs.T * sample_weight
    # These are the normal equations. The last row, with its Lagrange multiplier, fixes the sum.
    left_side = np.block([[weighted @ outputs, ones], [ones.T, np.zeros((1, 1))]])
    right_side = np.append(weighted @ truth, 1)
    solution = np.linalg.lstsq(left_side, right_side)[0]
    return solution[:-1]
