"""The job of beating the hybrid: on the Explorer's own run, or as homework with a secret word."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from ...allstars import study
from ...allstars.analysis.export import challenge_rows
from ...allstars.analysis.homework import SEASONS_HELD_OUT, homework
from ...allstars.settings import AllStarSettings
from ...formats import csv_bytes
from ...own.challenge import enter, leaderboard, marks
from ...own.run import OwnRun
from ...own.views import OwnView
from ...runs.comparison import Cut
from ...runs.run import Run
from ...sources.cache import Dataset
from ..allstars.opening import player_links
from ..allstars.season import roster_panel
from ..allstars.sidebar import describe, open_allstars
from ..choices import Choices
from ..display import link_table
from ..downloads import download_button
from ..frame import Panels
from ..panel.threshold import threshold_panel
from ..state import Form
from ..training import current_run
from ..uploads import folded, upload_box


def challenge_job() -> None:
    dataset, form = open_allstars()
    # Asked first, so that the rows with names are never on offer while a word is being typed.
    if Form(OwnView).control("homework"):
        _homework(dataset)
        return

    run = current_run(study.run, dataset, form)
    st.markdown(f"**{run.title}** · {describe(dataset, run.settings)}. The Explorer changes these.")
    if not (entered := _entries(run, *challenge_rows(dataset, run), (dataset, run.settings))):
        return
    with_entries = replace(run, predictions=entered.predictions)

    def roster(cut: Cut) -> Panels:
        if not with_entries.predictions.scale(cut.model).is_probability:
            return {}
        return {
            "predicted-roster": ("Predicted roster", lambda: roster_panel(with_entries, cut.model))
        }

    links = player_links(dataset, run.predictions)
    threshold_panel(entered, OwnView, study.PAPER_PICKS, links=links, extra_tabs=roster)


def _homework(dataset: Dataset) -> None:
    teacher = Choices("homework")
    st.markdown(
        f"The held-out rows come from {SEASONS_HELD_OUT} seasons, and have no "
        "names, teams or seasons. Write your word down: you need the same word to mark the "
        "answers. It is not saved, and it is never in the link."
    )
    secret = teacher.ask(
        st.text_input,
        "Type your secret word, and press Enter",
        "",
        type="password",
        autocomplete="off",
        max_chars=100,
        width=460,
    ).strip()
    if not secret:
        return
    usual = AllStarSettings(data=dataset.name)
    work = teacher.compute(homework, dataset, usual, secret, given=(dataset, secret))
    if entered := _entries(work.run, work.training, work.held_out, (dataset, secret)):
        threshold_panel(entered, OwnView)


def _entries(
    run: Run, training: pd.DataFrame, held_out: pd.DataFrame, given: object
) -> OwnRun | None:
    """Hand the rows out, take the predictions in, and rank them."""
    with folded("challenge", "Add or remove entries"):
        st.markdown(
            "Train any model on the training rows, and give each held-out row a score. Bring back "
            f"a table with the column `{held_out.columns[0]}` and a column of scores. Several "
            "files make a leaderboard, so name each file after its author."
        )
        with st.container(horizontal=True):
            for label, rows in {"Training rows": training, "Held-out rows": held_out}.items():
                stem, content = f"{run.title} {label}", partial(csv_bytes, rows)
                download_button(f"{label} (CSV)", stem, ".csv", run.is_demo, content)
        files = upload_box("challenge", "Predictions: a file for each model")
    choices = Choices("challenge", *map(str.encode, files), *files.values())
    if not files:
        return None
    entered = choices.compute(enter, run.without_models(), held_out, files, given=given)
    for note in entered.notes:
        st.error(note, icon=":material/error:")
    if not entered.predictions.brought:
        return None
    st.subheader("Leaderboard", anchor=False)
    link_table(leaderboard(entered), "The leaderboard, with 95% intervals")
    download_button("Marks (CSV)", "marks", ".csv", run.is_demo, lambda: csv_bytes(marks(entered)))
    return entered
