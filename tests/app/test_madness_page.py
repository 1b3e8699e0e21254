import pytest

from core.madness import data
from core.madness.field import template
from core.ui.training import QUEUE
from tests.app.helpers import press, text_of

DEMO = {"madness.data": "demo", "madness.epochs": "8"}


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("MadNet", "Accuracy on games"),
        ("Over- and undervalued", "Upset alerts"),
        ("Is this an upset?", "upsets, with"),
        ("Every tournament", "Best averaged"),
    ],
)
def test_each_section(visit, section, text):
    shown = text_of(visit("pages/madness.py", {"madness.section": section}, DEMO))
    assert text in shown and "article publishes" not in shown


def test_forcing_a_pick_refits_nothing(visit):
    app = visit("pages/madness.py", {"madness.forced": "field:2019,999:3,x:y"}, DEMO)
    started = QUEUE.started
    app.get_by_key("force-team").set_value(1)
    app.get_by_key("force-stage").set_value(6)
    press(app, "Force")
    champion = app.dataframe[0].value.iloc[0]
    assert champion[["Seed", "Champion", "Picked to reach"]].tolist() == [16, 1, "Champion"]
    assert QUEUE.started == started


def test_a_pasted_field_with_a_play_in_game(visit):
    field = template(data.load("demo")["teams"].query("season == 2015"))
    text = field.to_csv(index=False) + field.tail(1).assign(Team="Extra").to_csv(
        index=False, header=False
    )
    app = visit("pages/madness.py", {"madness.section": "Your own field"}, DEMO)
    app.text_area[0].set_value(text).run()
    assert not app.exception and len(app.dataframe[0].value) == 65
    assert "points expected" in text_of(app)
