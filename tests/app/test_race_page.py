from unittest.mock import Mock

import pytest

from core.nba import feed
from tests.app.helpers import link_of, text_of


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("rosters", "were really chosen"),
        ("compare", "separates"),
        ("what-if", "His shots change with his points"),
        ("every-player", "picks after"),
        ("track-record", "predicted from the seasons before it"),
    ],
)
@pytest.mark.parametrize("day", ["2004-11-01", "2005-01-10"])
def test_each_tab_on_opening_night_and_later(visit, section, text, day):
    app = visit("pages/race.py", {"race.section": section, "race.date": day})
    assert text in text_of(app) and "The 2004-05 race on" in text_of(app) and not app.error


def test_marking_a_player_injured_names_who_comes_in(visit, demo_past):
    app = visit("pages/race.py")
    star = app.multiselect[0].options[0]
    app.multiselect[0].select(
        demo_past["logs 2005"].query("player == @star")["player_id"].iloc[0]
    ).run()
    assert f"Out: {star}" in text_of(app) and "In: nobody" not in text_of(app)
    app.query_params.update(link_of(app) | {"race.section": "through-the-season"})
    text = text_of(app.run())
    assert "It leaves out 1 player whom you marked" in text
    assert "with nobody marked as injured" in text and "left out of both weeks" in text


def test_the_first_night_has_no_empty_table_and_a_later_one_has_risers(visit):
    first = visit(
        "pages/race.py", {"race.section": "through-the-season", "race.date": "2004-11-01"}
    )
    assert "1 games" not in text_of(first) and "Risers" not in text_of(first)
    assert "Risers this week" in text_of(
        visit("pages/race.py", {"race.section": "through-the-season"})
    )


def test_snubs_open_without_training_every_season(visit):
    app = visit("pages/seasons.py", {"seasons.section": "snubs-and-surprises"})
    assert "Picked instead" in text_of(app) and "race.other=" in text_of(app)
    assert "seasons done" not in text_of(app)


def test_a_feed_that_hangs_is_waited_for_once_and_only_for_this_season(visit, mirror, monkeypatch):
    hanging = Mock(**{"is_alive.return_value": True})
    monkeypatch.setattr(feed, "update_in_background", lambda season: hanging)
    monkeypatch.setattr(feed, "last_failure", lambda season: "")
    for query, waits in (({"race.season": "2020"}, 0), ({"race.source": "table"}, 0), ({}, 1)):
        app = visit("pages/race.py", {"data": "season"} | query).run()
        assert "still on their way" in text_of(app) and hanging.join.call_count == waits


def test_a_star_who_missed_most_games_gets_a_warning(visit):
    link = {"race.section": "what-if", "race.date": "2005-01-10"}
    assert "missed most" not in text_of(visit("pages/race.py", link))
    assert "missed most" in text_of(visit("pages/race.py", link | {"race.edits": "games:1"}))
