"""The two jobs on one uploaded table: judging its scores, and training on it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ...errors import LabError, quote
from ...evaluation.hybrid_details import as_joblib
from ...evaluation.training_steps import complexity_curves, watch
from ...guide.hints import Hints
from ...own import study
from ...own.fitted import LOGISTIC, Fitted
from ...own.new_rows import could_be_new_rows
from ...own.question import Answer, QuestionError
from ...own.reading.dates import DATE_ORDERS
from ...own.reading.files import Content
from ...own.reading.profile import Profile, profile, sample, two_moons
from ...own.run import OwnRun
from ...own.saved_scores import scores
from ...own.settings import (
    ABOUT_ONE_RESULT,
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
from ..binding import bound, button
from ..charts import describe_charts, warn
from ..choices import Choices, latest_result
from ..downloads import Files
from ..frame import Panels
from ..guide import FeatureChoice
from ..histories import forget_removed_tables
from ..maps.view import watch_view
from ..panel.hybrid_details import inside_panel
from ..panel.threshold import threshold_panel
from ..state import Form
from ..training import compute_private, replacing, train_again_button
from ..uploads import add_file, files_in, folded, upload_box
from .columns import column_editor
from .new_rows import NEW_ROWS, importance_panel, new_rows_for_the_report, new_rows_panel
from .questions import ask

LIMITS = (
    "It can have up to 100,000 rows, 300 columns and 20 MB. Only you see it, and it is "
    "forgotten when you reload the page."
)
NO_LABEL = "No column can be the label: one needs from 2 to 100 different values."
IN_ANOTHER_FILE = " If the truth is in another file, add that, and choose it under “Join it to”."


def _choose_file(job: str, introduction: str) -> bytes | None:
    """The table to work on: the newest, until the visitor chooses another."""
    files = files_in(job)
    state = st.session_state.setdefault(f"chosen:{job}", {"name": "", "known": [], "pairs": {}})

    def choose(name: str) -> None:
        Form(OwnView).switch(ABOUT_ONE_RESULT, f"{job}:{state['name']}", f"{job}:{name}")
        state["name"] = name

    def follow_the_files() -> None:
        names = list(files_in(job))
        new = [name for name in names if name not in state["known"]]
        if job == "scores" and len(new) == 2:
            # Two files that come together are most likely the scores and the truth.
            state["pairs"][new[0]] = new.pop()
        if job == "train" and len(new) == 1 and _model_on_screen():
            # We do not know yet whether it is a table to train on.
            state["newcomer"] = new.pop()
        if new or (names and state["name"] not in names):
            choose((new or names)[-1])
        state["known"] = names

    def try_sample(name: str, content: Callable[[], bytes], show: str | None = None) -> None:
        add_file(job, name, content())
        state["known"] = list(files_in(job))
        choose(name)
        Form(OwnView).set(show=show)

    if state.get("newcomer") in files and _asks_about_the_newcomer(state, choose):
        return None
    if files:
        with st.sidebar:
            bound(st.selectbox, "Table", f"table:{job}", state["name"], choose, options=list(files))
    with folded(job, "Add or remove a table"):
        st.markdown(f"{introduction} {LIMITS}")
        if files and job == "train":
            st.markdown("To score new rows with this model, use the tab “New rows” instead.")
        upload_box(job, "CSV, TSV, xlsx or Parquet", follow_the_files)
        if job == "train":
            credit = "569 breast tumours, by Wolberg, Street and Mangasarian (UCI, CC BY 4.0)."
            tumours = partial(try_sample, "breast cancer sample", sample)
            moons = partial(try_sample, "two moons", two_moons, "maps")
            with st.container(horizontal=True):
                button("Try the sample", on_click=tumours, help=credit)
                button("Try two moons", on_click=moons, help="Invented points in two curves.")
    if not files:
        Choices(job)  # What was computed from a file goes when the file does.
    forget_removed_tables(job, files)
    return files.get(state["name"])


def _model_on_screen() -> Fitted | None:
    run = latest_result("train", study.run)
    return run.fitted if run else None


def _asks_about_the_newcomer(state: dict[str, Any], choose: Callable[[str], None]) -> bool:
    """A table with the model's features and no label may be new rows, or may have another label."""
    name, fitted = state["newcomer"], _model_on_screen()

    def settle(answer: Mapping[str, Any]) -> None:
        state["newcomer"] = ""
        if not answer["is_new_rows"]:
            choose(name)
        elif add_file(NEW_ROWS, name, files_in("train").pop(name), replaces=True):
            state["known"].remove(name)
            Form(OwnView).set(tab="new-rows", show=None)

    if not (fitted and compute_private(could_be_new_rows, fitted, files_in("train")[name])):
        settle({"is_new_rows": False})
        st.rerun()
    why = f"It has the columns that your model uses, but no {quote(fitted.label)}."
    answers = [
        Answer("Score its rows with my model", {"is_new_rows": True}),
        Answer("Train a new model on it", {"is_new_rows": False}),
    ]
    ask(QuestionError(f"What shall we do with {quote(name)}?", why, answers), settle)
    return True


def _with_its_truth(content: bytes) -> Content:
    """The chosen table, and the other one that it is joined to, if any."""
    files, state = files_in("scores"), st.session_state["chosen:scores"]
    name, alone = state["name"], "No other table"
    others = [other for other in files if other != name]
    other = state["pairs"].get(name) if state["pairs"].get(name) in others else alone
    if others:
        meaning = "If the scores and the truth are in two files, they are joined on their ids."
        join, options = partial(state["pairs"].__setitem__, name), [alone, *others]
        with st.sidebar:
            bound(st.selectbox, "Join it to", "join", other, join, options=options, help=meaning)
    return (content,) if other == alone else (content, files[other])


def _read(job: str, content: Content, title: str) -> tuple[Choices, Profile, dict[str, Any]]:
    """Asks for the sheet, the label and its positive value."""
    choices = Choices(job, *(content if isinstance(content, tuple) else [content]))
    sheet = choices.values.get("Sheet", "")
    found = choices.compute(profile, content, sheet, given=sheet)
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
    earlier = choices.latest(job)
    try:
        with replacing():
            run = choices.compute(job, content, settings, given=settings)
    except QuestionError as question:
        ask(question, partial(_take_the_answer, choices.values))
        return
    if run is not earlier:
        # The list of columns above was drawn before we knew their uses and their hints.
        st.rerun()

    run = study.with_its_table(run, content)
    st.markdown(" ".join(note for note in run.notes if note not in run.warnings))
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

    def inside(cut: OperatingPoint) -> Panels:
        if not (hybrid := run.hybrid):
            return {}
        # A row's place, which says nothing of what is in it.
        places = run.predictions.table.index.to_series().astype("str")
        draw = partial(inside_panel, cut, Form(OwnView), hybrid, places)
        return {
            "new-rows": ("New rows", partial(new_rows_panel, run, cut)),
            "which-features-matter": ("Which features matter", partial(importance_panel, run, cut)),
            "inside-the-hybrid": ("Inside the hybrid", draw),
        }

    def model_file(cut: OperatingPoint) -> Files:
        if not run.fitted:
            return {}
        model = LOGISTIC if cut.model == LOGISTIC else "hybrid"
        label = f"Fitted {run.predictions.models[model].lower()} (joblib)"
        return {label: (".joblib", lambda: as_joblib(run.as_pipeline(model)))}

    file = st.session_state[f"chosen:{run.study}"]["name"]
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
    top_row = st.container(horizontal=True)
    with top_row:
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
    watch_view(Form(OwnMapsView), steps, curves, top_row, point_to_the_network, training_cases)


def scores_job() -> None:
    content = _choose_file(
        "scores",
        "Bring a table with the truth and one or more columns of scores, or two tables that "
        "share a column of ids.",
    )
    if content is None:
        return
    tables = _with_its_truth(content)
    choices, found, chosen = _read("scores", tables, "The truth")
    latest = choices.latest(scores.run)
    chosen |= column_editor(choices, found, chosen["label"], latest, can_flip=True)
    _show(choices, scores.run, tables, ScoreSettings(**chosen))


def train_job() -> None:
    content = _choose_file("train", "Bring any table with a column to predict.")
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
