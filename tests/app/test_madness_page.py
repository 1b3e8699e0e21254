import pytest

from core.madness import data
from core.madness.bracket.field import template
from core.ui.starting import QUEUE
from tests.app.helpers import control, link_of, panel, press, text_of

DEMO = {"madness.data": "demo", "madness.epochs": "8"}


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("madnet", "Accuracy on games"),
        ("over-and-undervalued", "Upset alerts"),
        ("is-this-an-upset", "upsets, with"),
        ("every-tournament", "Our model averaged"),
    ],
)
def test_each_section(visit, section, text):
    shown = text_of(visit("pages/madness.py", {"madness.section": section}, DEMO))
    assert text in shown and "article publishes" not in shown


def test_forcing_a_pick_refits_nothing(visit):
    app = visit("pages/madness.py", {"madness.forced": "field:demo2019,999:3,x:y"}, DEMO)
    started = QUEUE.started
    weakest = data.load("demo")["teams"].query("season == 2019 and seed == 16 and in_main_draw")
    control(app, "madness.team").set_value(weakest["team"].iloc[0]).run()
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
    assert "expects it to score" in text_of(app)


def test_each_tournament_keeps_its_own_forced_picks(visit):
    app = visit("pages/madness.py", {"madness.stage": "6"}, DEMO)
    press(app, "Force")
    assert "(Champion)" in text_of(app)
    control(app, "madness.season").set_value(2018).run()
    assert "Forced:" not in text_of(app)
    control(app, "madness.stage").set_value("4").run()
    press(app, "Force")
    control(app, "madness.season").set_value(2019).run()
    assert "(Champion)" in text_of(app) and "(Final Four)" not in text_of(app)


def test_a_link_may_name_a_team_by_its_row(visit):
    shown = text_of(visit("pages/madness.py", {"madness.forced": "field:demo2019,1:6"}, DEMO))
    assert "(Champion)" in shown


def test_pooling_is_not_reported_as_a_change_of_seed_or_epochs(visit):
    app = visit(
        "pages/madness.py", {"madness.section": "is-this-an-upset", "madness.seed": "3"}, DEMO
    )
    control(app, "madness.pooled").set_value(True).run()
    details = panel(app)["change"]["opening"]
    assert "going from" in details and "Seed" not in details and "epochs" not in details


def test_a_pick_forced_on_real_data_is_not_applied_to_the_demo(visit):
    shown = text_of(visit("pages/madness.py", {"madness.forced": "field:2019,1:6"}, DEMO))
    assert "Forced:" not in shown


def test_your_fields_choices_outlast_other_names_and_a_reload_and_stay_out_of_the_link(visit):
    def pairing(app):
        return next(box for box in app.selectbox if box.label.startswith("In the Final Four"))

    field = template(data.load("demo")["teams"].query("season == 2015"))
    app = visit("pages/madness.py", {"madness.section": "your-own-field"}, DEMO)
    app.text_area[0].set_value(field.to_csv(index=False)).run()
    link = dict(link_of(app))
    pairing(app).set_value("Z").run()
    press(app, "Force")
    name = text_of(app).split("Forced: ")[1].split(" (")[0]
    assert link_of(app) == link

    def bring(teams):
        press(app, "Remove")
        app.text_area[0].set_value(field.assign(Team=teams)[::-1].to_csv(index=False)).run()

    strangers = "Team " + field.index.astype("str")
    bring(strangers)
    assert "Forced:" not in text_of(app)
    bring(field["Team"].where(field["Team"] == name, strangers))
    reloaded = visit("pages/madness.py", {"madness.section": "your-own-field"}, DEMO)
    reloaded.session_state["typed"] = dict(app.session_state["typed"])
    for shown in (app, reloaded.run()):
        assert f"Forced: {name} (" in text_of(shown) and pairing(shown).value == "Z"


@pytest.mark.parametrize(
    ("view", "is_offered"),
    [
        ({}, False),
        ({"picker": "madnet"}, True),
        ({"section": "madnet"}, True),
        ({"section": "every-tournament", "picker": "madnet"}, False),
    ],
)
def test_madnets_settings_stand_only_beside_madnet(visit, view, is_offered):
    app = visit("pages/madness.py", {f"madness.{name}": text for name, text in view.items()}, DEMO)
    assert any("epochs" in slider.label for slider in app.sidebar.slider) == is_offered
