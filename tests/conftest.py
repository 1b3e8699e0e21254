import os
import shutil
import threading
from collections import Counter
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

import pytest
from hypothesis import settings

from core import ROOT
from core.allstars import data, study
from core.allstars.race import past
from core.allstars.settings import AllStarSettings
from core.nba import feed
from core.sources.catalog import mirror_folder, sources
from core.studies import SOURCE_GROUPS

pytest_plugins = ["tests.speed"]

SHARED = ROOT.parent / "shared"
TODAY = date(2026, 12, 1)

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """`make test` leaves these out, and those marked `subprocess`."""
    for item in items:
        for fixture, marker in (("browser", "browser"), ("mirror", "real_data")):
            if fixture in item.fixturenames:
                item.add_marker(marker)


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory, worker_id):
    """The workers share one cache, so a table is built once."""
    folder = tmp_path_factory.getbasetemp()
    os.environ["ALLSTAR_LAB_OFFLINE"] = "1"
    os.environ["ALLSTAR_LAB_CACHE"] = str(
        (folder if worker_id == "master" else folder.parent) / "cache"
    )


@pytest.fixture(scope="session", autouse=True)
def _the_same_every_day(tmp_path_factory):
    """The date stands still, and the mirror shows only the files that never change.

    A mirror may also hold the daily feed and the latest seasons. A test that needs those, or
    another date, brings its own.
    """
    given, fixed = mirror_folder().resolve(), tmp_path_factory.mktemp("fixed") / "mirror"
    for group in SOURCE_GROUPS:
        for path in (source.relative_path for source in sources(group)):
            if (given / path).exists():
                (fixed / path).parent.mkdir(parents=True, exist_ok=True)
                (fixed / path).symlink_to(given / path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALLSTAR_LAB_MIRROR", str(fixed))
        patch.setattr(feed, "league_day", lambda: TODAY)
        yield


@pytest.fixture(scope="session")
def mirror():
    if not mirror_folder().is_dir():
        pytest.skip("needs the real data: set ALLSTAR_LAB_MIRROR to a mirror folder")
    return mirror_folder()


@pytest.fixture(scope="session")
def mirror_without_logs(mirror, tmp_path_factory):
    """A machine whose only data is a mirror as the first release built it."""
    folder = tmp_path_factory.mktemp("old")
    for group in ("allstars", "allstars-january", "games"):
        for source in sources(group):
            (folder / source.relative_path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(mirror / source.relative_path, folder / source.relative_path)
    variables = {"ALLSTAR_LAB_MIRROR": str(folder), "ALLSTAR_LAB_CACHE": str(folder / "cache")}
    return lambda: mock.patch.dict(os.environ, variables)


@pytest.fixture(scope="session")
def demo_past():
    return past.load("demo")


@pytest.fixture(scope="session")
def real_seasons(mirror):
    return data.load()


@pytest.fixture(scope="session")
def demo_seasons():
    return data.load("demo")


@pytest.fixture(scope="session")
def quick():
    """Settings for small, fast models on the demo data."""
    small = {"data": "demo", "trees": 5, "rounds": 5, "epochs": 8, "boosting_rounds": 10}
    return lambda **values: AllStarSettings(**(small | values))


@pytest.fixture(scope="session")
def demo_run(demo_seasons, quick):
    return study.run(demo_seasons, quick())


@pytest.fixture
def empty_machine(tmp_path, monkeypatch):
    """No cache and no mirror."""
    monkeypatch.setenv("ALLSTAR_LAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("ALLSTAR_LAB_MIRROR", str(tmp_path / "mirror"))
    return tmp_path


@pytest.fixture
def publisher(monkeypatch):
    """A loopback server. `replies[path]` lists (status, headers, body); the last one repeats.

    `asked[path]` counts the requests, and `headers[path]` has those of the latest.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            replies = server.replies.get(self.path, [(404, {}, b"")])
            status, headers, body = replies[min(server.asked[self.path], len(replies) - 1)]
            server.asked[self.path] += 1
            server.headers[self.path] = dict(self.headers)
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.replies, server.asked, server.headers = {}, Counter(), {}
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("ALLSTAR_LAB_OFFLINE", "0")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    yield server
    server.shutdown()
    server.server_close()
