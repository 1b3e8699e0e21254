from datetime import date

import pandas as pd
import pytest

from core.disk import keep_checked
from core.games import data
from core.games.tonight.outlook import outlook
from core.nba import feed
from tests.app.helpers import cards, control, link_of, press, table_of, text_of
from tests.nba.feed_fixture import feed_files

DEMO = {"games.data": "demo", "games.trees": "10"}


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({}, "Training and test accuracy"),
        ({"games.section": "tonight"}, "3 games tonight"),
        ({"games.section": "tonight", "games.day": "1992-01-10"}, "once both teams have played"),
        ({"games.section": "threshold"}, "home wins, with"),
        ({"games.section": "experiments"}, "by quarter"),
        (
            {"games.section": "experiments", "games.experiment": "recent-window"},
            "recent games matter",
        ),
        ({"games.section": "experiments", "games.experiment": "without-the-record"}, "14 box"),
        ({"games.section": "against-other-forecasters"}, "games of 1997-98 to 2000-01"),
        ({"games.section": "tonight", "games.day": "1997-12-01"}, "80% range"),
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
    assert "Our model trained on 1989-90 to 1990-91" in text_of(app) and not app.error
    app = visit("pages/games.py", {"games.train_from": "1997"}, DEMO)
    assert "Our model trained on 1989-90 to 1996-97 · the paper's models on 1996-97," in text_of(
        app
    )


def ticks(app):
    return [box for box in app.checkbox if box.key.startswith("plays:")]


def tonight(visit, **view):
    query = {f"games.{name}": text for name, text in ({"section": "tonight"} | view).items()}
    return visit("pages/games.py", query, DEMO)


@pytest.mark.parametrize("view", [{}, {"day": "1998-01-10", "game": "any"}])
def test_an_untick_moves_lineups_alone_and_outlasts_other_days_and_tabs(visit, view):
    app = tonight(visit, **view)
    lineups, best = cards(app).values()
    next(box for box in ticks(app) if box.value).uncheck().run()
    ticked, day = cards(app), control(app, "games.day").value
    moved, same = ticked.values()
    assert moved != lineups and same == best
    control(app, "games.day").set_value(date(1997, 1, 10)).run()
    assert "Reset the ticks" not in [button.label for button in app.button]
    control(app, "games.day").set_value(day).run()
    assert cards(app) == ticked
    accuracy = visit("pages/games.py", link_of(app) | {"games.section": "accuracy"}, DEMO)
    back = visit("pages/games.py", link_of(accuracy) | {"games.section": "tonight"}, DEMO)
    assert cards(back) == ticked


def test_a_past_day_gives_its_odds_and_the_rest_of_its_season(visit):
    year, day = 1998, "1997-12-01"
    season, morning = outlook(data.load("demo"), year), pd.Timestamp(day)
    home, away = list(season.names)[:2]
    out = season.roster(home, morning).query("played_last")["player_id"].iloc[0]
    odds = season.odds(season.fixture(home, away), morning, [out]).iloc[0]
    app = tonight(visit, day=day, game="any", home=home, away=away, switched=f"{out}:0")
    assert list(cards(app).values()) == [f"{odds['lineups']:.1%}", f"{odds['best']:.1%}"]
    wins = season.simulate(morning, 0).query("Low <= Real <= High")
    assert f"{len(wins)} of {len(season.names)} teams finished" in text_of(app)
    press(app, "Back to tonight")
    assert "3 games tonight" in text_of(app)


@pytest.mark.parametrize(
    ("day", "shown"),
    [("1997-10-01", 1998), ("0001-01-01", 1991), ("9999-01-01", 2001), ("soon", 2001)],
)
def test_a_day_outside_every_season_is_replaced_with_a_note(visit, day, shown):
    app = tonight(visit, day=day)
    assert feed.current_season(control(app, "games.day").value) == shown
    assert "shown." in text_of(app) and not app.error


def test_a_coming_day_has_no_winners_and_a_playoff_chance_stands_beside_its_team(visit):
    app = tonight(visit, day="2001-01-10")
    assert "Winner" not in table_of(app, "The day's games")
    assert list(table_of(app, "Playoff chances"))[:2] == ["Team", "Playoffs"]
    assert "Winner" in table_of(tonight(visit, day="2000-01-10"), "The day's games")


@pytest.mark.parametrize(
    ("days", "today", "text", "is_first"),
    [
        (20, date(2026, 11, 9), "7 games tonight", True),
        (20, date(2026, 11, 20), "feed of results is behind", True),
        (0, date(2026, 10, 1), "opening night is Tuesday 20 October", True),
        (170, date(2027, 5, 1), "2026-27 is over", False),
        (
            None,
            date(2026, 12, 1),
            "games of 2026-27 are not available. So this is a day in the middle",
            False,
        ),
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
    assert not any(".csv" in note.value for note in app.info)
    assert days is not None or "save it as" in text_of(app)
    assert ("Playoff chances" in text_of(app)) == ("Licence" in text_of(app)) == (days is not None)
    assert days is not None or control(app, "games.day").value.month == 1


def test_an_untick_changes_only_its_own_game_in_the_days_table(visit):
    app = visit("pages/games.py", {"games.section": "tonight"}, DEMO)
    assert "Chance with your line-up" not in table_of(app, "The day's games")
    next(box for box in ticks(app) if box.value).uncheck().run()
    before = table_of(app, "The day's games")
    assert len(before) > before["Chance with your line-up"].ne("").sum() == 1
    next(box for box in ticks(app) if box.value).uncheck().run()
    changed = table_of(app, "The day's games") != before
    assert changed.sum().sum() == changed["Chance with your line-up"].sum() == 1


def test_each_day_keeps_its_own_ticks(visit):
    app = tonight(visit, day="1998-01-10", game="any")
    next(box for box in ticks(app) if box.value).uncheck().run()
    ticked = cards(app)
    control(app, "games.day").set_value(date(1997, 1, 10)).run()
    next(box for box in ticks(app) if box.value).uncheck().run()
    control(app, "games.day").set_value(date(1998, 1, 10)).run()
    assert cards(app) == ticked
