"""What a running server does between visits: it frees memory, and takes up new code."""

import gc
import os
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import streamlit as st

from .. import ROOT
from ..disk import code_files, data_files, file_stamp
from .visitors import forget_those_who_left

PAUSE_SECONDS = 2


def _code() -> list[tuple[Path, int, int]]:
    python = code_files("app.py", "pages/*.py", "core/**/*.py")
    for_the_browser = code_files("core/**/*.js", "core/**/*.css", "core/**/*.html")
    files = [*python, *for_the_browser, *data_files(), ROOT / ".streamlit" / "config.toml"]
    return [file_stamp(path) for path in files]


def _restart() -> None:
    os.environ["STREAMLIT_SERVER_HEADLESS"] = "true"
    # For its welcome message, a headless server would ask the internet for its own address.
    os.environ["STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE"] = "true"
    # The new server needs the same port. Closing it here would crash this one before the swap.
    for descriptor in {int(path.name) for path in Path("/dev/fd").iterdir()} - {0, 1, 2}:
        with suppress(OSError):
            os.set_inheritable(descriptor, False)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _keep_house(running: list[tuple[Path, int, int]]) -> None:
    last_seen = running
    while True:
        time.sleep(PAUSE_SECONDS)
        forget_those_who_left()
        # After a push, new pages would meet old modules. Waiting for two equal looks lets the
        # push finish. Windows cannot replace a running process.
        if (now := _code()) == last_seen != running and os.name == "posix":
            _restart()
        last_seen = now


@cache
def start() -> None:
    if not st.get_option("global.appTest"):
        # What was imported stays, so collections skip it. That makes them quick and frequent.
        gc.collect()
        gc.freeze()
        threading.Thread(target=_keep_house, args=(_code(),), daemon=True).start()
