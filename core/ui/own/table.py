"""The two jobs on one uploaded table: judging its scores, and training on it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ...errors import LabError, quote
from ...evaluation.training_steps import complexity_curves, watch
from ...guide.hints import Hints
from ...models.export import as_joblib
from ...own import study
from ...own.fitted import LOGISTIC
from ...own.question import QuestionError
from ...own.reading.dates import DATE_ORDERS
from ...own.reading.files import Content
from ...own.reading.profile import Profile, profile
from ...own.run import OwnRun
from ...own.saved_scores import scores
from ...own.settings import (
    HOLDOUT_KINDS,
    OwnMapsView,
    OwnView,
    ScoreSettings,
    TableSettings,
    TrainSettings,
)
from ...own.two_features import rows_on_two_features
from ...runs.comparison import OperatingPoint
from ...views import Complexity
from ..binding import button
from ..charts import describe_charts, warn
from ..choices import Choices
from ..downloads import Files
from ..frame import Panels
from ..guide import FeatureChoice
from ..maps.view import watch_view
from ..panel.hybrid_details import inside_panel
from ..panel.threshold import threshold_panel
from ..state import Form
from ..training import replacing, train_again_button
from .choose_table import choose_table, is_a_sample, tables_of, with_its_truth
from .columns import column_editor
from .new_rows import importance_panel, new_rows_for_the_report, new_rows_panel
from .questions import ask

NO_LABEL = "No column can be the label: one needs from 2 to 100 different values."
IN_ANOTHER_FILE = " If the truth is in another file, add that, and choose it under “Join it to”."


def _read(job: str, content: Content, title: str) -> tuple[Choices, Profile, dict[str, Any]]:
    """Asks for the sheet, the label and its positive value."""
    choices = Choices(job, *(content if isinstance(content, tuple) else [content]))
    sheet = choices.values.get("Sheet", "")
    found = choices.compute(profile, content, sheet, given=sheet, is_public=is_a_sample(content))
    with st.sidebar:
        if len(found.sheets) > 1:
            sheet = choices.one("Sheet", sorted(found.sheets), found.sheets[0])
        if not found.classes:
            raise LabError(NO_LABEL + (IN_ANOTHER_FILE if job == "scores" else ""))
        label = choices.one(title, list(found.classes), found.likely_label)
        classes, meaning = found.classes[label], "The value that counts as yes."
        positive = choices.one("Positive value", classes, classes[0], label, help=meaning)
    return choices, found, {"sheet": sheet, "label": label, "positive": positive}


def _show(
    choices: Choices, job: Callable[..., OwnRun], content: Content, settings: TableSettings
) -> None:
    earlier, is_public = choices.latest(job), is_a_sample(content)
    try:
        with replacing():
            run = choices.compute(job, content, settings, given=settings, is_public=is_public)
    except QuestionError as question:
        ask(question, partial(_take_the_answer, choices.values))
        return
    if run is not earlier:
        # The list of columns above was drawn before we knew their uses and their hints.
        st.rerun()

    run = study.with_its_table(run, content)
    st.caption(" ".join(note for note in run.notes if note not in run.warnings))
    with st.container():
        for warning in run.warnings:
            warn(warning)
        if run.suspects:
            leave_out = partial(choices.values["ticks"].update, dict.fromkeys(run.suspects, False))
            button(f"Train without {'them' if run.suspects[1:] else 'it'}", on_click=leave_out)
    describe_charts(source="Data: your own table.", data_set="", checksum=choices.checksum)
    if isinstance(settings, TrainSettings) and Form(OwnView).value.show == "maps":
        _watch(choices, content, settings, run)
        return

    def inside(point: OperatingPoint) -> Panels:
        if not (hybrid := run.hybrid):
            return {}
        # A row's place, which says nothing of what is in it.
        places = run.predictions.table.index.to_series().astype("str")
        draw = partial(inside_panel, point, Form(OwnView), hybrid, places)
        return {
            "new-rows": ("New rows", partial(new_rows_panel, run, point)),
            "which-features-matter": (
                "Which features matter",
                partial(importance_panel, run, point),
            ),
            "inside-the-hybrid": ("Inside the hybrid", draw),
        }

    def model_file(point: OperatingPoint) -> Files:
        if not run.fitted:
            return {}
        model = LOGISTIC if point.model == LOGISTIC else "hybrid"
        label = f"Fitted {run.predictions.models[model].lower()} (joblib)"
        return {label: (".joblib", lambda: as_joblib(run.as_pipeline(model)))}

    file = tables_of(run.study).chosen
    come_back = partial(_come_back, choices.values, deepcopy(choices.values))
    named = replace(run, title=f"{run.title}: {file}")
    threshold_panel(
        named,
        OwnView,
        features=_ticked_columns(choices.values["ticks"], run.hints) if run.hints else None,
        extra_tabs=inside,
        extra_files=model_file,
        new_rows=partial(new_rows_for_the_report, run),
        come_back=come_back,
    )


def _take_the_answer(choices: dict[str, Any], settings: Mapping[str, Any]) -> None:
    """It sets the controls that the visitor could have set, so he can change it there later."""
    choices["ticks"].update(dict.fromkeys(settings.get("use", ()), True))
    choices["ticks"].update(dict.fromkeys(settings.get("ignore", ()), False))
    if kind := settings.get("holdout_as"):
        choices["Hold out"] = kind
        choices[f"By the column{kind}"] = settings.get("holdout_column")


def _ticked_columns(ticks: dict[str, bool], hints: Hints) -> FeatureChoice:
    def in_use() -> list[str]:
        return [name for name in hints.names if ticks.get(name, name in hints.in_use)]

    def use(features: Sequence[str]) -> None:
        switched = set(features) ^ set(in_use())
        ticks.update({name: name in features for name in hints.names if name in switched})

    return FeatureChoice(in_use, use)


def _come_back(choices: dict[str, Any], earlier: dict[str, Any]) -> None:
    choices.clear()
    choices.update(deepcopy(earlier))


def _watch(choices: Choices, content: Content, settings: TrainSettings, run: OwnRun) -> None:
    numbers = list(run.columns.query("used and type == 'number'").index)
    if len(numbers) < 2:
        raise LabError("A map needs two columns of numbers that are used as features.")
    controls = st.sidebar.container()
    with controls:
        x = choices.one("Feature across", numbers, numbers[0])
        others = [name for name in numbers if name != x]
        y = choices.one("Feature upwards", others, others[0])
    data = choices.compute(rows_on_two_features, content, settings, x, y, given=(settings, x, y))

    def on_rows(work: Callable[..., Any], complexity: Complexity) -> Any:
        return choices.compute(work, data, complexity, given=(data, complexity))

    def point_to_the_network() -> None:
        view = Form(OwnView)
        open_it = partial(view.set, show=None, tab="inside-the-hybrid")
        button("See the hybrid's network drawn", on_click=open_it)

    steps, curves = partial(on_rows, watch), partial(on_rows, complexity_curves)
    training_cases = int((~data.cases["held_out"]).sum())
    watch_view(Form(OwnMapsView), steps, curves, controls, point_to_the_network, training_cases)


def scores_job() -> None:
    content = choose_table(
        "scores",
        "Bring a table with the truth and one or more columns of scores, or two tables that "
        "share a column of ids.",
    )
    if content is None:
        return
    tables = with_its_truth(content)
    choices, found, chosen = _read("scores", tables, "The truth")
    latest = choices.latest(scores.run)
    chosen |= column_editor(choices, found, chosen["label"], latest, can_flip=True)
    _show(choices, scores.run, tables, ScoreSettings(**chosen))


def train_job() -> None:
    content = choose_table("train", "Bring any table with a column to predict.")
    if content is None:
        return
    choices, found, chosen = _read("train", content, "Label")
    with st.sidebar:
        Form(OwnView).control("show", st.radio)
        chosen |= _holdout(choices, found, chosen["label"])
        meaning = "The same seed gives the same split and the same models."
        limits = {"min_value": 0, "max_value": 999_999}
        chosen["seed"] = choices.ask(st.number_input, "Seed", 0, help=meaning, **limits)
        values = choices.values
        train_again_button(lambda: values.get("Seed", 0), partial(values.__setitem__, "Seed"))
    chosen["date_order"] = _date_order(choices, found)
    latest, by = choices.latest(study.run), chosen.get("holdout_column", "")
    chosen |= column_editor(choices, found, chosen["label"], latest, holdout_column=by)
    if chosen["holdout_as"] in ("period", "groups") and not by:
        st.info("Training starts when you have chosen a column in the sidebar, under “Hold out”.")
        return
    if by in found.unclear_dates and not chosen["date_order"]:
        st.info("Training starts when you have said how to read the dates.")
        return
    _show(choices, study.run, content, TrainSettings(**chosen))


def _date_order(choices: Choices, found: Profile) -> str:
    if not found.unclear_dates:
        return ""
    name = found.unclear_dates[0]
    question = f"{quote(name)} has dates such as {quote(found.examples[name])}. Which comes first?"
    options = {"options": list(DATE_ORDERS), "format_func": DATE_ORDERS.get, "horizontal": True}
    return choices.ask(st.radio, question, None, **options) or ""


def _holdout(choices: Choices, found: Profile, label: str) -> dict[str, Any]:
    kinds = {"": "What suits the table"} | HOLDOUT_KINDS
    meaning = (
        "Held-out rows are hidden from the models in training, and then used to test them. "
        "Single rows can flatter a model if one patient has several, or if the rows follow each "
        "other in time. So we measure that first."
    )
    kind = choices.ask(
        st.radio, "Hold out", "", options=list(kinds), format_func=kinds.get, help=meaning
    )
    chosen: dict[str, Any] = {"holdout_as": kind}
    if kind in ("period", "groups"):
        types = found.types | choices.values.get("types", {})
        columns = [name for name in types if types[name] != "text" and name != label]
        hint: dict[str, Any] = {"options": columns, "placeholder": "Choose one"}
        chosen["holdout_column"] = (
            choices.ask(st.selectbox, "By the column", None, kind, **hint) or ""
        )
    if (by := chosen.get("holdout_column")) and kind == "period":
        hint = {"placeholder": "The latest share", "max_chars": 40}
        chosen["holdout_from"] = choices.ask(st.text_input, "From", "", by, **hint)
    elif by in found.classes:
        groups = {"options": sorted(found.classes[by]), "placeholder": "A share, at random"}
        chosen["holdout_values"] = tuple(choices.ask(st.multiselect, "Groups", [], by, **groups))
    if not (chosen.get("holdout_from") or chosen.get("holdout_values")):
        limits = {"min_value": 0.1, "max_value": 0.5, "step": 0.05}
        chosen["holdout_share"] = choices.ask(st.slider, "Share held out", 0.25, **limits)
    return chosen
