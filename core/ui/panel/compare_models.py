"""The tab that compares a run's models, by the same measure as the verdict."""

from collections.abc import Callable, Mapping

import streamlit as st

from ...charts.general import interval_chart
from ...evaluation.intervals import COULD_BE_CHANCE
from ...evaluation.summary import metrics_table, ranked_models
from ...evaluation.verdict import against_each
from ...formats import score_text, threshold_text
from ...runs.comparison import OperatingPoint
from ..charts import draw
from ..display import link_table


def compare_models(
    point: OperatingPoint, training_precision: Callable[[], Mapping[str, float]] | None
) -> None:
    predictions = point.run.predictions
    in_training = training_precision() if training_precision else predictions.training_precision
    left, right = st.columns(2, gap="medium")
    with left:
        _ranked(point, in_training or {})
    with right:
        _differences(point)
    _held_out(point)


def _ranked(point: OperatingPoint, in_training: Mapping[str, float]) -> None:
    predictions = point.run.predictions
    table = ranked_models(predictions)
    if in_training:
        scores = [score_text(in_training.get(model, float("nan"))) for model in table.index]
        table["On its own training data"] = scores
    st.markdown("**Every model's average precision, from the best down**")
    link_table(table, "The models by average precision")
    if in_training:
        st.caption(
            "A model that scores much higher on its own training data is overfitting. To save "
            "time, that score uses only part of the training data."
        )


def _differences(point: OperatingPoint) -> None:
    predictions = point.run.predictions
    verdicts = against_each(predictions, point.model)
    if differences := {predictions.models[model]: v.interval for model, v in verdicts.items()}:
        title = f"Each model minus {predictions.safe_name(point.model)}. {COULD_BE_CHANCE}"
        draw(interval_chart(differences, "Difference in average precision", title))


def _held_out(point: OperatingPoint) -> None:
    predictions = point.run.predictions
    alike = predictions.alike(point.model)
    table = metrics_table(alike, point.threshold, point.beta)
    table["F-beta"] = [
        str(predictions.f_beta_interval(model, point.threshold, point.beta))
        for model in alike.models
    ]
    st.markdown("**On the held-out data, over all thresholds.** The brackets hold 95% intervals.")
    link_table(predictions.scoreboard("average_precision", "auc"), "Scores over all thresholds")
    threshold = threshold_text(point.threshold)
    st.markdown(f"**On the held-out data, at threshold {threshold} and beta {point.beta:g}.**")
    link_table(table, "Every model at this threshold")
