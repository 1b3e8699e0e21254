"""The job of beating the hybrid: on the Explorer's own run, or as homework with a secret word."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from ...allstars import study
from ...allstars.analysis.export import challenge_rows
from ...allstars.analysis.homework import GUESSABLE, homework, looks_generated, new_secret
from ...allstars.settings import AllStarSettings
from ...formats import csv_bytes
from ...lessons.course import LESSONS_PAGE
from ...own.saved_scores.challenge import ChallengeRun, enter, leaderboard, marks
from ...own.settings import OwnView
from ...runs.comparison import OperatingPoint
from ...runs.run import Run
from ..allstars.opening import player_links, predictions_file
from ..allstars.season import roster_panel
from ..allstars.sidebar import describe, open_allstars
from ..binding import button
from ..charts import describe_charts
from ..choices import Choices
from ..display import link_table
from ..downloads import download_button
from ..frame import Panels
from ..panel.threshold import threshold_panel
from ..training import current_run
from ..uploads import files_in, folded, say_if_files_are_gone, upload_box

HOMEWORK_LINK = {"lessons.lesson": "homework"}
WORD_LABEL = "Type your secret word, and press Enter"


def challenge_job() -> None:
    label = ":primary[For homework, use a simulated league, whose answers cannot be looked up]"
    st.page_link(LESSONS_PAGE, label=label, query_params=HOMEWORK_LINK)
    dataset, form = open_allstars()
    run = current_run(study.run, dataset, form)
    st.markdown(f"**{run.title}** · {describe(dataset, run.settings)}. The Explorer changes these.")
    training, held_out = challenge_rows(dataset, run)
    entered = _entries("challenge", run, training, held_out, (dataset, run.settings))
    if not entered:
        return
    with_entries = replace(run, predictions=entered.predictions)

    def roster(point: OperatingPoint) -> Panels:
        if not with_entries.predictions.scale(point.model).is_probability:
            return {}
        return {
            "predicted-roster": (
                "Predicted roster",
                lambda: roster_panel(with_entries, point.model, links),
            )
        }

    links = player_links(dataset, run.predictions)
    threshold_panel(
        entered,
        OwnView,
        links=links,
        extra_tabs=roster,
        extra_files=partial(predictions_file, dataset),
    )


def homework_job() -> None:
    teacher = Choices("homework")
    st.markdown(
        "This is the teacher's page. Students get two files of rows from their teacher.\n\n"
        "The homework's league is simulated from a secret word, so its answers cannot be looked "
        "up. Write your word down: you need the same word to mark the answers. It is not saved, "
        "and it is never in the link."
    )

    def generate() -> None:
        teacher.values[WORD_LABEL] = teacher.values["generated"] = new_secret()

    with st.container(horizontal=True, vertical_alignment="bottom"):
        options = {"type": "password", "autocomplete": "off", "max_chars": 100, "width": 460}
        secret = teacher.ask(st.text_input, WORD_LABEL, "", **options).strip()
        # Only into an empty box, so that a click cannot lose the word of rows already handed out.
        button("Generate a word for a new homework", on_click=generate, disabled=bool(secret))
    if not secret:
        say_if_files_are_gone("homework entries")
        return
    # Not beside a leaderboard, which the class may be shown.
    if secret == teacher.values.get("generated") and not files_in("homework entries"):
        st.code(secret, language=None, width="content")
    elif not looks_generated(secret):
        st.warning(GUESSABLE, icon=":material/warning:")
    work = teacher.compute(homework, AllStarSettings(), secret, given=secret)
    describe_charts(subject=work.run.title, source="Data: a simulated league.", data_set="")
    if entered := _entries("homework entries", work.run, work.training, work.held_out, secret):
        threshold_panel(entered, OwnView)


def _entries(
    box: str, run: Run, training: pd.DataFrame, held_out: pd.DataFrame, given: object
) -> ChallengeRun | None:
    """Hand the rows out, take the predictions in, and rank them."""
    with folded(box, "Add or remove entries"):
        st.markdown(
            "Train any model on the training rows, and give each held-out row a score. Bring back "
            f"a table with the columns `{held_out.columns[0]}` and `score`. Each file gets one "
            "mark, so name it after its author. A new file with the same name replaces the old one."
        )
        with st.container(horizontal=True):
            for label, rows in {"Training rows": training, "Held-out rows": held_out}.items():
                stem, content = f"{run.title} {label}", partial(csv_bytes, rows)
                download_button(f"{label} (CSV)", stem, ".csv", run.is_demo, content)
        files = upload_box(box, "Predictions: a file for each model", replaces=True)
    choices = Choices(box, *map(str.encode, files), *files.values())
    if not files:
        return None
    entered = choices.compute(enter, run.without_models(), held_out, files, given=given)
    for note in entered.notes:
        st.warning(note, icon=":material/warning:")
    if not entered.predictions.user_models:
        return None
    st.subheader("Leaderboard", anchor=False)
    link_table(leaderboard(entered), "The leaderboard, with 95% intervals")
    download_button("Marks (CSV)", "marks", ".csv", run.is_demo, lambda: csv_bytes(marks(entered)))
    return entered
