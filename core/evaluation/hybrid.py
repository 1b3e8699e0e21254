"""The hybrid of Arteta Albert et al. (2022), as a scikit-learn classifier."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import Any, ClassVar, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import Tags, check_array, check_random_state, get_tags, indexable
from sklearn.utils.metadata_routing import UNUSED
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..progress import Progress, part, silent
from .fitting import (
    IMBALANCE_REMEDIES,
    FoldAverage,
    Split,
    case_weights,
    chance,
    cross_fit,
    group_splits,
    thinned,
    training_conditions,
)
from .network import fit_network

Combiner = Literal["network", "weighted", "union"]
Estimators = Sequence[tuple[str, BaseEstimator] | BaseEstimator] | Mapping[str, BaseEstimator]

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


def least_squares_weights(
    outputs: np.ndarray, truth: np.ndarray, sample_weight: np.ndarray | None = None
) -> np.ndarray:
    """The weights that sum to 1 with the least squared error, by a Lagrange multiplier."""
    ones = np.ones((outputs.shape[1], 1))
    columns = outputs.T if sample_weight is None else outputs.T * sample_weight
    system = np.block([[columns @ outputs, ones], [ones.T, np.zeros((1, 1))]])
    return np.linalg.lstsq(system, np.append(columns @ truth, 1))[0][:-1]


def default_estimators() -> dict[str, BaseEstimator]:
    network = MLPClassifier((16,), alpha=0.1, learning_rate_init=0.01, max_iter=60)
    return {
        "random_forest": RandomForestClassifier(40),
        "adaboost": AdaBoostClassifier(n_estimators=30),
        "mlp": make_pipeline(StandardScaler(), network),
    }


class HybridClassifier(ClassifierMixin, BaseEstimator):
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
    __metadata_request__fit: ClassVar = {
        "groups": True,
        "sample_weight": True,
        "progress": UNUSED,
        "on_fitted": UNUSED,
        "quick": UNUSED,
    }
    __metadata_request__score: ClassVar = {"sample_weight": True}

    def __init__(
        self,
        estimators: Estimators | None = None,
        *,
        combiner: Combiner = "network",
        folds: int = 4,
        imbalance: str = "none",
        random_state: int | None = None,
    ) -> None:
        self.estimators = estimators
        self.combiner = combiner
        self.folds = folds
        self.imbalance = imbalance
        self.random_state = random_state

    @training_conditions()
    def fit(
        self,
        X: Any,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        progress: Progress = silent,
        sample_weight: ArrayLike | None = None,
        on_fitted: Callable[[str, FoldAverage], None] | None = None,
        quick: Collection[str] = (),
    ) -> Self:
        """Rows that share a value of `groups`, such as a season, stay in one inner fold.

        `on_fitted` is given each base model by name, as soon as it is ready.

        The base models named in `quick` need `X` to be all numbers. It is checked once for all
        of them, and they train without most of the rows that are plainly of the first class.
        """
        estimators = self._checked_estimators()
        labels = validate_data(self, y=y)
        _check_lengths(len(labels), groups=groups, sample_weight=sample_weight)
        X, labels, groups, sample_weight = indexable(X, labels, groups, sample_weight)
        validate_data(self, X, skip_check_array=True)
        check_classification_targets(labels)
        self.classes_, truth = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} class(es)."
            )
        weights = None if sample_weight is None else _checked_weights(sample_weight, truth)
        seed = self.random_state
        if not isinstance(seed, int):
            seed = int(check_random_state(seed).randint(1_000_000))

        splits, outputs = self._splits(truth, groups, seed), pd.DataFrame()
        if quick:
            matrix, quick_splits = check_array(X, dtype=np.float32), splits
            # With weights or undersampling, the rows' numbers are part of the remedy.
            if self.imbalance == "none" and weights is None:
                quick_splits = [(thinned(rows, matrix, truth), scored) for rows, scored in splits]
        self.estimators_ = {}
        share = 1 / (len(estimators) + 0.5)
        for done, (name, estimator) in enumerate(estimators.items()):
            label = f"{HYBRID_NAMES.get(name, name)}: "
            unchecked = config_context(assume_finite=True, skip_parameter_validation=True)
            with unchecked if name in quick else nullcontext():
                self.estimators_[name], outputs[name] = cross_fit(
                    _prepared(estimator, seed),
                    matrix if name in quick else X,
                    labels,
                    quick_splits if name in quick else splits,
                    part(progress, done * share, (done + 1) * share, label),
                    self.imbalance,
                    weights,
                )
            if on_fitted:
                on_fitted(name, self.estimators_[name])
        progress(len(estimators) * share, "Combining the models")
        values, sample_weight = outputs.to_numpy(), case_weights(truth, self.imbalance, weights)
        self.network_ = fit_network(values, truth, sample_weight)
        self.weights_ = pd.Series(
            least_squares_weights(values, truth, sample_weight), outputs.columns
        )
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

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        parameters: dict[str, Any] = super().get_params(deep=False)
        # As everywhere in scikit-learn, a wrong value is reported by `fit` and not before.
        with suppress(TypeError, ValueError, AttributeError):
            named = self._named_estimators() if deep and self.estimators is not None else {}
            parameters |= named
            for name, estimator in _without_dropped(named).items():
                parameters |= {f"{name}__{key}": v for key, v in estimator.get_params().items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        self.estimators = parameters.pop("estimators", self.estimators)
        own = super().get_params(deep=False)
        if any(name not in own for name in parameters):
            named = self._named_estimators()
            self.estimators = [(name, parameters.pop(name, named[name])) for name in named]
        super().set_params(**parameters)
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        with suppress(TypeError, ValueError, AttributeError):
            models = _without_dropped(self._named_estimators()).values()
            tags.input_tags.sparse = all(get_tags(model).input_tags.sparse for model in models)
        return tags

    def _named_estimators(self) -> dict[str, BaseEstimator]:
        given = default_estimators() if self.estimators is None else self.estimators
        if isinstance(given, Mapping):
            return dict(given)
        if not isinstance(given, (list, tuple)):
            raise ValueError('estimators must be a list, such as [("svm", SVC())], or a dict.')
        pairs = [item for item in given if isinstance(item, (list, tuple))]
        unnamed = [item for item in given if not isinstance(item, (list, tuple))]
        if any(len(pair) != 2 or not isinstance(pair[0], str) for pair in pairs):
            raise ValueError('Write each pair with its name first, as in ("svm", SVC()).')
        named = dict(map(tuple, pairs)) | dict(make_pipeline(*unnamed).steps)
        if len(named) < len(given):
            raise ValueError("Give each estimator a name of its own.")
        return named

    def _checked_estimators(self) -> dict[str, BaseEstimator]:
        estimators = _without_dropped(self._named_estimators())
        if self.combiner not in COMBINED_COLUMNS:
            raise ValueError(f"combiner must be one of {', '.join(COMBINED_COLUMNS)}.")
        if self.imbalance not in IMBALANCE_REMEDIES:
            raise ValueError(f"imbalance must be one of {', '.join(IMBALANCE_REMEDIES)}.")
        if not isinstance(self.folds, (int, np.integer)) or self.folds < 2:
            raise ValueError("folds must be a whole number, 2 or more.")
        if not estimators:
            raise ValueError('estimators must name at least one classifier that is not "drop".')
        for name, model in estimators.items():
            gives_scores = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
            if isinstance(model, type) or not gives_scores:
                raise ValueError(
                    f"{name!r} must be a classifier with predict_proba or decision_function, such "
                    "as SVC(). A scaler or a sampler goes in a pipeline, before its classifier."
                )
        if taken := set(estimators) & set(COMBINED_COLUMNS.values()):
            raise ValueError(f"{taken.pop()!r} names a combiner. Choose another name.")
        return estimators

    def _splits(self, truth: np.ndarray, groups: ArrayLike | None, seed: int) -> list[Split]:
        if groups is None:
            folds = min(self.folds, np.bincount(truth).min())
            if folds < 2:
                raise ValueError("The inner folds need more than 1 sample of each class.")
            return list(StratifiedKFold(folds, shuffle=True, random_state=seed).split(truth, truth))
        splits = group_splits(groups, self.folds)
        if any(len(set(truth[fitted])) < 2 for fitted, _ in splits):
            raise ValueError("Each class must appear in the groups of at least two inner folds.")
        return splits


def _without_dropped(estimators: Mapping[str, BaseEstimator]) -> dict[str, BaseEstimator]:
    return {name: model for name, model in estimators.items() if model != "drop"}


def _check_lengths(rows: int, **columns: ArrayLike | None) -> None:
    for name, values in columns.items():
        if values is not None and np.asarray(values).shape[:1] != (rows,):
            raise ValueError(
                f"{name} must have one value for each of the {rows} rows. If a sampler has changed "
                "the rows, move it into a base estimator's pipeline."
            )


def _checked_weights(sample_weight: ArrayLike, truth: np.ndarray) -> np.ndarray:
    weights = check_array(sample_weight, ensure_2d=False, ensure_non_negative=True, dtype=float)
    if weights.ndim != 1:
        raise ValueError("sample_weight must have one number for each row.")
    if not np.bincount(truth, weights).all():
        raise ValueError("The sample weights of each class must not all be zero.")
    return np.asarray(weights)


def _prepared(estimator: BaseEstimator, seed: int) -> BaseEstimator:
    """A seeded copy that gives probabilities."""
    copy = clone(estimator)
    unseeded = [
        name
        for name, value in copy.get_params().items()
        if name.endswith("random_state") and value is None
    ]
    copy.set_params(**dict.fromkeys(unseeded, seed))
    return copy if hasattr(copy, "predict_proba") else CalibratedClassifierCV(copy, cv=2)
