"""Killed in the middle of its work, then started again on the same cache."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from benchmarks.harness import serve
from benchmarks.visitor import Visitor
from core import ROOT
from core.sources.catalog import Source
from core.sources.fetch import fetch
from tests.waiting import has_ended, wait_until

pytestmark = [
    pytest.mark.subprocess,
    pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL"),
]

BODY = b"player,points\n" * 20_000
FETCH = """
import sys
from core.sources.catalog import Source
from core.sources.fetch import fetch
fetch(Source("table", sys.argv[1]))
"""


def test_killed_while_training(tmp_path, mirror):
    with serve(ALLSTAR_LAB_CACHE=str(tmp_path)) as server, Visitor(server) as visitor:
        visitor.open(query="trees=150", until="Fold ")
        workers = server.process.children(recursive=True)
        server.process.send_signal(signal.SIGKILL)
    assert workers
    wait_until(lambda: all(map(has_ended, workers)))
    with serve(ALLSTAR_LAB_CACHE=str(tmp_path)) as server, Visitor(server) as visitor:
        visitor.open()
    assert visitor.saw("of 24 All-Stars") and not visitor.errors


def test_killed_while_downloading(empty_machine, publisher):
    with socket.create_server(("127.0.0.1", 0)) as stalling:
        stalling.settimeout(600)
        url = f"http://127.0.0.1:{stalling.getsockname()[1]}/table.csv"
        process = subprocess.Popen([sys.executable, "-c", FETCH, url], cwd=ROOT)
        with process, stalling.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n" + BODY[: len(BODY) // 2])
            assert process.poll() is None
            process.kill()
    # The cache goes by host and path, so half a file left behind would be found here.
    publisher.replies["/table.csv"] = [(200, {}, BODY)]
    assert fetch(Source("table", f"{publisher.url}/table.csv")) == BODY
