"""The tab that prices the two kinds of mistake, and chooses a threshold for a user's scores."""

import streamlit as st

from ...charts import of_predictions
from ...evaluation.costs import Costs
from ...evaluation.summary import hindsight_text
from ...formats import counted, exact_text
from ...runs.comparison import OperatingPoint
from ...runs.decision import beside_the_plain_choices
from ...views import View
from ..binding import button
from ..charts import draw
from ..display import link_table
from ..state import Form


def costs_panel(point: OperatingPoint, form: Form[View]) -> None:
    predictions = point.run.predictions
    if point.model in predictions.user_models:
        _offer(point, form, "f-beta", *hindsight_text(predictions, point.model, point.beta))
        st.caption(
            "In hindsight means chosen on the same cases that it is judged on, which makes it look "
            "too good. Cross-validation chooses a threshold on four fifths of the cases and tries "
            "it on the other fifth, many times over. To choose by cost, say what a mistake costs."
        )
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        with st.container(horizontal=True):
            costs = Costs(form.control("miss_cost"), form.control("wrong_pick_cost"))
            at_most = form.control("at_most")
        _describe(point, form, costs)
        if at_most:
            lowest = predictions.threshold_for(point.model, at_most)
            text = f"For at most {counted(at_most, 'pick')} here, use **{exact_text(lowest)}**."
            _offer(point, form, "limit", lowest, text)
    with picture:
        draw(of_predictions.costs(predictions, point.model, point.threshold, costs))
        link_table(beside_the_plain_choices(point, costs), "The cost beside that of plain choices")
    note = "The curve's lowest point is known only afterwards, so new cases will cost a bit more."
    if predictions.scale(point.model).is_probability:
        note += (
            f" For a perfectly calibrated model, the best threshold is {costs.break_even:.3g}. "
            "That is the cost of a wrong pick, divided by the sum of the two costs."
        )
    st.caption(note)


def _describe(point: OperatingPoint, form: Form[View], costs: Costs) -> None:
    predictions = point.run.predictions
    total = costs.total(predictions, point.model, point.threshold)
    threshold = exact_text(point.threshold)
    st.subheader(f"At threshold {threshold}, the mistakes cost {total:,.10g}", anchor=False)
    st.markdown(costs.describe(predictions.counts(point.model, point.threshold)))
    if point.model in predictions.user_models:
        _offer(point, form, "cost", *hindsight_text(predictions, point.model, costs))
    elif (cheapest := costs.cheapest_threshold(predictions, point.model)) is not None:
        text = (
            f"On the training data the cheapest threshold is **{exact_text(cheapest)}**. Here it "
            f"would cost **{costs.total(predictions, point.model, cheapest):,.10g}**."
        )
        _offer(point, form, "cost", cheapest, text)
    else:
        st.markdown("This model has no training scores on which to choose a threshold.")


def _offer(point: OperatingPoint, form: Form[View], goal: str, threshold: float, text: str) -> None:
    position = point.run.predictions.scale(point.model).position_of(threshold)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(text)
        label = "Keep to the limit" if goal == "limit" else "Use that threshold"
        button(label, f"use:{goal}", on_click=form.set, kwargs={"threshold": position})
