"""The threshold panel that every study shares. It only reads a table of predictions."""

from collections.abc import Callable, Mapping

import streamlit as st

from ...charts import of_predictions
from ...charts.general import interval_chart
from ...evaluation.intervals import COULD_BE_CHANCE
from ...evaluation.metrics import METRIC_NAMES
from ...evaluation.summary import explanations, metrics_table, named_lists
from ...formats import counted, score_text, threshold_text
from ...glossary import meaning
from ...runs.comparison import Cut
from ...runs.run import Run
from ...views import View
from .. import lesson_banner
from ..charts import describe_charts, draw
from ..display import link_table
from ..downloads import download_buttons
from ..frame import Panels, tabs
from ..state import Form
from .component import Links, live_panel
from .costs import costs_panel
from .pinning import compare_panel

LONGEST_LIST = 500
MERGED = {
    "Hits and misses": ("hits-and-misses", "predicted-roster"),
    "Inside the model": ("inside-the-hybrid", "which-features-matter"),
    "Curves and costs": ("curves", "costs"),
    "Compare": ("all-models", "pin-and-compare"),
}
OVER_ALL_THRESHOLDS = ("Average precision", "ROC AUC", "Calibration", "Interval")


def threshold_panel(
    run: Run,
    view: type[View],
    pick_limit: int | None = None,
    *,
    links: Links | None = None,
    extra_tabs: Callable[[Cut], Panels] = lambda cut: {},
    extra_files: Mapping[str, tuple[str, Callable[[], bytes]]] | None = None,
) -> None:
    form, predictions = Form(view), run.predictions
    models = {predictions.link_name(model): model for model in predictions.models}
    names = {key: predictions.models[model] for key, model in models.items()}
    if form.value.model.startswith("own") and form.value.model not in models:
        # The visitor has removed that file, and needs no note about it.
        form.correct(model=None)
    model = models[form.one_of("model", names, predictions.link_name(predictions.headline))]
    scale = predictions.scale(model)
    starts_in_the_middle = scale.is_logarithmic and not form.is_set("threshold")
    threshold = scale.middle if starts_in_the_middle else scale.at(form.value.threshold)
    cut = Cut(run, model, threshold, form.value.beta)
    describe_charts(subject=run.title)
    # A lesson that asks about one tab shows that tab first.
    tabs_lead = lesson_banner.asks_about_a_tab()
    above, below = st.container(), st.container()
    with below if tabs_lead else above:
        live_panel(cut, form, pick_limit, links, is_below=tabs_lead)
    panels = {
        "hits-and-misses": ("Hits and misses", lambda: _named_lists(cut, links)),
        **extra_tabs(cut),
        "curves": ("Curves", lambda: _curves(cut, form)),
        "costs": ("Costs", lambda: costs_panel(cut, form)),
        "all-models": ("All models", lambda: _all_models(cut)),
        "what-the-scores-mean": ("What the scores mean", lambda: _formulas(cut)),
        "pin-and-compare": ("Pin and compare", lambda: compare_panel(cut)),
        "download": ("Download", lambda: download_buttons(cut, form.value, extra_files or {})),
    }
    merged = dict(MERGED)
    if predictions.brought and predictions.training is None:
        # This is what a table of scores is brought for, so it comes first.
        panels = {"costs": ("Choose a threshold", panels.pop("costs")[1]), **panels}
        del merged["Curves and costs"]
    with above if tabs_lead else below:
        tabs(form, "tab", panels, merged=merged)


def _named_lists(cut: Cut, links: Links | None) -> None:
    predictions = cut.run.predictions
    lists = named_lists(predictions, cut.model, cut.threshold, LONGEST_LIST)
    for column, (title, members) in zip(st.columns(3), lists.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            addresses = [links.start + links.endings[row] for row in members.index] if links else []
            link_table(members, title, {"Name": addresses}, most_height=420)
    if predictions.unscored:
        st.markdown(f"**{predictions.words.positive}s {predictions.words.unscored}**")
        st.text(", ".join(predictions.unscored))


def _curves(cut: Cut, form: Form[View]) -> None:
    predictions = cut.run.predictions
    others = predictions.models if form.control("every_curve") else [predictions.baseline]
    models = list(dict.fromkeys([cut.model, *others]))
    drawn = [
        of_predictions.curve("Precision-recall", predictions, models, cut.threshold),
        of_predictions.curve("ROC", predictions, models, cut.threshold),
        of_predictions.trade_off(predictions, cut.model, cut.threshold, cut.beta),
    ]
    if predictions.scale(cut.model).is_probability:
        drawn.insert(2, of_predictions.calibration(predictions, models))
    places = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for place, picture in zip(places, drawn, strict=False):
        with place:
            draw(picture)


def _all_models(cut: Cut) -> None:
    predictions, names = cut.run.predictions, cut.run.predictions.models
    left, right = st.columns([4, 3], gap="medium")
    with left:
        st.markdown("**Every model over all thresholds, with 95% intervals**")
        scoreboard = predictions.scoreboard("average_precision", "auc")
        if in_training := predictions.training_precision:
            scores = [score_text(in_training.get(model, float("nan"))) for model in names]
            scoreboard.insert(2, "Average precision in training", scores)
        link_table(scoreboard, "Scores over all thresholds")
        if in_training:
            st.caption(
                "A model that scores much higher on its training data than held out is "
                "overfitting. To save time, the training score uses only part of the training data."
            )
    with right:
        differences = {
            name: predictions.interval("average_precision", model, minus=cut.model)
            for model, name in names.items()
            if model != cut.model
        }
        title = f"Each model minus {predictions.safe_name(cut.model)}. {COULD_BE_CHANCE}"
        draw(interval_chart(differences, "Difference in average precision", title))
    alike = predictions.alike(cut.model)
    table = metrics_table(alike, cut.threshold, cut.beta)
    table["F-beta"] = [
        str(predictions.f_beta_interval(model, cut.threshold, cut.beta)) for model in alike.models
    ]
    threshold = threshold_text(cut.threshold)
    st.markdown(f"**At threshold {threshold} and beta {cut.beta:g}.** F-beta has a 95% interval.")
    link_table(table, "Every model at this threshold")
    if unscored := len(predictions.unscored):
        left_out = counted(unscored, predictions.words.positive)
        st.caption(f"These scores leave out {left_out} that the filters removed.")


def _formulas(cut: Cut) -> None:
    counts = cut.run.predictions.counts(cut.model, cut.threshold)
    values = counts.metrics(cut.beta)
    st.markdown(
        "A hit is a **true positive**, a wrong pick is a **false positive**, and a miss is a "
        "**false negative**. A case that is correctly left out is a **true negative**. The "
        "baseline is "
        f"“{cut.run.predictions.safe_name(cut.run.predictions.baseline)}” at the same threshold."
    )
    for key, (sentence, formula, filled) in explanations(
        counts, cut.beta, cut.run.predictions
    ).items():
        st.markdown(
            f"**{METRIC_NAMES[key]}.** {sentence}  \n"
            f"{formula} = {filled} = **{score_text(values[key])}**"
        )
    st.markdown(
        "**Picks.** The number of cases that reach the threshold.  \n"
        f"hits + wrong picks = {counts.hits:,} + {counts.wrong_picks:,} = **{counts.picks:,}**"
    )
    st.markdown(
        "The next scores do not depend on the threshold. You can see them in the tabs “Compare” "
        "and “Curves and costs”."
    )
    for term in OVER_ALL_THRESHOLDS:
        st.markdown(f"**{term}.** {meaning(term)}")
