"""The tabs that put a model of a user's own table to use."""

from functools import partial

import pandas as pd
import streamlit as st

from ...charts.general import interval_chart
from ...errors import LabError, quote
from ...evaluation.importance import SHUFFLES
from ...formats import counted, csv_bytes, exact_text
from ...own.fitted import Fitted, NewRows
from ...own.run import BASELINE, OwnRun
from ...own.settings import OwnView
from ...own.study import groups_of_new_rows
from ...runs.comparison import OperatingPoint
from ..charts import draw
from ..display import link_table, yes_or_no
from ..downloads import download_button
from ..panel.groups import groups_on_screen
from ..state import Form
from ..training import compute_about
from ..uploads import files_in, remove_file, upload_box

NEW_ROWS, MOST_SHOWN = "new rows", 15


def _model(cut: OperatingPoint) -> str:
    if cut.model == BASELINE:
        raise LabError("The base rate gives every row the same score. Choose another model above.")
    return cut.model


def new_rows_panel(run: OwnRun, cut: OperatingPoint) -> None:
    def keep_the_newest() -> None:
        for name in list(files_in(NEW_ROWS))[:-1]:
            remove_file(NEW_ROWS, name)

    fitted, model = run.fitted_or_refused(), _model(cut)
    result, box = st.columns([3, 2], gap="medium")
    with box:
        files = upload_box(NEW_ROWS, "New rows: CSV, TSV or xlsx", keep_the_newest, replaces=True)
    with result:
        if not (files or run.unlabelled_rows):
            st.markdown(
                "Add a file of new rows, such as next month's. It needs the same columns, in any "
                "order, and no label. The model on screen scores it, and is not trained again."
            )
            return
        name, content = next(reversed(files.items()), ("", None))
        rows = compute_about(run, Fitted.score_new_rows, fitted, *run.to_score(content))
        heading, (threshold, rule) = st.container(), _thresholds(run, cut, content, rows)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            at_most = Form(OwnView).control("at_most", width=190)
            table = rows.decided(model, threshold, at_most or None)
            stem = f"{name.rsplit('.', 1)[0] or 'blank rows'} scored"
            download_button("Scored rows (CSV)", stem, ".csv", False, partial(csv_bytes, table))
        with heading:
            picks = f"{table['picked'].sum():,} of {counted(len(table), 'new row')}"
            st.subheader(f"{run.predictions.models[model]} picks {picks}", anchor=False)
            source = f"the rows of {quote(name)}" if name else "the rows whose label is blank"
            if (passing := (rows.scores[model] >= threshold).sum()) > at_most > 0:
                rule += f" {passing:,} rows pass, and your limit keeps the likeliest {at_most:,}."
            st.markdown(f"These are {source}. {rule}")
            if rows.notes:
                st.warning(" ".join(rows.notes), icon=":material/warning:")
        top = table.nlargest(MOST_SHOWN, "probability")
        shown = top.drop(columns=["probability", "picked"]).astype("str")
        shown = shown.assign(Probability=top["probability"], Picked=yes_or_no(top["picked"]))
        link_table(shown, "The likeliest new rows")


def _thresholds(
    run: OwnRun, cut: OperatingPoint, content: bytes | None, rows: NewRows
) -> tuple[float | pd.Series, str]:
    """One for all the new rows or, if their groups have their own, one for each. And the rule."""
    view = Form(OwnView).value
    groups, each = (view.own_thresholds and groups_on_screen(cut, view)) or (None, [])
    if not groups or set(each) == {cut.threshold}:
        return cut.threshold, f"The threshold is {exact_text(cut.threshold)}."
    asked = (run.content, run.settings, groups.predictions.keys, groups.column)
    members = compute_about(run, groups_of_new_rows, *asked, run.to_score(content)[:2])
    by_group = dict(zip(groups.members.cat.categories, each, strict=True))
    rule = f"Each group of {quote(groups.column)} has the threshold that you gave it, under Groups."
    return members[rows.scores.index].map(by_group).astype(float).fillna(cut.threshold), rule


def importance_panel(run: OwnRun, cut: OperatingPoint) -> None:
    falls = compute_about(run, Fitted.importance, run.fitted_or_refused(), _model(cut))
    title = f"What {run.predictions.models[cut.model]} leans on"
    draw(interval_chart(dict(list(falls.items())[:15]), "Fall in average precision", title))
    st.caption(
        f"To test a feature, we shuffle its values among some held-out rows, {SHUFFLES} times. The "
        "more the score falls, the more the model needs it. A feature can look useless because a "
        "similar one replaces it."
    )
