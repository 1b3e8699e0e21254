import pytest

from tests.app.helpers import text_of


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("rosters", "were really chosen"),
        ("through-the-season", "Risers this week"),
        ("what-if", "Shots scale with points"),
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
    assert f"Out: {star}" in text_of(app) and "In: no change" not in text_of(app)
