"""The threshold panel that every study shares. It only reads a table of predictions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from ...charts import of_models, of_predictions
from ...charts.general import interval_chart
from ...evaluation.cases import curve_of
from ...evaluation.hybrid import COMBINERS
from ...evaluation.intervals import COULD_BE_CHANCE
from ...evaluation.summary import metrics_table, named_lists, with_intervals
from ...formats import csv_bytes, score_text, threshold_text
from ...runs.comparison import HISTORY_NOTE, OperatingPoint
from ...runs.run import Run
from ...views import ProjectorView, View
from .. import address, lesson_banner
from ..charts import describe_charts, draw
from ..display import link_table
from ..downloads import Files, download_button, download_buttons
from ..frame import Panels, tabs
from ..history import History, history_of
from ..state import Form
from ..training import compute_about
from .component import Links, live_panel
from .costs import costs_panel
from .groups import groups_on_screen, groups_panel

LONGEST_LIST, MOST_CASES_IN_THE_SERVER = 500, 3000
MERGED = {
    "Hits and misses": ("hits-and-misses", "predicted-roster"),
    "Inside the model": ("inside-the-hybrid", "which-features-matter"),
    "Curves and costs": ("curves", "costs"),
}


def threshold_panel(
    run: Run,
    view: type[View],
    pick_limit: int | None = None,
    *,
    links: Links | None = None,
    extra_tabs: Callable[[OperatingPoint], Panels] = lambda cut: {},
    extra_files: Callable[[OperatingPoint], Files] = lambda cut: {},
    training_precision: Callable[[], Mapping[str, float]] | None = None,
    come_back: Callable[[], None] | None = None,
) -> None:
    """`come_back` returns to this run from a later one, where the link cannot."""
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
    whole = OperatingPoint(run, model, threshold, form.value.beta)
    hidden = COMBINERS - {model, *predictions.user_models}
    cut = replace(whole, run=replace(run, predictions=predictions.without(*sorted(hidden))))
    describe_charts(subject=run.title)
    history = history_of(run.study if come_back else f"{run.study} on {address.page()}")
    earlier, its_name = history.earlier(cut, run)
    change = (earlier, its_name) if earlier and (come_back or run.recipe) else None
    is_presenting = Form(ProjectorView).value.present
    # A lesson that asks about one tab shows that tab first.
    tabs_lead = lesson_banner.asks_about_a_tab() and not is_presenting
    above, below = st.container(key="present" if is_presenting else None), st.container()
    with below if tabs_lead else above:
        live_panel(cut, change, form, form.value.at_most or pick_limit, links, is_below=tabs_lead)
    history.add(run, come_back or partial(_restore_link, address.written(), view))
    if is_presenting:
        return
    can_train = run.cases and predictions.training is not None
    history_table = partial(history.table, cut)
    panels = {
        "hits-and-misses": ("Hits and misses", lambda: _named_lists(cut, links)),
        **extra_tabs(whole),
        "groups": ("Groups", lambda: groups_panel(whole, form)),
        "curves": ("Curves", lambda: _curves(cut, form)),
        "costs": ("Costs", lambda: costs_panel(cut, form)),
        "all-models": ("Compare models", lambda: _all_models(cut, training_precision)),
        **({"more-data": ("More data", lambda: _more_data(run))} if can_train else {}),
        "pin-and-compare": ("History", lambda: _history(history, cut)),
        "download": (
            "Download",
            lambda: download_buttons(
                whole,
                form.value,
                groups_on_screen(whole, form.value),
                history_table,
                extra_files(whole),
            ),
        ),
    }
    merged = dict(MERGED)
    if predictions.user_models and predictions.training is None:
        # This is what a table of scores is brought for, so it comes first.
        panels = {"costs": ("Choose a threshold", panels.pop("costs")[1]), **panels}
        del merged["Curves and costs"]
    with above if tabs_lead else below:
        tabs(form, "tab", panels, merged=merged)


def _restore_link(earlier: address.Query, view: type[View]) -> None:
    """The threshold, the model and the tab stay as they are now."""
    staying = {view.prefix + name for name in View.specs()}
    address.edit({name: earlier.get(name) for name in {*earlier, *address.written()} - staying})


def _history(history: History, cut: OperatingPoint) -> None:
    table, run = history.table(cut), cut.run
    keys = list(table.index)

    def compare_with(row: int) -> None:
        history.chosen = "" if history.chosen == keys[row] else keys[row]

    against = "the run before it"
    if history.chosen in history.visits:
        against = f"run {history.visits[history.chosen].number}. Press its Compare again to stop"
    st.markdown(
        f"Each run is compared with {against}. {HISTORY_NOTE} Both follow the threshold, which is "
        f"now {threshold_text(cut.threshold)}. A reload starts a new history."
    )
    buttons = {
        "Go back": lambda row: history.visits[keys[row]].come_back(),
        "Compare": compare_with,
    }
    link_table(table, "The runs of this visit", buttons=buttons)
    content = partial(csv_bytes, table)
    download_button("History (CSV)", f"{run.title} history", ".csv", run.is_demo, content)


def _more_data(run: Run) -> None:
    noun = run.predictions.words.case
    curve = compute_about(run, curve_of, run.cases, run.settings, noun)
    st.markdown(f"**Would more data help?** {curve.reading}")
    draw(of_models.learning_curves(curve, f"Training {noun}s"))
    st.caption(
        "Each model trains on more and more of the training data. It is tested each time on the "
        "same quarter of that data, which it never sees. The solid lines are those held-out "
        "scores, and the dashed ones are the scores in training. If a solid line still rises at "
        "the right, more data would help. If it is flat, try better features instead."
    )


def _named_lists(cut: OperatingPoint, links: Links | None) -> None:
    predictions = cut.run.predictions
    lists = named_lists(predictions, cut.model, cut.threshold, LONGEST_LIST)
    for column, (title, members) in zip(st.columns(3), lists.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            addresses = [links.start + links.endings[row] for row in members.index] if links else []
            link_table(members, title, {"Name": addresses}, most_height=420)
    if predictions.unscored:
        st.caption(f"A miss with no probability was {predictions.words.unscored}.")


def _curves(cut: OperatingPoint, form: Form[View]) -> None:
    predictions = cut.run.predictions
    others = predictions.models if form.control("every_curve") else [predictions.baseline]
    models = list(dict.fromkeys([cut.model, *others]))
    drawn = [
        of_predictions.curve("Precision-recall", predictions, models, cut.threshold),
        of_predictions.curve("ROC", predictions, models, cut.threshold),
        of_predictions.trade_off(predictions, cut.model, cut.threshold, cut.beta),
    ]
    if predictions.scale(cut.model).is_probability:
        drawn.insert(2, of_predictions.calibration(predictions, *models))
    places = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for place, picture in zip(places, drawn, strict=False):
        with place:
            draw(picture)


def _all_models(
    cut: OperatingPoint, training_precision: Callable[[], Mapping[str, float]] | None
) -> None:
    predictions, names = cut.run.predictions, cut.run.predictions.models
    in_training = training_precision() if training_precision else predictions.training_precision
    if len(predictions.table) > MOST_CASES_IN_THE_SERVER:
        predictions = compute_about(cut.run, with_intervals, predictions, cut.model)
    left, right = st.columns([4, 3], gap="medium")
    with left:
        st.markdown("**Every model over all thresholds, with 95% intervals**")
        scoreboard = predictions.scoreboard("average_precision", "auc")
        if in_training:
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
