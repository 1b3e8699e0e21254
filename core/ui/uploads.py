"""A visitor's own files, held in that visitor's session and nowhere else."""

from collections.abc import Callable
from itertools import count

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ..errors import quote
from ..tables.limits import MAX_BYTES
from .binding import bound, button
from .saved_text import typed
from .visitors import server_has_room_for, visitor_data

MOST_FILES = 60
PASTE_HERE = "Or paste a table, then click outside"
# Before a box's name, in what the browser's tab remembers.
HAD_FILES = "had files:"

# The web server would otherwise spool any upload over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def files_in(box: str) -> dict[str, bytes]:
    return visitor_data().files.setdefault(box, {})


def _messages(box: str) -> list[str]:
    messages: list[str] = st.session_state.setdefault(f"messages:{box}", [])
    return messages


def say_if_files_are_gone(box: str) -> None:
    with st.container():
        if typed().get(HAD_FILES + box) and not files_in(box):
            st.warning(
                "The files that you added here are gone, because we keep them only while this "
                "page stays open and connected. Please add them again.",
                icon=":material/history:",
            )


def add_file(box: str, name: str, content: bytes, *, replaces: bool = False) -> bool:
    """A second file of one name replaces the first, or gets a number. False if there is no room."""
    files = files_in(box)
    if files.get(name) == content:
        _messages(box).append(f"{quote(name)} is here already.")
        return True
    staying = [files[other] for other in files if not (replaces and other == name)]
    if len(staying) >= MOST_FILES or sum(map(len, staying)) + len(content) > MAX_BYTES:
        _messages(box).append(
            f"{quote(name)} was not added: the limit is {MOST_FILES} files and "
            f"{MAX_BYTES // 10**6} MB in all. Your other files are as they were."
        )
        return False
    if not server_has_room_for(len(content)):
        _messages(box).append(
            f"{quote(name)} was not added, because other visitors' files fill this server. Try "
            "again in a few minutes, or with a smaller file. Your other files are as they were."
        )
        return False
    if replaces and files.pop(name, None) is not None:
        _messages(box).append(f"The new {quote(name)} replaces the earlier file of that name.")
    if name in files:
        numbered = (f"{name} ({number})" for number in count(2))
        name = next(free for free in numbered if free not in files)
    files[name] = content
    typed()[HAD_FILES + box] = "yes"
    return True


def remove_file(box: str, name: str) -> None:
    if files_in(box).pop(name, None) is not None and not files_in(box):
        typed()[HAD_FILES + box] = ""


def _release(upload: UploadedFile) -> None:
    """Streamlit would keep its own copy for as long as the session lasts."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]


def folded(
    box: str, label: str, sidebar: DeltaGenerator = st.sidebar, *, has_a_sample: bool = False
) -> DeltaGenerator:
    """A place for an upload box. Once there is a result, it makes way for that."""
    say_if_files_are_gone(box)
    if not (files_in(box) or has_a_sample):
        return st.container()
    # The key changes with each upload, which closes it again.
    key = f"fold:{box}:{st.session_state.get(f'turn:{box}', 0)}"
    is_open = bool(_messages(box)) or not files_in(box)
    return sidebar.expander(label, is_open, key=key, icon=":material/upload:")


def upload_box(
    box: str, label: str, on_change: Callable[[], None] = lambda: None, *, replaces: bool = False
) -> dict[str, bytes]:
    """Files add up until they are removed, and outlast a change of page, as the widgets do not."""
    turn = st.session_state.setdefault(f"turn:{box}", 0)
    pastes = st.session_state.setdefault(f"pastes:{box}", 0)
    # A new key empties a widget, and a late message from the old one cannot add anything twice.
    uploader, paste_box = f"upload:{box}:{turn}", f"paste:{box}:{pastes}"

    def take_files() -> None:
        for upload in st.session_state.get(uploader) or ():
            if isinstance(upload, UploadedFile):
                add_file(box, upload.name, upload.getvalue(), replaces=replaces)
                _release(upload)
        st.session_state[f"turn:{box}"] += 1
        on_change()

    def take_text(pasted: str) -> None:
        content = pasted.strip("\r\n").encode(errors="replace")
        if content and add_file(box, "pasted text", content):
            st.session_state[f"pastes:{box}"] += 1
            on_change()

    def remove(name: str) -> None:
        remove_file(box, name)
        on_change()

    with st.container(horizontal=not files_in(box)):
        st.file_uploader(label, accept_multiple_files=True, key=uploader, on_change=take_files)
        # A text that there was no room for stays in the box.
        text = st.session_state.get(paste_box, "")
        bound(st.text_area, PASTE_HERE, paste_box, text, take_text, height=94)
    with st.container():
        while _messages(box):
            st.warning(_messages(box).pop(0), icon=":material/warning:")
    with st.container(horizontal=True):
        for name in files_in(box):
            button(
                f"Remove {quote(name)}",
                key=f"remove:{box}:{name}",
                icon=":material/close:",
                on_click=remove,
                args=(name,),
            )
    return dict(files_in(box))
