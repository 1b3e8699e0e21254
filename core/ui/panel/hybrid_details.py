"""The tab that opens the hybrid up."""

from collections import Counter
from collections.abc import Mapping

import pandas as pd
import streamlit as st

from ...charts.network import network_svg
from ...evaluation.hybrid_details import disagreements, most_disputed, overruled, weights_table
from ...evaluation.summary import metrics_table
from ...formats import counted, listed
from ...models.hybrid import HybridClassifier
from ...runs.comparison import OperatingPoint
from ...views import View
from ..display import card, card_row, link_table, show_table
from ..state import Form

LONGEST_LIST = 500


def inside_panel(
    point: OperatingPoint,
    form: Form[View],
    hybrid: HybridClassifier,
    case_ids: pd.Series,
    published: Mapping[str, float] | None = None,
) -> None:
    """`case_ids` name the cases in links."""
    predictions, models = point.run.predictions, list(hybrid.estimators_)
    names = [predictions.models[model] for model in models]
    disputed = disagreements(predictions, models, point.threshold)
    _network(point, form, hybrid, case_ids)

    cases = counted(len(disputed), predictions.words.case)
    st.subheader(f"At threshold {point.threshold:g}, the models disagree on {cases}", anchor=False)
    if len(disputed):
        right = Counter(", ".join(disputed["Right"].tolist()).split(", "))
        tally = ", ".join(f"{name} {right[name]:,}" for name in [*names, "Hybrid"])
        st.markdown(f"On these, each model was right this many times: {tally}.")
        show_table(disputed.head(LONGEST_LIST), "Where the models disagree", 3)
    if names_overruled := overruled(predictions, models, point.threshold):
        st.text(f"The hybrid overrules all of its models on: {listed(names_overruled, 10)}.")

    st.subheader("Two simpler ways to combine the models", anchor=False)
    others = (model for model in predictions.models if model not in ("hybrid", "weighted", "union"))
    scores = metrics_table(predictions.without(*others), point.threshold, point.beta)
    link_table(scores, "Three ways to combine the models")
    weights = pd.DataFrame({"Model": names, "Weight": hybrid.weights_.to_numpy()})
    if published and list(published) == models:
        weights["Published weight"] = list(published.values())
    st.caption(
        "The union picks whatever any model picks. The weighted average has the weights below. "
        "They add up to 1, and give the smallest squared error on the training data. "
        "If one is near 1, the other models add little to that one. Unlike the network's weights, "
        "these can be below 0."
    )
    link_table(weights, "The weighted average's weights")


def _network(
    point: OperatingPoint, form: Form[View], hybrid: HybridClassifier, case_ids: pd.Series
) -> None:
    predictions, models = point.run.predictions, list(hybrid.estimators_)
    table, names = predictions.table, [predictions.models[model] for model in models]
    places = most_disputed(predictions, *models)[:LONGEST_LIST]
    ids = case_ids.iloc[places].tolist()
    labels = dict(zip(ids, predictions.labels.iloc[places].tolist(), strict=True))
    if form.value.case not in labels:
        form.override(case=None)
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        case = table.iloc[places[ids.index(form.choose("case", labels, ids[0]))]]
        with card_row():
            for model in ("hybrid", "weighted", "union"):
                card(predictions.models[model], f"{case[model]:.3f}")
        st.text(
            f"{predictions.words.positive}: {'yes' if case[predictions.truth_column] else 'no'}"
        )
    with picture:
        is_dark = st.context.theme.type == "dark"
        st.image(
            network_svg(hybrid.network_, names, case[models].to_numpy(), dark=is_dark),
            width=520,
            alt="The network's inputs: "
            + ", ".join(
                f"{name} {case[model]:.2f}" for name, model in zip(names, models, strict=True)
            ),
        )
    st.caption(
        "The list starts with the cases about which the models disagree most. A line's width is "
        "its fitted weight. No weight is negative, so a higher input never lowers the output. "
        "Each neuron adds up what reaches it, plus a constant called its bias, and squeezes the "
        "sum between 0 and 1. The union is the highest of the inputs."
    )
    with st.expander("Every weight"):
        show_table(weights_table(hybrid.network_, names), "The weights", 2, height="content")
