"""The job of beating the hybrid, on the Explorer's own run."""

from dataclasses import replace
from functools import partial

import streamlit as st

from ...allstars import study
from ...allstars.analysis.export import challenge_rows
from ...formats import csv_bytes
from ...own.challenge import enter, leaderboard
from ...own.views import OwnView
from ...runs.comparison import Cut
from ..allstars.opening import player_links
from ..allstars.season import roster_panel
from ..allstars.sidebar import describe, open_allstars
from ..choices import Choices
from ..display import show_table
from ..downloads import download_button
from ..frame import Panels
from ..panel.threshold import threshold_panel
from ..training import current_run
from ..uploads import folded, upload_box


def challenge_job() -> None:
    dataset, form = open_allstars()
    run = current_run(study.run, dataset, form)
    training, held_out = challenge_rows(dataset, run)
    st.markdown(f"**{run.title}** · {describe(dataset, run.settings)}. The Explorer changes these.")
    with folded("challenge", "Add or remove entries"):
        st.markdown(
            "Train any model on the training rows, and score the held-out ones. Bring back a table "
            "with `player_id` and a column of scores. Several files make a leaderboard."
        )
        with st.container(horizontal=True):
            for label, rows in {"Training rows": training, "Held-out rows": held_out}.items():
                stem, content = f"{run.title} {label}", partial(csv_bytes, rows)
                download_button(f"{label} (CSV)", stem, ".csv", run.is_demo, content)
        files = upload_box("challenge", "Predictions: a file for each model")
    choices = Choices("challenge", *map(str.encode, files), *files.values())
    if not files:
        return
    entered = choices.compute(
        enter, run.without_models(), held_out, files, given=(dataset, run.settings)
    )
    for note in entered.notes:
        st.error(note, icon=":material/error:")
    if not entered.predictions.brought:
        return
    st.subheader("Leaderboard", anchor=False)
    show_table(
        leaderboard(entered), "The leaderboard, with paired 95% intervals", 3, height="content"
    )

    def roster(cut: Cut) -> Panels:
        if not entered.predictions.scale(cut.model).is_probability:
            return {}
        with_entries = replace(run, predictions=entered.predictions)
        return {
            "predicted-roster": ("Predicted roster", lambda: roster_panel(with_entries, cut.model))
        }

    links = player_links(dataset, run.predictions)
    threshold_panel(entered, OwnView, study.PAPER_PICKS, links=links, extra_tabs=roster)
