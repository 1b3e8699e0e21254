from core.ui.starting import QUEUE
from tests.app.helpers import panel, press, text_of


def test_seasons_opens_on_the_explorers_run_and_trains_each_only_when_asked(visit):
    visit(query={"seed": "11"})
    started = QUEUE.started
    app = visit("pages/seasons.py", {"seed": "11"})
    assert "in 13 seasons" in text_of(app) and "cross-validation" in text_of(app)
    pooled = visit("pages/seasons.py", {"seed": "11", "seasons.section": "threshold"})
    assert "of 312 All-Stars" in text_of(pooled) and panel(pooled)
    assert QUEUE.started == started
    press(app, "Train for each season")
    assert "in 13 seasons" in text_of(app) and QUEUE.started == started + 13
    press(app, "Train again")
    assert QUEUE.started == started + 14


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
