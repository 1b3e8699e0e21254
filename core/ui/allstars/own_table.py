"""The Race page on a visitor's own table: take it, say how it was read, and let that be mended."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...allstars.race import past
from ...allstars.race.forecast import forecast, headings_of, sample_table
from ...allstars.race.season import Race
from ...allstars.settings import RaceView
from ...allstars.uploads.files import COLUMN_NAMES, Correction
from ...errors import LabError, quote
from ...formats import csv_bytes, season_name
from ...nba.feed import current_season
from ...sources.cache import Dataset
from ..binding import bound, button
from ..charts import warn
from ..choices import Choices
from ..downloads import download_button
from ..private_names import salt
from ..state import Form
from ..uploads import add_file, folded, remove_file, upload_box

INSTRUCTIONS = """
Bring this season's statistics, with a row for each player or for each of his games. Only names,
games and points are required. Only you see the table, and a reload of the page forgets it.

1. On Basketball-Reference, open the season, then **Player Stats** and **Per Game** or **Totals**.
2. Above the table, choose **Share & Export**, then the CSV or the Excel workbook.
3. Upload the file, or paste its text. The limits are 20 MB and 100,000 rows.

Any other table works too. If its headings are new to us, we ask what they mean.
"""
# The columns that a visitor can point to, the required ones first.
ASKED = (
    *("player", "games", "points", "team", "position", "age", "minutes", "rebounds", "assists"),
    *("steals", "blocks", "turnovers", "fouls", "field_goals", "field_goal_attempts"),
    *("free_throws", "free_throw_attempts", "season", "date", "game_id", "wins", "losses"),
)
SCALES = {"": "Work it out", "per-game": "Averages a game", "totals": "Season totals"}
BOX, SAMPLE, DEMO_SAMPLE = "forecast", "sample", "demo sample"


def uploaded_race(known: Dataset, sidebar: DeltaGenerator) -> tuple[Race, Choices]:
    """Until there is a table that can be read, the page ends here."""
    files, view = _take_files(known, sidebar), Form(RaceView)
    years = range(current_season(), int(known["players"]["season"].min()) + 3, -1)
    with sidebar:
        names = {0: "As the table shows"} | {year: season_name(year) for year in years}
        season = view.choose("table_season", names, 0) or None
    choices = Choices(BOX, *map(str.encode, files), *files.values())
    if not files:
        st.stop()
    corrections = {name: _corrections(files).get(files[name], Correction()) for name in files}
    arguments = (files, known, past.feeds(known), season, corrections, salt())
    try:
        result = choices.compute(forecast, *arguments, given=arguments[1:])
    except LabError as error:
        st.error(str(error), icon=":material/error:")
        with st.expander(
            "Correct the columns", "was recognised" in str(error), icon=":material/edit:"
        ):
            _column_choices(choices, files, corrections)
        st.stop()
    title = f"{result.summary} See how it was read, or correct the columns."
    # Whoever has begun to name the columns may want to name more.
    is_open = any(correction != Correction() for correction in corrections.values())
    with st.expander(title, is_open, icon=":material/table:"):
        st.markdown("\n".join(f"- {line}" for line in result.account))
        _column_choices(choices, files, corrections)
    for warning in result.warnings:
        warn(warning)
    return result.race, choices


def _take_files(known: Dataset, sidebar: DeltaGenerator) -> dict[str, bytes]:
    def sample() -> bytes:
        return csv_bytes(sample_table(known))

    def try_sample() -> None:
        add_file(BOX, DEMO_SAMPLE if known.is_demo else SAMPLE, sample())

    if not known.is_demo:
        # Its invented players have no place beside the real data.
        remove_file(BOX, DEMO_SAMPLE)
    with folded(BOX, "Add or remove a table", sidebar):
        st.markdown(INSTRUCTIONS)
        files = upload_box(BOX, "CSV, TSV, xlsx or the site's .xls")
        with st.container(horizontal=True):
            button("Try the sample", on_click=try_sample, disabled=bool(files))
            download_button("Download the sample", "sample", ".csv", known.is_demo, sample)
    own = {name: file for name, file in files.items() if name not in (SAMPLE, DEMO_SAMPLE)}
    return own or files


def _corrections(files: Mapping[str, bytes]) -> dict[bytes, Correction]:
    """By a file's content, so that they outlast other files' coming and going, but not its own."""
    kept = st.session_state.get("corrections", {})
    st.session_state["corrections"] = {file: kept[file] for file in files.values() if file in kept}
    corrections: dict[bytes, Correction] = st.session_state["corrections"]
    return corrections


def _column_choices(
    choices: Choices, files: Mapping[str, bytes], corrections: Mapping[str, Correction]
) -> None:
    readings = choices.compute(headings_of, files, corrections, given=(corrections,))
    for name, columns in readings.items():
        st.markdown(f"Choose the heading for each statistic in {quote(name)}.")
        with st.container(horizontal=True):
            _file_choices(f"{choices.key}:{name}", files[name], corrections[name], columns)


def _file_choices(key: str, file: bytes, correction: Correction, columns: dict[str, str]) -> None:
    def keep(**changes: Any) -> None:
        st.session_state["corrections"][file] = replace(correction, **changes)

    def point(column: str, heading: str) -> None:
        # A statistic comes from one heading, so the earlier one gives way.
        freed = {label: "" for label in columns if columns[label] == column}
        keep(columns={**correction.columns, **freed, heading: column})

    headings = {column: label for label, column in columns.items()}
    options = {
        "options": ["", *columns],
        "format_func": lambda label: label or "None",
        "width": 165,
    }
    for column in ASKED:
        label, chosen = COLUMN_NAMES[column], headings.get(column, "")
        bound(st.selectbox, label, f"{key}:{column}", chosen, partial(point, column), **options)
    options |= {"options": list(SCALES), "format_func": SCALES.get}
    scale = correction.scale or ""
    bound(
        st.selectbox, "The figures are", key, scale, lambda new: keep(scale=new or None), **options
    )
