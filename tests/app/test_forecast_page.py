import asyncio
import tempfile

import pytest
from starlette.requests import Request
from urllib3 import encode_multipart_formdata

from core.tables.limits import MAX_BYTES
from tests.app.helpers import panel, press, text_of


def test_the_sample_is_understood_forecast_and_scored(visit):
    app = visit("pages/forecast.py", {"forecast.section": "Against the real selections"})
    assert "What was understood" not in text_of(app)
    press(app, "Try the sample")
    assert "2004-05: 312 players, the whole league" in text_of(app)
    assert "of the 24 real All-Stars" in text_of(app) and panel(app)
    assert "What was understood" not in text_of(visit("pages/forecast.py"))


def test_a_wrong_paste_gets_a_message_and_can_be_removed(visit):
    app = visit("pages/forecast.py")
    app.text_area[0].set_value("Player,G,PTS\nAnn,5,![x](y)").run()
    assert "Row 2, column `PTS`: `![x](y)` is not a number" in app.error[0].value
    press(app, "Remove")
    assert not app.error


def test_a_failed_refresh_is_a_message(visit, mirror):
    app = visit("pages/forecast.py", base={})
    press(app, "Get the latest seasons")
    assert "offline mode" in app.error[0].value
    assert "Finished seasons run to 2024-25" in text_of(app)


def test_the_web_server_keeps_the_largest_upload_off_the_disk(visit, monkeypatch):
    visit("pages/forecast.py")
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("spooled to disk"))
    body, kind = encode_multipart_formdata({"file": ("table.csv", b"x" * MAX_BYTES)})

    async def receive():
        return {"type": "http.request", "body": body}

    async def uploaded_size():
        request = Request({"type": "http", "headers": [(b"content-type", kind.encode())]}, receive)
        async with request.form() as form:
            return form["file"].size

    assert asyncio.run(uploaded_size()) == MAX_BYTES


def test_no_paste_or_sample_replaces_another(visit):
    app = visit("pages/forecast.py")
    for text in ("first", "second", "third"):
        app.text_area[0].set_value(text).run()
        if text == "second":
            press(app, "Remove `pasted text`")
    press(app, "Try the sample")
    kept = app.session_state["files:forecast"]
    assert list(kept.values())[:2] == [b"second", b"third"] and len(kept) == 3


def test_columns_can_be_corrected_and_stay_out_of_the_link(visit):
    def choose(label, value):
        next(box for box in app.selectbox if box.label == label).set_value(value).run()

    app = visit("pages/forecast.py")
    app.text_area[0].set_value("Who,Pos,G,PTS\nAnn,C,10,40").run()
    assert "No column of names" in app.error[0].value
    link = dict(app.query_params)
    choose("Read it as", "player")
    assert "`Who` as player" in text_of(app) and "per game table" in text_of(app)
    choose("The figures are", "totals")
    assert "totals table" in text_of(app) and "demo, not a real one" in app.header[-1].value
    assert any("not full rosters" in warning.value for warning in app.warning)
    assert dict(app.query_params) == link
