"""The whole view: the maps, each model's complexity, overfitting, and a look inside."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...charts import of_models
from ...errors import quote
from ...evaluation.training_steps import BASE_MODELS, COMPLEXITIES, STEPS, TrainingSteps
from ...formats import counted, listed
from ...models.hybrid import HYBRID_NAMES
from ...nba.finding import searchable
from ...views import Complexity, MapsView
from ..charts import draw
from ..frame import tabs
from ..state import Form
from ..training import replacing
from .base_model_details import boosting_tab, forest_tab, network_tab
from .component import live_maps

Curves = Callable[[Complexity], pd.DataFrame]
# A gap this wide between the two scores is worth a student's notice.
CLEAR_GAP = 0.12
# Below this training score, a model has learned little.
POOR = 0.5
FEWEST_LEAVES = 15
ENOUGH_POSITIVES = 50


def watch_view(
    form: Form[Any],
    watch: Callable[[Complexity], TrainingSteps],
    curves: Curves,
    controls: DeltaGenerator,
    hybrid_tab: Callable[[], None],
    training_cases: int = Complexity.rows,
) -> None:
    """`controls` holds the choice of features, and has room for that of a case."""
    if not form.is_set("leaf_size"):
        # With leaves too large for a small table, a tree could not ask a single question.
        most = min(Complexity.leaf_size, training_cases / FEWEST_LEAVES)
        sizes = COMPLEXITIES["random_forest"][1]
        form.override(leaf_size=next(size for size in sizes if size <= max(most, 2)))
    maps_place = st.container(key="maps-place")
    _complexity_controls(form)
    with st.container(horizontal=True):
        form.control("rows")
        form.control("seed")
    settings, step = Complexity.among(vars(form.value)), form.value.step
    with maps_place:
        with replacing():
            trained = watch(settings)
        with controls:
            case = _choose_case(form, trained)
        live_maps(trained, form, case)
    tabs(
        form,
        "section",
        {
            "overfitting": ("Overfitting", partial(_overfitting, form, trained, curves)),
            "random-forest": ("Inside the forest", partial(forest_tab, trained, case, form)),
            "adaboost": ("Inside AdaBoost", partial(boosting_tab, trained, case, step)),
            "mlp": ("Inside the MLP", partial(network_tab, trained)),
            "hybrid": ("Inside the hybrid", partial(_hybrid, trained, case, step, hybrid_tab)),
        },
    )


def _complexity_controls(form: Form[MapsView]) -> None:
    *columns, last = st.columns(4, gap="medium", vertical_alignment="center")
    for column, (name, values) in zip(columns, COMPLEXITIES.values(), strict=True):
        # A link may give a value between these.
        options = sorted({*values, getattr(form.value, name)}, reverse=values[0] > values[-1])
        with column:
            form.control(name, st.select_slider, options=options)
    is_overfit = form.value.leaf_size == 1
    last.button(
        "Undo the overfitting" if is_overfit else "Make the forest overfit",
        on_click=form.set,
        kwargs={"leaf_size": None if is_overfit else 1},
        width="stretch",
    )


def _choose_case(form: Form[MapsView], trained: TrainingSteps) -> int:
    """The highlighted case's place among the dots. Positives at the top right lead the list."""
    dots = trained.dots
    order = dots.assign(place=dots["x"].rank() + dots["y"].rank())
    order = order.sort_values(["truth", "place"], ascending=False)
    # A player's name is followed by his season.
    labels = (searchable(label.rpartition(" ")[0], label) for label in order["name"])
    names = dict(zip(order["key"], labels, strict=True))
    if form.value.case not in names:
        everyone = trained.data.cases
        for name in everyone.loc[everyone["key"] == form.value.case, "name"]:
            why = f"{quote(name)} is not in this sample, or lacks one of these two features."
            form.override(why, case=None)
    key = form.choose(
        "case", names, order.loc[~order["held_out"], "key"].iloc[0], filter_mode="contains"
    )
    return int(dots["key"].eq(key).idxmax())


def _overfitting(form: Form[MapsView], trained: TrainingSteps, curves_for: Curves) -> None:
    words, dots = trained.data.words, trained.dots
    st.markdown(
        "A model **overfits** when it learns the accidents of its training data, and not only the "
        f"pattern. It then scores better in training, and worse on held-out {words.case}s, which "
        "it has never seen. Only the held-out score tells how it would do on new ones. The score "
        f"here is **average precision**, which is 1 when every {words.positive} is ranked above "
        f"every {words.negative}.\n\n{_verdict(trained, form.value.step)}"
    )
    # The curves cover every complexity, so moving one of the three controls trains nothing here.
    usual = Complexity(rows=form.value.rows, seed=form.value.seed)
    curves = curves_for(usual)
    for column, (model, (name, _)) in zip(st.columns(3), COMPLEXITIES.items(), strict=True):
        axis = Complexity.specs()[name].label.split(": ")[1].capitalize()
        with column:
            draw(of_models.complexity(curves, model, axis, getattr(form.value, name)))
    held_out = int(dots["held_out"].sum())
    available = int((~trained.data.cases["held_out"]).sum())
    st.caption(
        "In each chart the model grows more complex to the right, and the large dots mark your "
        "choice. An MLP is slow to overfit two features, because its boundary is smooth and it "
        f"trains for only {STEPS} epochs. The three models train on a "
        f"random sample of {len(dots) - held_out:,} of the {available:,} training {words.case}s. "
        f"They are tested on {counted(held_out, words.case)} from {trained.data.held_out}."
    )


def _verdict(trained: TrainingSteps, step: int) -> str:
    overfit, poor = [], []
    for model in BASE_MODELS:
        training, held_out = trained.precisions[model][step - 1]
        if training - held_out >= CLEAR_GAP:
            overfit.append(
                f"**{HYBRID_NAMES[model]} overfits here:** it scores {training:.2f} in training, "
                f"but only {held_out:.2f} held out."
            )
        elif training < POOR:
            poor.append(HYBRID_NAMES[model])
    sentences = [*overfit, _advice_on_a_gap(trained)] if overfit else []
    if poor:
        sentences.append(
            f"At step {step}, the score is low even in training for: {listed(poor)}. That is "
            "**underfitting**. The model is too simple, or these two features say too little."
        )
    return " ".join(sentences) or (
        f"At step {step}, no model overfits much. A small gap is normal, because the two scores "
        "come from different cases. Press “Make the forest overfit” to see the gap grow."
    )


def _advice_on_a_gap(trained: TrainingSteps) -> str:
    fewest = int(trained.dots.groupby("held_out")["truth"].sum().min())
    if fewest >= ENOUGH_POSITIVES:
        return "Compare the map under the training and the held-out dots."
    positives = counted(fewest, trained.data.words.positive)
    return f"But one of these scores rests on only {positives}, so part of the gap may be chance."


def _hybrid(
    trained: TrainingSteps, case: int, step: int, where_it_is_drawn: Callable[[], None]
) -> None:
    st.markdown(
        "The **hybrid** is a very small neural network whose inputs are the three models' "
        "probabilities. Learning how to combine other models is called **stacking**. It must learn "
        "from cases that the three never trained on, or it would trust the one that overfits most. "
        f"Here {counted(trained.kept_back, trained.data.words.case)} are kept back for that. "
        "When the three models agree, stacking gains little, and can score just below the best."
    )
    dot = trained.dots.loc[case]
    *inputs, output = [
        f"{HYBRID_NAMES[model]} {trained.probability(model, step, case):.2f}"
        for model in trained.frames
    ]
    st.text(
        f"For {dot['name']} at step {step}, the inputs are {listed(inputs)}. The output is "
        f"{output}. The network has learned how much to trust each of them."
    )
    where_it_is_drawn()
