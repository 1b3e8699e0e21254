"""The scikit-learn classifiers that the All-Star models are made of."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from ...evaluation.hybrid import HYBRID_NAMES
from ..settings import OTHER_MODELS, AllStarSettings

BASELINE = "points_baseline"
MODEL_NAMES = {
    **HYBRID_NAMES,
    **OTHER_MODELS,
    "logistic": "Logistic regression",
    "boosting": "Gradient boosting",
    "best": "Best",
    BASELINE: "Points per game",
}
GAUSSIAN_PROCESS_ROWS = 700


def seven_classifiers(
    settings: AllStarSettings, shape: tuple[int, ...]
) -> dict[str, BaseEstimator]:
    """Those that the paper tried, for a matrix of this shape."""
    seed, (rows, columns) = settings.seed, shape
    forest = RandomForestClassifier(
        settings.trees, min_samples_leaf=settings.leaf_size, random_state=seed
    )
    adaboost = AdaBoostClassifier(n_estimators=settings.rounds, random_state=seed)
    if not settings.as_published:
        # Tuned to train while the visitor waits.
        forest.set_params(max_samples=0.4, max_features=0.2)
        tree = DecisionTreeClassifier(max_depth=3, max_features=0.1)
        adaboost.set_params(estimator=tree, learning_rate=0.5)
    return {
        "random_forest": forest,
        "adaboost": adaboost,
        "mlp": MLPClassifier(
            (settings.neurons,),
            alpha=1.0,
            batch_size=512,
            learning_rate_init=0.01,
            max_iter=settings.epochs,
            random_state=seed,
        ),
        "svm": SVC(cache_size=60),
        "nearest_neighbours": KNeighborsClassifier(),
        "decision_tree": DecisionTreeClassifier(random_state=seed),
        # Its cost grows with the cube of its rows, so it gets a sample.
        "gaussian_process": BaggingClassifier(
            GaussianProcessClassifier(25 * RBF(np.sqrt(columns)), optimizer=None),
            n_estimators=1,
            max_samples=min(1.0, GAUSSIAN_PROCESS_ROWS / rows),
            bootstrap=False,
            random_state=seed,
        ),
    }
