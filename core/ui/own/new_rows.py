"""The tabs that put a model of a user's own table to use."""

from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from ...charts.general import interval_chart
from ...errors import LabError, quote
from ...evaluation.importance import SHUFFLES
from ...formats import counted, csv_bytes, listed
from ...own.fitted import Fitted
from ...own.new_rows import groups_of_new_rows, score_new_rows
from ...own.question import QuestionError
from ...own.run import BASELINE, OwnRun
from ...own.settings import OwnView
from ...runs.comparison import OperatingPoint
from ..binding import button
from ..charts import draw
from ..choices import Choices
from ..display import show_table, yes_or_no
from ..downloads import download_button
from ..panel.groups import rule_on_screen
from ..state import Form
from ..training import compute_about
from ..uploads import files_in, upload_box
from .questions import ask

EVERY_ROW_IS_PICKED = (
    "Every row is picked, so this list tells you nothing. Raise the threshold, or set a limit."
)
NEW_ROWS = "new rows"


def _model(point: OperatingPoint) -> str:
    if point.model == BASELINE:
        raise LabError("The base rate gives every row the same score. Choose another model above.")
    return point.model


def _answers() -> dict[str, str]:
    """To the questions about these very files."""
    return Choices(NEW_ROWS, *files_in(NEW_ROWS).values()).values


def _decided(run: OwnRun, point: OperatingPoint) -> pd.DataFrame:
    answers, rule = _answers(), rule_on_screen(point, Form(OwnView))
    sheet, date_order = answers.get("new_sheet", ""), answers.get("new_date_order", "")
    new = run.new_files(files_in(NEW_ROWS), sheet, date_order)
    rows, groups = compute_about(run, score_new_rows, run.fitted, new), None
    if rule.group_thresholds:
        groups = compute_about(run, groups_of_new_rows, *run.to_group(new, rule.column))
    table = rows.decided(_model(point), rule, groups)
    table.attrs.update(notes=rows.notes, rule=str(rule))
    return table


def new_rows_for_the_report(run: OwnRun, point: OperatingPoint) -> pd.DataFrame | None:
    """None if there are none, or if their own tab has a question or a message."""
    if run.fitted and (files_in(NEW_ROWS) or run.unlabelled_rows):
        with suppress(LabError):
            return _decided(run, point)
    return None


def new_rows_panel(run: OwnRun, point: OperatingPoint) -> None:
    result, box = st.columns([3, 2], gap="medium")
    with box:
        files = upload_box(NEW_ROWS, "New rows: CSV, TSV, xlsx or Parquet", replaces=True)
    with result:
        if not (files or run.unlabelled_rows):
            st.markdown(
                "Add a file of new rows, such as next month's. It needs the same columns, in any "
                "order, and no label. The model on screen scores it, and is not trained again."
            )
            return
        try:
            table = _decided(run, point)
        except QuestionError as question:
            ask(question, _answers().update)
            return
        _show(table, run.predictions.models[point.model], list(files))


def _show(table: pd.DataFrame, model: str, files: list[str]) -> None:
    picks = f"{table['picked'].sum():,} of {counted(len(table), 'new row')}"
    st.subheader(f"{model} picks {picks}", anchor=False)
    source = f"of {listed([quote(name) for name in files])}" if files else "whose label is blank"
    st.markdown(f"These are the rows {source}. {table.attrs['rule']}")
    with st.container():
        if len(table) > 1 and table["picked"].all():
            st.warning(EVERY_ROW_IS_PICKED, icon=":material/warning:")
        if table.attrs["notes"]:
            st.warning(" ".join(table.attrs["notes"]), icon=":material/warning:")
        if _answers():
            answered = listed([quote(answer) for answer in _answers().values()])
            button(f"You answered {answered}. Change that", on_click=_answers().clear)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        Form(OwnView).control("at_most", width=190)
        stem = f"{files[0].rsplit('.', 1)[0] if len(files) == 1 else 'new rows'} scored"
        download_button("Scored rows (CSV)", stem, ".csv", False, partial(csv_bytes, table))
    ranked = table.sort_values(["picked", "probability"], ascending=False)
    shown = ranked.drop(columns=["probability", "picked"])
    shown = shown.assign(Probability=ranked["probability"], Picked=yes_or_no(ranked["picked"]))
    show_table(shown, "Every new row, with the picks first")


def importance_panel(run: OwnRun, point: OperatingPoint) -> None:
    falls = compute_about(run, Fitted.importance, run.fitted_or_refused(), _model(point))
    title = f"What {run.predictions.models[point.model]} leans on"
    draw(interval_chart(dict(list(falls.items())[:15]), "Fall in average precision", title))
    st.caption(
        f"To test a feature, we shuffle its values among some held-out rows, {SHUFFLES} times. The "
        "more the score falls, the more the model needs it. A feature can look useless because a "
        "similar one replaces it."
    )
