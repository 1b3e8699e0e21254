import hashlib
import io
import socket
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from core.centuries.building.archive import holds_matches
from core.disk import keep
from core.errors import DataUnavailableError
from core.sources import catalog, download
from core.sources.catalog import Source, sources
from core.sources.fetch import fetch, fetch_all

BODY = b"a,b\n1,2\n" * 50
GOOD = (200, {}, BODY)


@pytest.fixture
def source(publisher, empty_machine):
    return Source("t.csv", publisher.url + "/t.csv", 1000, hashlib.sha256(BODY).hexdigest())


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept, sleep = [], download.time.sleep

    def note_or_sleep(seconds):
        # A page's test may have left a thread behind, which sleeps too.
        (sleep if threading.current_thread().daemon else slept.append)(seconds)

    monkeypatch.setattr(download, "_quiet_until", {})
    monkeypatch.setattr(download.time, "sleep", note_or_sleep)
    return slept


def test_a_file_is_downloaded_once(publisher, source):
    publisher.replies["/t.csv"] = [GOOD]
    assert fetch(source) == fetch(source) == BODY
    assert publisher.asked["/t.csv"] == 1


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((404, {}, b""), "answered 404", 1),
        ((503, {}, b""), "answered 503", 3),
        ((429, {"Retry-After": 9999}, b""), "429: too many requests", 1),
        ((503, {"Retry-After": "soon"}, b""), "answered 503", 3),
        ((200, {"Content-Length": 900}, BODY), "cut off", 3),
        ((200, {}, b"a,b\n6,6\n"), "wrong SHA-256", 1),
        ((200, {}, b"<!DOCTYPE html><p>Sign in"), "web page", 1),
        ((200, {}, BODY * 9), "larger than", 1),
    ],
)
def test_a_bad_reply_is_named_and_never_cached(
    publisher, source, empty_machine, reply, message, requests
):
    publisher.replies["/t.csv"] = [reply]
    with pytest.raises(DataUnavailableError, match=message):
        fetch(source)
    assert publisher.asked["/t.csv"] == requests
    assert not list(empty_machine.rglob("*.csv"))


def test_retry_after_is_honoured(publisher, source, pauses):
    publisher.replies["/t.csv"] = [(429, {"Retry-After": 7}, b""), GOOD]
    assert fetch(source) == BODY
    assert pauses == [7]


def test_a_mirror_is_used_offline(publisher, source, empty_machine, monkeypatch):
    monkeypatch.setenv("ALLSTAR_LAB_OFFLINE", "1")
    with pytest.raises(DataUnavailableError, match="offline"):
        fetch(source)
    copy = empty_machine / "mirror" / source.relative_path
    copy.parent.mkdir(parents=True)
    copy.write_bytes(BODY)
    assert fetch(source) == BODY
    assert not publisher.asked


def test_a_damaged_cached_file_is_fetched_again(publisher, source, empty_machine):
    publisher.replies["/t.csv"] = [GOOD]
    fetch(source)
    source.cache_path.write_bytes(BODY[:20])
    assert fetch(source) == BODY


def test_visitors_arriving_at_once_leave_one_whole_file(publisher, source, empty_machine):
    publisher.replies["/t.csv"] = [GOOD]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(fetch, [source] * 8)) == {BODY}
    files = [path for path in empty_machine.rglob("*") if path.is_file()]
    assert [path.read_bytes() for path in files] == [BODY]


def test_progress_reaches_the_end(publisher, source):
    publisher.replies["/t.csv"] = [GOOD]
    steps = []
    assert fetch_all([source], lambda *step: steps.append(step)) == {"t.csv": BODY}
    assert steps == [(1.0, "Got 1 of 1 files")]


def test_one_refusal_slows_the_other_downloads(publisher, source, pauses):
    publisher.replies = {"/t.csv": [(429, {}, b""), GOOD], "/other.csv": [GOOD]}
    fetch(source)
    fetch(Source("other", publisher.url + "/other.csv"))
    assert pauses == pytest.approx([download.USUAL_PAUSE_SECONDS] * 2, abs=4)


def test_a_second_try_asks_only_for_what_is_missing(publisher, source):
    both = [source, Source("late", publisher.url + "/late.csv")]
    publisher.replies = {"/t.csv": [GOOD], "/late.csv": [(429, {"Retry-After": 600}, b""), GOOD]}
    with pytest.raises(DataUnavailableError, match="What has arrived is kept"):
        fetch_all(both)
    assert len(fetch_all(both)) == 2 and publisher.asked["/t.csv"] == 1


def test_the_advice_fits_the_cause(publisher, empty_machine, monkeypatch):
    # A server that does not speak TLS fails the handshake, as a bad certificate does.
    with pytest.raises(DataUnavailableError, match="REQUESTS_CA_BUNDLE"):
        fetch(Source("t", publisher.url.replace("http:", "https:") + "/t.csv"))
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", (5, 0.05))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        source = Source("t", f"http://127.0.0.1:{silent.getsockname()[1]}/t.csv")
        with pytest.raises(DataUnavailableError, match="is not answering"):
            fetch(source)
    with pytest.raises(DataUnavailableError, match="Check the network"):
        fetch(source)


def test_a_damaged_archive_gives_way_to_the_mirror(empty_machine):
    source, packed = Source("a.zip", "https://cricket.invalid/a.zip"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("1.json", '{"runs": 100}')
    good = packed.getvalue()
    keep(empty_machine / "mirror" / source.relative_path, good)
    keep(source.cache_path, good.replace(b"100", b"900"))
    assert fetch(source, holds_matches) == good


@pytest.mark.parametrize(
    ("pause", "message"), [(0, "cut off"), (0.02, "too slowly")], ids=["half", "trickle"]
)
def test_a_body_with_no_length_must_come_whole_and_in_good_time(
    source, publisher, monkeypatch, pause, message
):
    monkeypatch.setattr(download, "PATIENCE_SECONDS", 0.2 if pause else 60)

    def send_part(handler):
        handler.send_response(200)
        handler.end_headers()
        with suppress(OSError):
            for byte in b"a,b\n1," + b"1" * (500 if pause else 0):
                handler.wfile.write(bytes([byte]))
                threading.Event().wait(pause)

    monkeypatch.setattr(publisher.RequestHandlerClass, "do_GET", send_part)
    with pytest.raises(DataUnavailableError, match=message):
        download.download(replace(source, sha256=None))


@pytest.mark.parametrize("first", [(404, {}, b""), (403, {}, b""), (200, {}, b"changed")])
def test_a_second_copy_is_tried_and_the_hash_decides(publisher, source, first):
    source = replace(source, second_url=publisher.url + "/copy.csv")
    publisher.replies = {"/t.csv": [first], "/copy.csv": [(200, {}, b"forged"), GOOD]}
    with pytest.raises(DataUnavailableError, match=source.url):
        fetch(source)
    assert fetch(source) == BODY


def test_only_a_pinned_file_has_a_copy_at_jsdelivr():
    pinned = sources("allstars")[0]
    assert pinned.second_url == (
        "https://cdn.jsdelivr.net/gh/evangoertzen/ML_NBA_MVP_Predictor"
        "@b92c462a50a5fa7f7be119be00cd94a509af6353/data/1980/players.csv"
    )
    assert not any(source.second_url for source in sources("allstars-latest"))


def test_a_file_saved_where_the_message_says_is_used(publisher, source, monkeypatch):
    monkeypatch.delenv("ALLSTAR_LAB_MIRROR")
    monkeypatch.setattr(catalog, "ROOT", source.cache_path)
    publisher.replies["/t.csv"] = [(415, {}, b"")]
    with pytest.raises(DataUnavailableError) as refusal:
        fetch(source)
    address, place = str(refusal.value).split("`")[1::2]
    keep(Path(place), BODY)
    assert address == source.url and fetch(source) == BODY
