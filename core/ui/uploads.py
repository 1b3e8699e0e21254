"""A visitor's own files, held in that visitor's session and nowhere else."""

from collections.abc import Mapping

import streamlit as st
from starlette.formparsers import MultiPartParser

from ..errors import quote
from ..sources.grids import MAX_BYTES

# The web server would otherwise spool any upload over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def keep_files(name: str, files: Mapping[str, bytes]) -> None:
    st.session_state[f"files:{name}"] = dict(files)


def kept_files(name: str) -> dict[str, bytes]:
    return dict(st.session_state.get(f"files:{name}", {}))


def upload_box(name: str, label: str) -> dict[str, bytes]:
    """Files add up until they are cleared, and outlast a change of page, as the widgets do not."""
    turn = st.session_state.setdefault(f"turn:{name}", 0)
    uploader, pasted = f"upload:{name}:{turn}", f"paste:{name}:{turn}"

    def take() -> None:
        new = {file.name: file.getvalue() for file in st.session_state.get(uploader) or ()}
        if text := st.session_state.get(pasted, "").strip("\r\n"):
            new[f"pasted text {len(kept_files(name)) + 1}"] = text.encode()
        files = kept_files(name) | new
        # Past the limit only the newest stay, which bounds the session and still gets the message.
        keep_files(name, files if sum(map(len, files.values())) <= 2 * MAX_BYTES else new)
        st.session_state[f"turn:{name}"] += 1

    def remove(file: str) -> None:
        keep_files(name, {key: value for key, value in kept_files(name).items() if key != file})

    left, right = st.columns(2)
    left.file_uploader(label, accept_multiple_files=True, key=uploader, on_change=take)
    right.text_area("Or paste a table, then click outside", key=pasted, on_change=take, height=94)
    with st.container(horizontal=True):
        for file in kept_files(name):
            st.button(
                f"Remove {quote(file)}",
                key=f"remove:{name}:{file}",
                icon=":material/close:",
                on_click=remove,
                args=(file,),
            )
    return kept_files(name)
