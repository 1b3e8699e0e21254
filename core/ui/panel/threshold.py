"""The threshold panel that every study shares. It only reads a table of predictions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from ...charts import of_models, of_predictions
from ...evaluation.cases import curve_of
from ...evaluation.costs import Costs
from ...evaluation.summary import named_lists
from ...formats import csv_bytes
from ...models.hybrid import COMBINERS
from ...runs.comparison import HISTORY_NOTE, OperatingPoint
from ...runs.report import Student
from ...runs.run import Run
from ...views import ProjectorView, View
from .. import lesson_banner
from ..charts import describe_charts, draw
from ..display import link_table
from ..downloads import Files, download_button, download_buttons
from ..frame import Panels, tabs
from ..guide import FeatureChoice, guide_for, send_hints
from ..history import History
from ..private_names import link_name
from ..state import Form
from ..training import compute_about, replacing
from .change import last_change, remember
from .compare_models import compare_models
from .component import Links, live_panel
from .costs import costs_panel
from .groups import groups_on_screen, groups_panel, held_out_members, rule_on_screen

LONGEST_LIST = 500
# Each tab's question, and the parts that answer it. A study has only some of these parts.
QUESTIONS = {
    "Who was picked?": ("hits-and-misses", "predicted-roster", "groups", "new-rows"),
    "Which threshold?": ("curves", "costs"),
    "Which model, and why?": (
        "all-models",
        "inside-the-hybrid",
        "which-features-matter",
        "more-data",
    ),
    "What have I tried?": ("history",),
    "What can I download?": ("download",),
}


def operating_point(run: Run, form: Form[View]) -> OperatingPoint:
    """The model and the threshold that the link names."""
    predictions = run.predictions
    models = {link_name(predictions, model): model for model in predictions.models}
    names = {key: predictions.models[model] for key, model in models.items()}
    if form.value.model.startswith("own") and form.value.model not in models:
        # The visitor has removed that file, and needs no note about it.
        form.override(model=None)
    leading = link_name(predictions, predictions.headline)
    model = models[form.one_of("model", names, leading)]
    return OperatingPoint(run, model, _threshold(run, model, form), form.value.beta)


def _threshold(run: Run, model: str, form: Form[View]) -> float:
    """The link's threshold. If it has none, one that suits these scores."""
    scale = run.predictions.scale(model)
    if not form.is_set("threshold"):
        usual = scale.middle if scale.is_logarithmic else run.usual_threshold(model)
        if usual is not None:
            return usual
    return scale.at(form.value.threshold)


def verdict_without_the_panel(run: Run) -> None:
    """For a tab that shows the leading model in another way. A click still gets its verdict."""
    now = OperatingPoint(run, run.predictions.headline, 0.5, 1.0)
    change = last_change(remember(now), now)
    with st.container(key="large-data"):
        if run.hints:
            send_hints(run.hints)
    with st.container(key="verdict"):
        if change:
            model, comparison = run.predictions.models[now.model], change.comparison
            st.info(
                f"**{comparison.opening}** {comparison.reason} The model is “{model}”. "
                f"{change.details}"
            )


def threshold_panel(
    run: Run,
    view: type[View],
    *,
    links: Links | None = None,
    features: FeatureChoice | None = None,
    extra_tabs: Callable[[OperatingPoint], Panels] = lambda point: {},
    extra_files: Callable[[OperatingPoint], Files] = lambda point: {},
    new_rows: Callable[[OperatingPoint], pd.DataFrame | None] = lambda point: None,
    training_precision: Callable[[], Mapping[str, float]] | None = None,
    come_back: Callable[[], None] | None = None,
    also_trained: Sequence[str] = (),
) -> None:
    """The last two tell History how to return to this run; see `remember`."""
    form, predictions = Form(view), run.predictions
    whole = operating_point(run, form)
    # The hybrid's two simpler combiners are shown only inside the hybrid.
    hidden = sorted(COMBINERS - {whole.model, *predictions.user_models})
    shown_run = replace(run, predictions=predictions.without(*hidden))
    point = replace(whole, run=shown_run)
    describe_charts(subject=run.title, beta="" if point.beta == 1 else f"Beta is {point.beta:g}")
    with replacing():
        guide = guide_for(run, features, is_searching=form.value.search)
    history = remember(whole, come_back, also_trained)
    change = last_change(history, point) if come_back or run.recipe else None
    is_presenting = Form(ProjectorView).value.present
    # A lesson that asks about one tab shows that tab first.
    tabs_lead = lesson_banner.asks_about_a_tab() and not is_presenting
    above, below = st.container(key="present" if is_presenting else None), st.container()
    with below if tabs_lead else above:
        live_panel(point, change, guide, form, links, is_below=tabs_lead)
    if is_presenting:
        return
    can_train = run.cases and predictions.training is not None

    def download() -> None:
        # Only the first drawing shows progress here. A button that moved would lose its click.
        with st.container():
            choices = replace(_choices_for_the_report(whole, form), new_rows=new_rows(whole))
        download_buttons(whole, choices, partial(history.table, point), extra_files(whole))

    panels = {
        "hits-and-misses": ("Hits and misses", lambda: _named_lists(point, links)),
        **extra_tabs(whole),
        "groups": (f"Groups of {predictions.words.case}s", lambda: groups_panel(whole, form)),
        "curves": ("Curves", lambda: _curves(point, form)),
        "costs": ("Costs", lambda: costs_panel(point, form)),
        "all-models": ("Compare models", lambda: compare_models(point, training_precision)),
        **({"more-data": ("More data", lambda: _more_data(run))} if can_train else {}),
        "history": ("History", lambda: _history(history, point)),
        "download": ("Download", download),
    }
    # A table of scores is brought to choose a threshold, so that part opens first.
    has_only_scores = predictions.user_models and predictions.training is None
    with above if tabs_lead else below:
        tabs(form, "tab", panels, opening="costs" if has_only_scores else "", questions=QUESTIONS)
    if guide:
        guide.train_the_ideas_ahead(run)


def _choices_for_the_report(point: OperatingPoint, form: Form[View]) -> Student:
    view, rule = form.value, rule_on_screen(point, form)
    groups = groups_on_screen(point, form)
    members = held_out_members(point, groups[0]) if groups and rule.group_thresholds else None
    costs = Costs(view.miss_cost, view.wrong_pick_cost)
    return Student(costs=costs, rule=rule, groups=groups, held_out_groups=members)


def _history(history: History, point: OperatingPoint) -> None:
    table, run = history.table(point), point.run

    def go_back(key: str) -> None:
        if key in history.entries:
            history.entries[key].come_back()

    def compare_with(key: str) -> None:
        history.chosen = key if key in history.entries and key != history.chosen else ""

    against = "the run that you made just before it"
    if history.chosen:
        against = f"run {history.entries[history.chosen].number}. Press its Compare again to stop"
    st.markdown(
        f"The runs are sorted from the best down. Each is compared with {against}. {HISTORY_NOTE}"
    )
    buttons = {"Go back": go_back, "Compare": compare_with}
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


def _named_lists(point: OperatingPoint, links: Links | None) -> None:
    predictions = point.run.predictions
    lists = named_lists(predictions, point.model, point.threshold, LONGEST_LIST)
    for column, (title, members) in zip(st.columns(3), lists.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            addresses = [links.start + links.endings[row] for row in members.index] if links else []
            link_table(members, title, {"Name": addresses}, most_height=420)
    if predictions.unscored:
        st.caption(f"A miss with no probability was {predictions.words.unscored}.")


def _curves(point: OperatingPoint, form: Form[View]) -> None:
    predictions = point.run.predictions
    others = predictions.models if form.control("every_curve") else [predictions.baseline]
    models = list(dict.fromkeys([point.model, *others]))
    drawn = [
        of_predictions.curve("Precision-recall", predictions, models, point.threshold),
        of_predictions.curve("ROC", predictions, models, point.threshold),
        of_predictions.trade_off(predictions, point.model, point.threshold, point.beta),
    ]
    if predictions.scale(point.model).is_probability:
        drawn.insert(2, of_predictions.calibration(predictions, *models))
    places = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for place, picture in zip(places, drawn, strict=False):
        with place:
            draw(picture)
