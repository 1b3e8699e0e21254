import pytest

from core.madness import data
from core.madness.bracket.field import template
from core.ui.starting import QUEUE
from tests.app.helpers import control, link_of, press, text_of

DEMO = {"madness.data": "demo", "madness.epochs": "8"}


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("madnet", "Accuracy on games"),
        ("over-and-undervalued", "Upset alerts"),
        ("is-this-an-upset", "upsets, with"),
        ("every-tournament", "Best, averaged"),
    ],
)
def test_each_section(visit, section, text):
    shown = text_of(visit("pages/madness.py", {"madness.section": section}, DEMO))
    assert text in shown and "article publishes" not in shown


def test_forcing_a_pick_refits_nothing(visit):
    app = visit("pages/madness.py", {"madness.forced": "field:demo2019,999:3,x:y"}, DEMO)
    started = QUEUE.started
    control(app, "madness.team").set_value("demo2019-1").run()
    control(app, "madness.stage").set_value("6").run()
    press(app, "Force")
    champion = app.dataframe[0].value.iloc[0]
    assert champion[["Seed", "Champion", "Picked to reach"]].tolist() == [16, 1, "Champion"]
    assert QUEUE.started == started


def test_a_pasted_field_with_a_play_in_game(visit):
    field = template(data.load("demo")["teams"].query("season == 2015"))
    text = field.to_csv(index=False) + field.tail(1).assign(Team="Extra").to_csv(
        index=False, header=False
    )
    app = visit("pages/madness.py", {"madness.section": "your-own-field"}, DEMO)
    app.text_area[0].set_value(text).run()
    assert not app.exception and len(app.dataframe[0].value) == 65
    assert "points expected" in text_of(app)


def test_another_tournament_drops_the_forced_picks_and_their_boxes(visit):
    app = visit("pages/madness.py", {"madness.team": "demo2019-1", "madness.stage": "6"}, DEMO)
    press(app, "Force")
    assert "(Champion)" in text_of(app)
    control(app, "madness.season").set_value(2018).run()
    press(app, "Train")
    assert "Forced:" not in text_of(app)
    assert not {"madness.forced", "madness.team"} & set(link_of(app))


def test_a_pick_forced_on_real_data_is_not_applied_to_the_demo(visit):
    shown = text_of(visit("pages/madness.py", {"madness.forced": "field:2019,1:6"}, DEMO))
    assert "Forced:" not in shown and "for another field" in shown


def test_an_uploads_choices_stay_out_of_the_link_and_go_with_it(visit):
    def paste(season):
        field = template(data.load("demo")["teams"].query(f"season == {season}"))
        app.text_area[0].set_value(field.to_csv(index=False)).run()

    def box(label):
        return next(box for box in app.selectbox if box.label.startswith(label))

    app = visit("pages/madness.py", {"madness.section": "your-own-field"}, DEMO)
    paste(2015)
    link = dict(app.query_params)
    box("In the Final Four").set_value("Z").run()
    box("Force a pick").set_value("upload-15").run()
    press(app, "Force")
    assert "Forced:" in text_of(app) and dict(app.query_params) == link
    press(app, "Remove")
    paste(2016)
    assert "Forced:" not in text_of(app)
    assert (box("In the Final Four").value, box("Force a pick").value) == ("X", "upload-0")


def test_a_field_and_its_choices_outlast_a_corrected_name_and_a_reload(visit):
    def pairing(app):
        return next(box for box in app.selectbox if box.label.startswith("In the Final Four"))

    field = template(data.load("demo")["teams"].query("season == 2015"))
    app = visit("pages/madness.py", {"madness.section": "your-own-field"}, DEMO)
    app.text_area[0].set_value(field.to_csv(index=False)).run()
    pairing(app).set_value("Z").run()
    press(app, "Force")
    name = text_of(app).split("Forced: ")[1].split(" (")[0]
    press(app, "Remove")
    corrected = field.replace({name: name + "s"})[::-1]
    app.text_area[0].set_value(corrected.to_csv(index=False)).run()
    reloaded = visit("pages/madness.py", {"madness.section": "your-own-field"}, DEMO)
    reloaded.session_state["typed"] = dict(app.session_state["typed"])
    for shown in (app, reloaded.run()):
        assert f"Forced: {name}s (" in text_of(shown) and pairing(shown).value == "Z"
