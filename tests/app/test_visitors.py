from core.ui import visitors
from tests.app.helpers import text_of

TABLE = "a,b\n" + "1,2\n" * 20


def paste(visit):
    app = visit("pages/own.py")
    app.text_area[0].set_value(TABLE).run()
    return app


def test_a_full_server_refuses_politely_until_someone_leaves(visit, monkeypatch):
    visitors.forget_those_who_left(0)
    monkeypatch.setattr(visitors, "UPLOAD_BYTES_A_WORKER", 100)
    monkeypatch.setattr(visitors, "most_workers", lambda: 1)
    monkeypatch.setattr(visitors, "is_here", lambda session: True)
    first = paste(visit).session_state["belongings"]
    assert "fill this server" in text_of(paste(visit)) and any(first.files.values())
    monkeypatch.setattr(visitors, "is_here", lambda session: False)
    assert "fill this server" not in text_of(paste(visit))
    assert not first.files and not first.results
