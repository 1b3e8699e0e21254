import pytest

from tests.app.helpers import control, press, text_of

DEMO = {"games.data": "demo", "games.trees": "10"}


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ({}, "Training and test accuracy"),
        ({"games.section": "Threshold"}, "home wins, with"),
        ({"games.section": "Experiments"}, "by quarter"),
        ({"games.section": "Experiments", "games.experiment": "Recent window"}, "hot hand"),
        ({"games.section": "Experiments", "games.experiment": "Without the record"}, "14 box"),
        ({"games.section": "Against other forecasters"}, "games of 1997-98 to 2000-01"),
        ({"games.section": "Match-up", "games.date": "nonsense"}, "of the time"),
        ({"games.section": "Rest of the season", "games.date": "1997-12-01"}, "80% range"),
    ],
)
def test_each_section(visit, query, text):
    app = visit("pages/games.py", query, DEMO)
    assert text in text_of(app) and "demo data" in text_of(app)
    assert not any("Published" in table.value.to_csv() for table in app.dataframe)


def test_nothing_to_train_on_is_a_message(visit):
    app = visit("pages/games.py", base=DEMO)
    control(app, "games.training").set_value((1999, 2001)).run()
    press(app, "Train")
    assert "nothing to train on" in app.error[0].value
