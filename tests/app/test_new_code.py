import os
import shutil
import sys

import pytest

from benchmarks.harness import serve
from benchmarks.visitor import Visitor
from core import ROOT
from tests.waiting import wait_until

pytestmark = pytest.mark.subprocess


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a running process")
def test_a_push_reaches_the_modules_as_well_as_the_pages(tmp_path):
    for folder in ("core", "pages", "data", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)

    def shows(text):
        try:
            with Visitor(server) as visitor:
                visitor.open("own")
        except Exception:  # The server is starting again.
            return False
        return visitor.saw(text)

    with serve((sys.executable, "-m", "core"), tmp_path) as server:
        assert shows("Bring your own")
        with (tmp_path / "core/errors.py").open("a") as module:
            module.write('NEW = "after the push"\n')
        page = "import streamlit as st\nfrom core.errors import NEW\nst.text(NEW)\n"
        (tmp_path / "pages/own.py").write_text(page)
        wait_until(lambda: shows("after the push"))
