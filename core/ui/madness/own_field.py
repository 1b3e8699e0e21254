"""A new year's field: uploaded, pasted or typed on the page."""

import io

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ...disk import digest
from ...errors import LabError, quote
from ...formats import csv_bytes
from ...madness.bracket.field import (
    arrange,
    blank_field,
    describe_field,
    field_cells,
    read_field,
    template,
    usable_models,
)
from ...madness.bracket.picks import pair_odds
from ...madness.settings import MadnessView
from ...madness.study import MadnessRun
from ..downloads import download_button
from ..saved_text import copy_to_browser, typed
from ..state import Form
from ..training import compute_private
from ..uploads import add_file, files_in, say_if_files_are_gone, upload_box
from .article import value_panel
from .bracket import bracket_panel
from .forcing import UploadChoices

BOX, BROUGHT = "madness", "the field that was brought"


def _edited_cells(files: dict[str, bytes], size: int) -> tuple[pd.DataFrame, bool]:
    """The table as it stands, and whether the user has changed it. Edits outlast the widget."""
    version = digest(*files.values()) if files else f"field of {size}"
    # What was typed into a blank field is still there if an upload is removed again.
    drafts = st.session_state.setdefault("field-drafts", {})
    for old in [name for name in drafts if name != version and not name.startswith("field")]:
        del drafts[old]
    if version not in drafts:
        cells = compute_private(field_cells, files) if files else blank_field(size)
        drafts[version] = {"given": cells, "shown": cells, "latest": cells, "editor": version}
    draft = drafts[version]
    if (kept := typed().get(version)) and kept != draft["latest"].to_csv(index=False):
        # The browser has sent it back, after a reload.
        draft["latest"] = pd.read_csv(io.StringIO(kept), dtype="str", keep_default_na=False)
        draft["editor"] += " again"
    if (key := f"field-editor:{draft['editor']}") not in st.session_state:
        draft["shown"] = draft["latest"]
    with st.expander("Edit the field", expanded=not files):
        edited = st.data_editor(
            draft["shown"], key=key, num_rows="dynamic", hide_index=True, alt="Your field"
        )
    draft["latest"] = edited.fillna("").reset_index(drop=True)
    is_edited = not draft["latest"].equals(draft["given"])
    if files or is_edited or kept:
        typed()[BROUGHT if files else version] = draft["latest"].to_csv(index=False)
        copy_to_browser()
    return draft["latest"], is_edited


def own_field(run: MadnessRun, controls: DeltaGenerator) -> None:
    st.markdown(
        "Type a field below, or bring a table. It needs each **team, region and seed**, and one "
        "**rating** (AdjEM or SRS) to do better than the seeds. Both measure points better than "
        "an average team. The preseason poll's votes help too. MadNet needs all fifteen of the "
        "template's statistics. Two teams with the same region and seed meet in a play-in game."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = int(Form(MadnessView).control("field_size"))
        download_button(
            f"Blank template of {size}",
            f"field of {size}",
            ".csv",
            False,
            lambda: csv_bytes(blank_field(size)),
        )
        download_button(
            "Template, filled in",
            "field",
            ".csv",
            run.is_demo,
            lambda: csv_bytes(template(run.field)),
        )
    if not files_in(BOX) and (kept := typed().get(BROUGHT)):
        # The browser has sent it back, after a reload.
        add_file(BOX, "your field", kept.encode())
    say_if_files_are_gone(BOX)
    files = upload_box(BOX, "CSV, TSV or xlsx", lambda: typed().update({BROUGHT: ""}))
    # Above the grid, which fills the screen.
    faults = st.container()
    cells, is_edited = _edited_cells(files, size)
    content = cells.to_csv(index=False).encode()
    if is_edited:
        download_button(
            "Save your edits (CSV)", "my field", ".csv", False, lambda: csv_bytes(cells)
        )
    elif not files:
        return
    # Until it is edited, a message can name the row of the user's own file.
    try:
        field = read_field({"field": content}) if is_edited else compute_private(read_field, files)
    except LabError as error:
        faults.error(str(error), icon=":material/error:")
        return
    faults.info(describe_field(field))

    choices = UploadChoices()
    first, *rivals = sorted(field["region"].unique())
    label = f"In the Final Four, the winner of {quote(first)} meets the winner of"
    rival = choices.choose_rival(first, rivals, label)
    field, models = arrange(field, rival), usable_models(run.models, field)
    name = "Your field, on demo models" if run.is_demo else "Your field"
    bracket_panel(run, field, choices, "upload", name, controls)
    download_button(
        "Every pair's odds (CSV)",
        "pairs",
        ".csv",
        run.is_demo,
        lambda: csv_bytes(pair_odds(models, field)),
    )
    if "madnet" in models:
        value_panel(run, field)
