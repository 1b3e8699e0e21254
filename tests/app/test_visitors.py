import pytest

from core.ui import visitors
from tests.app.helpers import press, text_of

TABLE = "a,b\n" + "1,2\n" * 20


def paste(visit):
    app = visit("pages/own.py", {"own.section": "scores"})
    app.text_area[0].set_value(TABLE).run()
    return app


def test_a_full_server_refuses_politely_until_someone_leaves(visit, monkeypatch):
    visitors.forget_those_who_left(0)
    monkeypatch.setattr(visitors, "UPLOAD_BYTES_A_WORKER", 100)
    monkeypatch.setattr(visitors, "most_workers", lambda: 1)
    monkeypatch.setattr(visitors, "is_here", lambda session: True)
    first = paste(visit).session_state["visitor data"]
    refused = paste(visit)
    assert "fill this server" in text_of(refused) and any(first.files.values())
    assert refused.run().text_area[0].value == TABLE
    monkeypatch.setattr(visitors, "is_here", lambda session: False)
    assert "fill this server" not in text_of(paste(visit))
    assert not first.files and not first.results


def test_nobody_loses_a_file_unless_that_makes_room(visit, monkeypatch):
    visitors.forget_those_who_left(0)
    monkeypatch.setattr(visitors, "most_workers", lambda: 1)
    first, second = (paste(visit).session_state["visitor data"] for _ in range(2))
    monkeypatch.setattr(visitors, "UPLOAD_BYTES_A_WORKER", first.size + second.size)
    assert not visitors.server_has_room_for(3 * first.size) and first.size and second.size
    assert visitors.server_has_room_for(10) and not first.size and second.size


@pytest.mark.parametrize("seconds_away", [5, 500])
def test_a_visitor_who_comes_back_is_told_that_his_file_is_gone(visit, monkeypatch, seconds_away):
    app = paste(visit)
    assert "are gone" not in text_of(app)
    app.session_state["visitor data"].last_seen -= seconds_away
    visitors.forget_those_who_left()
    with monkeypatch.context() as patch:
        patch.setattr(visitors, "most_workers", lambda: 1)
        assert visitors.server_has_room_for(visitors.UPLOAD_BYTES_A_WORKER)
    assert "are gone" in text_of(app.run())
    app.text_area[0].set_value(TABLE).run()
    assert "are gone" not in text_of(app)
    press(app, "Remove")
    assert "are gone" not in text_of(app)


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("pages/own.py", {}),
        ("pages/own.py", {"own.section": "scores"}),
        ("pages/own.py", {"own.section": "challenge"}),
        ("pages/race.py", {"race.source": "table"}),
        ("pages/madness.py", {"madness.data": "demo", "madness.section": "your-own-field"}),
    ],
)
def test_every_box_says_after_a_reload_that_its_files_are_gone(visit, page, query):
    before = visit(page, query)
    before.text_area[0].set_value(TABLE).run()
    in_browser = dict(before.session_state["typed"])
    assert not any("pasted" in text or "a,b" in text for text in in_browser.values())
    after = visit(page, query)
    assert "are gone" not in text_of(after)
    after.session_state["typed"] = in_browser
    assert "are gone" in text_of(after.run())
