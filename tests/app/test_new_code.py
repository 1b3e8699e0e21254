import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.harness import serve
from benchmarks.visitor import Visitor
from core import ROOT
from core.disk import DATA_FILES, code_files
from tests.waiting import wait_until

VERSIONS = """
from core import disk, disk_cache
from core.sources import cache
from core.ui import housekeeping
print(disk.digest(str(housekeeping._code()).encode()))
print(disk_cache.code_version(), cache._code_version("allstars"))
"""
STRAYS = (
    *("data/.DS_Store", "data/._glossary.csv", "data/glossary.csv~", "data/my_players.csv"),
    *("core/._errors.py", "core/errors copy.py", "core/ui/._parts.css", "pages/.#own.py"),
    "core/.ipynb_checkpoints/errors.py",
)


@pytest.fixture
def checkout(tmp_path):
    for folder in ("core", "pages", "data", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    return tmp_path


def test_every_data_file_that_the_code_reads_is_watched():
    source = "".join(path.read_text("utf-8") for path in code_files("core/**/*.py"))
    read = {path.name for path in (ROOT / "data").iterdir() if f'"{path.name}"' in source}
    assert read == set(DATA_FILES)


@pytest.mark.subprocess
def test_only_the_projects_own_files_restart_the_server_or_empty_the_cache(checkout):
    def after_writing(*names):
        for name in names:
            (checkout / name).parent.mkdir(exist_ok=True)
            with (checkout / name).open("a") as file:
                file.write("\n")
        printed = subprocess.check_output([sys.executable, "-c", VERSIONS], cwd=checkout, text=True)
        return printed.split()

    running, *caches = after_writing()
    assert after_writing(*STRAYS) == [running, *caches]
    for name in ("core/ui/parts.css", "core/ui/panel/panel.html"):
        pushed, *kept = after_writing(name)
        assert pushed != running and kept == caches
        running = pushed
    assert not {running, *caches} & set(after_writing("data/nicknames.csv"))


@pytest.mark.subprocess
@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a running process")
def test_a_push_reaches_the_modules_as_well_as_the_pages(checkout):
    def shows(text):
        try:
            with Visitor(server) as visitor:
                visitor.open("own")
        except Exception:  # The server is starting again.
            return False
        return visitor.saw(text)

    with serve((sys.executable, "-m", "core"), checkout) as server:
        assert shows("your own table")
        with (checkout / "core/errors.py").open("a") as module:
            module.write('NEW = "after the push"\n')
        page = "import streamlit as st\nfrom core.errors import NEW\nst.text(NEW)\n"
        (checkout / "pages/own.py").write_text(page)
        wait_until(lambda: shows("after the push"))
