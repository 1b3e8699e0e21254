"""How each base model works, with one of its parts opened up."""

from itertools import pairwise

import streamlit as st
from scipy.special import expit

from ...charts import of_models
from ...errors import quote
from ...evaluation.base_model_details import (
    MOST_NEURONS,
    boosting_rounds,
    figure,
    neuron_responses,
    tree_nodes,
)
from ...evaluation.training_steps import STEPS, TrainingSteps
from ...views import MapsView
from ..display import show_table
from ..state import Form


def _who(trained: TrainingSteps, case: int) -> str:
    """Plain text: it may hold a user's own words."""
    dot, (x, y) = trained.dots.loc[case], trained.data.feature_names
    return f"{dot['name']} ({x}: {figure(dot['x'])}, {y}: {figure(dot['y'])})"


def forest_tab(trained: TrainingSteps, case: int, form: Form[MapsView]) -> None:
    words = trained.data.words
    st.markdown(
        "A **decision tree** asks yes-or-no questions until it reaches a **leaf**. It answers with "
        f"the share of {words.positive}s among the training {words.case}s in that leaf. A **random "
        "forest** grows many trees, each on its own random sample of the training data, and "
        "averages their answers. A sample can hold a case twice, and then it counts twice. Each "
        "question may use only a random part of the features, so the trees differ even more."
    )
    nodes = tree_nodes(trained, form.control("tree", width=320), case)
    path = [node for node in nodes if node.is_on_path]
    forest = trained.probability("random_forest", STEPS, case)
    st.text(
        f"The green path is that of {_who(trained, case)}. This tree answers "
        f"{path[-1].positive_share:.0%}, and the average of all {STEPS} trees is {forest:.0%}."
    )
    steps = [f"{a.question} {b.answer}." for a, b in pairwise(path)]
    st.text("\n".join(steps))
    for key, shown in (("whole-tree", nodes), ("path-only", path)):
        with st.container(key=key):
            st.graphviz_chart(of_models.tree_diagram(shown, words), alt="The tree's path, in green")


def boosting_tab(trained: TrainingSteps, case: int, step: int) -> None:
    words, rounds = trained.data.words, boosting_rounds(trained, case).head(step)
    st.markdown(
        "**AdaBoost** adds one very small tree in each **round**. After a round, the training "
        f"{words.case}s that it got wrong are given more **weight**, so the next tree works "
        "harder on them. Each tree then votes for (+) or against (-). A tree with a smaller "
        "weighted error gets a larger vote. Learning from earlier mistakes in this way is "
        "**boosting**. The same question can return with another vote, because the weights change."
    )
    total = rounds["Total so far"].iloc[-1]
    st.text(
        f"These are the votes on {_who(trained, case)}, up to round {len(rounds)}. They add up to "
        f"{total:+.2f}, which is a probability of {expit(total):.0%}. A total of 0 would be 50%."
    )
    show_table(rounds, "AdaBoost's rounds", 2)


def network_tab(trained: TrainingSteps) -> None:
    x, y = map(quote, trained.data.feature_names)
    st.markdown(
        "An **MLP** (multilayer perceptron) is a neural network. Each of its **hidden neurons** "
        "draws one straight line, and responds more strongly the further a case is on one side of "
        "it. The output adds up these responses, each times a **weight**, and so the straight "
        "lines make a curve. An **epoch** is one pass through the training data, in which all the "
        "weights are adjusted a little.\n\n"
        f"Each square is one neuron after the last epoch, with {x} across and {y} upwards. More "
        "colour means a stronger response. A green neuron has a positive weight and raises the "
        "probability there. A brown one lowers it. The largest weights come first, up to "
        f"{MOST_NEURONS} of them. A neuron that responds nowhere is left out."
    )
    with st.container(horizontal=True):
        for weight, response in neuron_responses(trained):
            caption, picture = f"Weight {weight:+.2g}", of_models.neuron_image(response, weight)
            st.image(picture, caption, width=128, output_format="PNG", alt=f"A neuron. {caption}")
