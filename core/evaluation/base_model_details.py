"""Look inside the trained models: a tree's questions, AdaBoost's rounds, and the MLP's neurons."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from .training_steps import GRID, TrainingSteps, votes

# A tree is shown whole down to this depth, and below it only along one case's path.
WHOLE_DEPTH = 2
MOST_NEURONS = 16


@dataclass(frozen=True)
class Node:
    number: int
    parent: int | None
    # The answer to the parent's question that leads here.
    answer: str
    # Blank for a leaf.
    question: str
    cases: int
    positive_share: float
    is_on_path: bool


def question(trained: TrainingSteps, tree: DecisionTreeClassifier, node: int) -> str:
    """As in "Points at least 21.4?", with the lowest real value that answers yes."""
    feature = tree.tree_.feature[node]
    if feature < 0:
        return ""
    values = trained.points[:, feature]
    lowest = values[values.astype(np.float32) > tree.tree_.threshold[node]].min()
    return f"{trained.data.feature_names[feature]} at least {figure(lowest)}?"


def figure(value: float) -> str:
    """With every digit, and no comma in a year."""
    return f"{value:z{',' if abs(value) >= 10_000 else ''}.12g}"


def tree_nodes(trained: TrainingSteps, number: int, case: int) -> list[Node]:
    """The top of one of the forest's trees, and the whole way down for one of the dots."""
    tree = trained.fitted["random_forest"].estimators_[number - 1]
    path, inner = set(tree.decision_path(trained.points[[case]]).indices), tree.tree_
    nodes: list[Node] = []

    def visit(node: int, parent: int | None, answer: str, depth: int) -> None:
        asked, share = question(trained, tree, node), inner.value[node, 0, 1]
        cases = int(inner.weighted_n_node_samples[node])
        nodes.append(Node(node, parent, answer, asked, cases, share, node in path))
        if asked and (depth < WHOLE_DEPTH or node in path):
            visit(inner.children_left[node], node, "No", depth + 1)
            visit(inner.children_right[node], node, "Yes", depth + 1)

    visit(0, None, "", 0)
    return nodes


def boosting_rounds(trained: TrainingSteps, case: int) -> pd.DataFrame:
    boost, point = trained.fitted["adaboost"], trained.points[[case]]
    rounds = len(boost.estimators_)
    for_the_case = votes(boost, point)[:rounds, 0]
    return pd.DataFrame(
        {
            "Round": range(1, rounds + 1),
            "This round's tree": [_rule(trained, tree) for tree in boost.estimators_],
            "Answer": [_first_answer(tree, point[0]) for tree in boost.estimators_],
            "Weighted error": boost.estimator_errors_[:rounds],
            "Vote": for_the_case,
            "Total so far": for_the_case.cumsum(),
        }
    )


def _rule(trained: TrainingSteps, tree: DecisionTreeClassifier) -> str:
    asked = question(trained, tree, 0)
    if tree.get_depth() != 1:
        return f"{asked} Then more questions." if asked else "It asks nothing."
    _, if_no, if_yes = ("for" if share > 0.5 else "against" for share in tree.tree_.value[:, 0, 1])
    if if_no == if_yes:
        return f"{asked} It votes {if_yes}, whether the answer is yes or no."
    return f"{asked} If yes, it votes {if_yes}. If no, {if_no}."


def _first_answer(tree: DecisionTreeClassifier, point: np.ndarray) -> str:
    path = tree.decision_path([point]).indices
    if len(path) == 1:
        return ""
    return "Yes" if path[1] == tree.tree_.children_right[0] else "No"


def neuron_responses(trained: TrainingSteps) -> list[tuple[float, np.ndarray]]:
    """Hidden neurons, by the size of their output weights, each with its map from 0 to 1."""
    scaler, network = trained.fitted["mlp"]
    cells = np.column_stack([values.ravel() for values in np.meshgrid(*trained.axes)])
    outputs = np.maximum(scaler.transform(cells) @ network.coefs_[0] + network.intercepts_[0], 0)
    weights, highest = network.coefs_[1][:, 0], outputs.max(axis=0)
    strongest = [n for n in np.argsort(-np.abs(weights)) if highest[n] > 0][:MOST_NEURONS]
    return [(weights[n], outputs[:, n].reshape(GRID, GRID) / highest[n]) for n in strongest]
