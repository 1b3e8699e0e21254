from core.ui.starting import QUEUE
from tests.app.helpers import panel, press, text_of


def test_every_season_stops_resumes_and_pools(visit):
    app = visit("pages/seasons.py", {"seasons.paused": "1", "seed": "11"})
    assert "Stopped with 0 of 13" in text_of(app)
    press(app, "Resume")
    assert "in 13 seasons" in text_of(app)
    started = QUEUE.started
    again = visit("pages/seasons.py", {"seed": "11", "seasons.section": "threshold"})
    assert QUEUE.started == started
    assert "of 312 All-Stars" in text_of(again) and panel(again)


def test_every_season_reports_bad_settings(visit):
    assert "at least one feature" in visit("pages/seasons.py", {"features": ","}).error[0].value


def test_the_paper_page_on_demo_data(visit):
    app = visit("pages/paper.py")
    assert "published figures are left out" in text_of(app) and "Table 6" in text_of(app)


def test_roster_and_importance(visit):
    assert "of the 24 predicted were real All-Stars" in text_of(
        visit(query={"tab": "predicted-roster"})
    )
    assert "shuffled together" in text_of(visit(query={"tab": "which-features-matter"}))
