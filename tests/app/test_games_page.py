from datetime import date

import pytest

from core.disk import keep_checked
from core.nba import feed
from tests.app.helpers import cards, control, link_of, text_of
from tests.nba.feed_fixture import feed_files

DEMO = {"games.data": "demo", "games.trees": "10"}


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({}, "Training and test accuracy"),
        ({"games.section": "tonight"}, "3 games tonight"),
        ({"games.section": "match-up", "games.season": "1992"}, "once both teams have played"),
        ({"games.section": "threshold"}, "home wins, with"),
        ({"games.section": "experiments"}, "by quarter"),
        (
            {"games.section": "experiments", "games.experiment": "recent-window"},
            "recent games matter",
        ),
        ({"games.section": "experiments", "games.experiment": "without-the-record"}, "14 box"),
        ({"games.section": "against-other-forecasters"}, "games of 1997-98 to 2000-01"),
        ({"games.section": "match-up", "games.date": "nonsense"}, "of the time"),
        ({"games.section": "rest-of-the-season", "games.date": "1997-12-01"}, "80% range"),
    ],
)
def test_each_section(visit, query, text):
    app = visit("pages/games.py", query, DEMO)
    assert text in text_of(app) and "demo data" in text_of(app)
    assert "Published" not in text_of(app)


def test_only_seasons_that_can_be_trained_are_offered_and_the_header_is_true(visit):
    app = visit("pages/games.py", {"games.season": "1992", "games.train_from": "1995"}, DEMO)
    assert control(app, "games.season").options[0] == "1990-91"
    assert control(app, "games.train_from").value == (1990, 1991)
    assert "Best trained on 1989-90 to 1990-91" in text_of(app) and not app.error
    app = visit("pages/games.py", {"games.train_from": "1997"}, DEMO)
    assert "Best trained on 1989-90 to 1996-97 · the paper's models on 1996-97," in text_of(app)


def ticks(app):
    return [box for box in app.checkbox if box.key.startswith("plays:")]


@pytest.mark.parametrize("section", ["tonight", "match-up"])
def test_an_untick_moves_lineups_alone_and_stays_with_its_morning(visit, section):
    app = visit("pages/games.py", {"games.section": section}, DEMO)
    lineups, best = cards(app).values()
    next(box for box in ticks(app) if box.value).uncheck().run()
    moved, same = cards(app).values()
    assert moved != lineups and same == best
    link = dict(app.query_params)
    assert cards(visit("pages/games.py", link, DEMO)) == cards(app)
    other = {"games.game": "demo03140", "games.date": "1998-01-10"}
    elsewhere = visit("pages/games.py", link | other, DEMO)
    is_kept = "Reset the ticks" in [button.label for button in elsewhere.button]
    assert is_kept == (section == "tonight")
    assert link_of(elsewhere)["games.switched"] == link["games.switched"]


@pytest.mark.parametrize(
    ("days", "today", "text", "is_first"),
    [
        (20, date(2026, 11, 9), "7 games tonight", True),
        (20, date(2026, 11, 20), "feed of results is behind", True),
        (0, date(2026, 10, 1), "opening night is Tuesday 20 October", True),
        (170, date(2027, 5, 1), "2026-27 is over", False),
        (None, date(2026, 12, 1), "games of 2026-27 could not be loaded", False),
    ],
)
def test_tonight_says_how_the_feed_stands(
    visit, mirror, monkeypatch, tmp_path, days, today, text, is_first
):
    monkeypatch.setattr(feed, "league_day", lambda: today)
    paths = [tmp_path / kind for kind in feed.READERS]
    monkeypatch.setattr(feed, "_cached_path", lambda kind, season: tmp_path / kind)
    if days is not None:
        for path, content in zip(paths, feed_files(days=days), strict=True):
            keep_checked(path, content)
    app = visit("pages/games.py", {} if is_first else {"games.section": "tonight"}, {})
    assert text in text_of(app) and not app.error
    assert ("Playoff chances" in text_of(app)) == ("Licence" in text_of(app)) == (days is not None)


def test_an_untick_changes_only_its_own_game_in_the_days_table(visit):
    app = visit("pages/games.py", {"games.section": "tonight"}, DEMO)
    before = app.dataframe[0].value
    next(box for box in ticks(app) if box.value).uncheck().run()
    changed = app.dataframe[0].value != before
    assert changed.sum().sum() == changed["With the ticks"].sum() == 1
