"""What a running server does between visits: it frees memory, and takes up new code."""

import os
import sys
import threading
import time
from functools import cache
from pathlib import Path

import streamlit as st

from .. import ROOT
from ..disk import file_stamp
from .visitors import forget_those_who_left

PAUSE_SECONDS = 2


def _code() -> list[tuple[Path, int, int]]:
    patterns = ("app.py", "pages/*.py", "core/**/*.py", "core/ui/**/*.js", "data/*.*")
    return sorted(file_stamp(path) for pattern in patterns for path in ROOT.glob(pattern))


def _keep_house(running: list[tuple[Path, int, int]]) -> None:
    last_seen = running
    while True:
        time.sleep(PAUSE_SECONDS)
        forget_those_who_left()
        # After a push, new pages would meet old modules. Waiting for two equal looks lets the
        # push finish. Windows cannot replace a running process.
        if (now := _code()) == last_seen != running and os.name == "posix":
            os.environ["STREAMLIT_SERVER_HEADLESS"] = "true"
            os.closerange(3, os.sysconf("SC_OPEN_MAX"))  # The new server needs the same port.
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
        last_seen = now


@cache
def start() -> None:
    if not st.get_option("global.appTest"):
        threading.Thread(target=_keep_house, args=(_code(),), daemon=True).start()
