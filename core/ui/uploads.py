"""A visitor's own files, held in that visitor's session and nowhere else.

For each box with files, the browser's tab keeps a random ticket. If they go, the ticket says why.
"""

from collections.abc import Callable
from itertools import count

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ..errors import quote
from ..tables.limits import MAX_BYTES
from .binding import button
from .saved_text import typed
from .visitors import AWAY_SECONDS, belongings, server_has_room_for, what_became_of

MOST_FILES = 60
TICKET = "ticket:"
WHY_GONE = {
    "restart": "the server was restarted",
    "reload": "the page was reloaded or opened again",
    "away": f"this tab had no connection to the server for over {AWAY_SECONDS // 60} minutes",
    "full": "the server was full, and needed the room while this tab had no connection to it",
}

# The web server would otherwise spool any upload over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


def files_in(box: str) -> dict[str, bytes]:
    return belongings().files.setdefault(box, {})


def _messages(box: str) -> list[str]:
    messages: list[str] = st.session_state.setdefault(f"messages:{box}", [])
    return messages


def notice_lost_files() -> None:
    """Swap each ticket whose files are gone for the reason, while the server still knows it."""
    for key, ticket in typed().items():
        is_open_ticket = key.startswith(TICKET) and ticket and ticket not in WHY_GONE
        if is_open_ticket and not files_in(key.removeprefix(TICKET)):
            typed()[key] = what_became_of(ticket)


def say_why_files_are_gone(box: str) -> None:
    if why := WHY_GONE.get(typed().get(TICKET + box, "")):
        st.warning(
            f"The files that you added here are gone, because {why}. We never save your files, "
            "so please add them again.",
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
    numbered = (f"{name} ({number})" for number in count(2))
    files[next(free for free in numbered if free not in files) if name in files else name] = content
    typed()[TICKET + box] = belongings().ticket
    return True


def remove_file(box: str, name: str) -> None:
    if files_in(box).pop(name, None) is not None and not files_in(box):
        typed()[TICKET + box] = ""


def _release(upload: UploadedFile) -> None:
    """Streamlit would keep its own copy for as long as the session lasts."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]


def folded(box: str, label: str, sidebar: DeltaGenerator = st.sidebar) -> DeltaGenerator:
    """A place for an upload box. Once it has a file, it makes way for the result."""
    if files_in(box):
        # The key changes with each upload, which closes it again.
        key, icon = f"fold:{box}:{st.session_state.get(f'turn:{box}')}", ":material/upload:"
        return sidebar.expander(label, bool(_messages(box)), key=key, icon=icon)
    return st.container()


def upload_box(
    box: str, label: str, on_change: Callable[[], None] = lambda: None, *, replaces: bool = False
) -> dict[str, bytes]:
    """Files add up until they are removed, and outlast a change of page, as the widgets do not."""
    turn = st.session_state.setdefault(f"turn:{box}", 0)
    uploader, pasted = f"upload:{box}:{turn}", f"paste:{box}"

    def take_files() -> None:
        for upload in st.session_state.get(uploader) or ():
            if isinstance(upload, UploadedFile):
                add_file(box, upload.name, upload.getvalue(), replaces=replaces)
                _release(upload)
        st.session_state[f"turn:{box}"] += 1
        on_change()

    def take_text() -> None:
        text = st.session_state[pasted].strip("\r\n")
        if text and add_file(box, "pasted text", text.encode(errors="replace")):
            st.session_state[pasted] = ""
            on_change()

    def remove(name: str) -> None:
        remove_file(box, name)
        on_change()

    with st.container(horizontal=not files_in(box)):
        st.file_uploader(label, accept_multiple_files=True, key=uploader, on_change=take_files)
        st.text_area(
            "Or paste a table, then click outside", key=pasted, on_change=take_text, height=94
        )
    with st.container():
        say_why_files_are_gone(box)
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
