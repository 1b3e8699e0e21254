"""What scikit-learn expects of a model made of other models: names, parameters and checks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import Tags, check_array, get_tags, indexable
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

Estimators = Sequence[tuple[str, BaseEstimator] | BaseEstimator] | Mapping[str, BaseEstimator]


def default_estimators() -> dict[str, BaseEstimator]:
    network = MLPClassifier((16,), alpha=0.1, learning_rate_init=0.01, max_iter=60)
    return {
        "random_forest": RandomForestClassifier(40),
        "adaboost": AdaBoostClassifier(n_estimators=30),
        "mlp": make_pipeline(StandardScaler(), network),
    }


class BinaryEnsemble(ClassifierMixin, BaseEstimator):
    """A base for a classifier of two classes, whose `estimators` are other classifiers."""

    estimators: Estimators | None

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

    def _base_models(self, seed: int) -> dict[str, BaseEstimator]:
        """A seeded copy of each estimator, which gives probabilities."""
        estimators = _without_dropped(self._named_estimators())
        if not estimators:
            raise ValueError('estimators must name at least one classifier that is not "drop".')
        for name, model in estimators.items():
            gives_scores = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
            if isinstance(model, type) or not gives_scores:
                raise ValueError(
                    f"{name!r} must be a classifier with predict_proba or decision_function, such "
                    "as SVC(). A scaler or a sampler goes in a pipeline, before its classifier."
                )
        return {name: _prepared(model, seed) for name, model in estimators.items()}

    def _checked_data(
        self, X: Any, y: ArrayLike, groups: ArrayLike | None, sample_weight: ArrayLike | None
    ) -> tuple[Any, Any, np.ndarray | None]:
        """Returns `X`, `y` and `sample_weight`, ready for indexing. Sets `classes_`."""
        labels = validate_data(self, y=y)
        _check_lengths(len(labels), groups=groups, sample_weight=sample_weight)
        X, labels = indexable(X, labels)
        validate_data(self, X, skip_check_array=True)
        check_classification_targets(labels)
        self.classes_, truth = np.unique(labels, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} class(es)."
            )
        weights = None if sample_weight is None else _checked_weights(sample_weight, truth)
        # A Series stays one, so that the base models get its index too.
        return X, y if isinstance(y, pd.Series) else labels, weights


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
