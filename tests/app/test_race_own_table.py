import asyncio
import tempfile

import pytest
from starlette.requests import Request
from urllib3 import encode_multipart_formdata

from core.allstars.race.forecast import sample_table
from core.tables.limits import MAX_BYTES
from tests.app.helpers import link_of, press, sent_to_components, text_of

TABLE = {"race.source": "table"}


@pytest.mark.parametrize("section", ["rosters", "what-if", "every-player", "track-record"])
def test_the_sample_gets_the_races_own_views(visit, section):
    app = visit("pages/race.py", TABLE | {"race.section": section})
    press(app, "Try the sample")
    assert "2004-05: 312 players, the whole league" in app.main.expander[0].label
    assert "The 2004-05 race in your table" in text_of(app) and not app.error


def test_the_demo_sample_goes_when_the_real_data_comes(visit, mirror):
    app = visit("pages/race.py", TABLE)
    press(app, "Try the sample")
    app.radio("race-data").set_value("Real").run()
    assert not app.session_state["visitor data"].files[
        "forecast"
    ] and "race in your table" not in text_of(app)


def test_a_wrong_paste_gets_a_message_and_can_be_removed(visit):
    app = visit("pages/race.py", TABLE)
    app.text_area[0].set_value("Player,G,PTS\nAnn,5,![x](y)").run()
    assert "Row 2, column `PTS`: `![x](y)` is not a number" in app.error[0].value
    press(app, "Remove")
    assert not app.error


def test_a_failed_refresh_is_a_message(visit, mirror):
    app = visit("pages/race.py", TABLE, base={})
    press(app, "Get the latest seasons")
    assert "not available now" in app.info[0].value and "offline mode" in text_of(app)


def test_the_web_server_keeps_the_largest_upload_off_the_disk(visit, monkeypatch):
    visit("pages/race.py", TABLE)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("spooled to disk"))
    body, kind = encode_multipart_formdata({"file": ("table.csv", b"x" * MAX_BYTES)})

    async def receive():
        return {"type": "http.request", "body": body}

    async def uploaded_size():
        request = Request({"type": "http", "headers": [(b"content-type", kind.encode())]}, receive)
        async with request.form() as form:
            return form["file"].size

    assert asyncio.run(uploaded_size()) == MAX_BYTES


def test_no_paste_replaces_another(visit):
    app = visit("pages/race.py", TABLE)
    for text in ("first", "second", "third"):
        app.text_area[0].set_value(text).run()
        if text == "second":
            press(app, "Remove `pasted text`")
    kept = app.session_state["visitor data"].files["forecast"]
    assert list(kept.values()) == [b"second", b"third"]


def test_columns_can_be_corrected_and_stay_out_of_the_link(visit):
    def choose(label, value):
        next(box for box in app.selectbox if box.label == label).set_value(value).run()

    app = visit("pages/race.py", TABLE)
    app.text_area[0].set_value("Who,Pos,G,PTS\nAnn,C,10,40").run()
    assert "No column of names" in app.error[0].value
    link = dict(app.query_params)
    choose("Player", "Who")
    assert "`Who` as player" in text_of(app) and "averages a game" in text_of(app)
    choose("The figures are", "totals")
    assert ": totals," in text_of(app) and "not a real forecast" in text_of(app)
    assert any("only part of the league" in warning.value for warning in app.warning)
    assert dict(app.query_params) == link


def test_the_injured_outlast_a_wrong_file_and_the_sample_gives_way(visit, demo_past):
    app = visit("pages/race.py", TABLE)
    press(app, "Try the sample")
    own = sample_table(demo_past).nlargest(40, "PTS")
    star = own["Player"].iloc[0]
    app.multiselect[0].select(
        demo_past["players"].query("player == @star")["player_id"].iloc[-1]
    ).run()
    app.text_area[0].set_value("not,a,table\n1,2,x").run()
    assert app.error and link_of(app)["race.injured~demo-table-2005"]
    app.text_area[0].set_value(own.to_csv(index=False)).run()
    assert "40 players" in app.main.expander[0].label and f"Out: {star}" in text_of(app)
    assert f"Marked as injured: {star}" in str(sent_to_components(app))
    assert "not a real forecast" in str(sent_to_components(app))
