"""The Forecast page: take a table, say what was understood, and show who should make it."""

import threading
from typing import Any

import pandas as pd
import streamlit as st

from ...allstars import data
from ...allstars.building.league import describe_newest
from ...allstars.forecasting import forecast
from ...allstars.models.roster import describe_rules
from ...allstars.uploads.upload import Attempt, Upload, attempt, running_season, sample_table
from ...allstars.views import ForecastView
from ...disk import digest
from ...formats import csv_bytes, season_name
from ...sources.cache import Dataset
from ...views import View
from ..datasets import forget
from ..display import plain_errors, progress_bar, show_table
from ..downloads import download_button
from ..frame import tabs
from ..panel.threshold import threshold_panel
from ..state import Form
from ..training import compute, compute_private
from ..uploads import add_file, upload_box
from .corrections import corrections_for, show_corrections
from .season import show_roster

INSTRUCTIONS = """
1. On Basketball-Reference, open the season, then **Player Stats** and **Per Game** or **Totals**.
2. Above the table choose **Share & Export**, then the CSV or the Excel workbook.
3. Upload the file or paste the text. The **Advanced** table and the **standings**, saved on the
   same day, make the forecast better.

Tables from NBA.com, `nba_api`, ESPN, NBAstuffer and Kaggle work too, and so do game logs and whole
saved pages. The limits are 20 MB and 100,000 rows.
Your tables stay in your own session's memory.
"""
SHOWN = ("player", "team", "conference", "position", "games", "points", "probability", "roster")
HEADINGS = {name: name.capitalize() for name in (*SHOWN, "reasons")}
_refreshing = threading.Lock()


def refresh_button(dataset: Dataset) -> None:
    if st.button("Get the latest seasons", icon=":material/refresh:", disabled=dataset.is_demo):
        with plain_errors(), progress_bar("Fetching") as progress, _refreshing:
            data.refresh(progress)
            forget(data.load)
            st.rerun()
    st.caption(describe_newest(dataset))


def choose_season(dataset: Dataset) -> int | None:
    seasons = dataset["players"]["season"]
    names = {year: season_name(year) for year in range(seasons.max() + 2, seasons.min() + 3, -1)}
    return Form(ForecastView).choose("season", {0: "As the table says"} | names, 0) or None


def take_files(dataset: Dataset) -> dict[str, bytes]:
    def sample() -> bytes:
        return csv_bytes(sample_table(dataset))

    name = "demo sample" if dataset.is_demo else "sample"

    def try_sample() -> None:
        add_file("forecast", name, sample())

    with st.container(border=True):
        files = upload_box("forecast", "CSV, TSV, xlsx or the site's .xls")
        with st.expander("How to get the table", expanded=not files):
            st.markdown(INSTRUCTIONS)
            with st.container(horizontal=True):
                st.button("Try the sample", on_click=try_sample)
                download_button("Download the sample", "sample", ".csv", dataset.is_demo, sample)
    return files


def show_forecast(files: dict[str, bytes], dataset: Dataset, season: int | None, seed: int) -> None:
    """With no files, the running season is forecast if a refresh has brought one."""
    corrections = corrections_for(files)
    contents = digest(*map(str.encode, files), *files.values())
    request = (contents, corrections, dataset, season, seed)
    if st.session_state.get("forecast", {}).get("request") != request:
        if files:
            read = compute_private(attempt, files, dataset, season, corrections)
        else:
            read = Attempt([], running_season(dataset))
        st.session_state["forecast"] = {"request": request, "read": read}
    memory = st.session_state["forecast"]
    read = memory["read"]
    if read.error:
        st.error(read.error, icon=":material/error:")
        show_corrections(read.readings, files, is_open=True)
    if not (upload := read.upload):
        return
    settings = forecast.plan(upload, dataset, seed)
    summary, *tables = upload.account()
    details = [*tables, forecast.describe_groups(settings)]
    st.markdown(f"**What was understood.** {summary}")
    with st.expander("How each file was read", icon=":material/table:"):
        st.markdown("\n".join(f"- {line}" for line in details))
    show_corrections(read.readings, files, is_open=False)
    for warning in upload.warnings:
        st.warning(warning, icon=":material/warning:")
    if "result" not in memory:
        forecaster = compute(forecast.train, dataset, settings)
        memory["result"] = compute_private(forecast.predict, upload, dataset, settings, forecaster)
    _show_result(memory["result"], upload, dataset.is_demo or upload.has_strangers)


def _show_result(result: forecast.Forecast, upload: Upload, is_demo: bool) -> None:
    def listing(rows: pd.DataFrame, description: str, **options: Any) -> None:
        show_table(
            rows[list(HEADINGS)].rename(columns=HEADINGS), description, row_height=62, **options
        )

    def roster() -> None:
        st.caption(describe_rules(upload.season))
        if not upload.is_whole_league:
            st.warning(forecast.PART_OF_A_ROSTER, icon=":material/warning:")
        show_roster(result.roster, result.players)

    title = f"{season_name(upload.season)} forecast"
    st.header(f"{title} (demo, not a real one)" if is_demo else title, anchor=False)
    if result.scored:
        st.markdown(forecast.verdict(result.scored))
    download_button("Forecast (CSV)", title, ".csv", is_demo, lambda: csv_bytes(result.table))
    bubble = result.players.loc[forecast.bubble(result).index]
    panels = {
        "predicted-roster": ("Predicted roster", roster),
        "on-the-bubble": (
            "On the bubble",
            lambda: listing(bubble, "The last in and first out", height="content"),
        ),
        "every-player-with-reasons": (
            "Every player, with reasons",
            lambda: listing(result.players, "Every player"),
        ),
    }
    if not upload.is_whole_league:
        del panels["on-the-bubble"]
    if scored := result.scored:
        panels["against-the-real-selections"] = (
            "Against the real selections",
            lambda: threshold_panel(scored, View),
        )
    tabs(Form(ForecastView), "section", panels)
