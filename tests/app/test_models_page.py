import pytest

from core.allstars.analysis.two_features import players_on_two_features
from tests.app.helpers import link_of, press, text_of

SECTIONS = {
    "random-forest": "The green path is that of",
    "adaboost": "They add up to",
    "mlp": "hidden neurons",
    "hybrid": "stacking",
}


def test_one_click_makes_the_forest_overfit(visit):
    app = visit("pages/models.py", {"models.rows": "300"})
    press(app, "Make the forest overfit")
    assert link_of(app)["models.leaf_size"] == "1" and "Random forest overfits here" in text_of(app)


def test_a_tiny_sample_gets_a_warning_and_underfitting_is_named_beside_overfitting(visit):
    link = {"models.rows": "100", "models.leaf_size": "200", "models.depth": "8"}
    text = text_of(visit("pages/models.py", link))
    assert "AdaBoost overfits here" in text and "part of the gap may be chance" in text
    assert "low even in training for: Random forest" in text


@pytest.mark.parametrize("section", SECTIONS)
def test_each_model_can_be_opened(visit, section):
    app = visit("pages/models.py", {"models.rows": "300", "models.section": section})
    assert SECTIONS[section] in text_of(app) and not app.error


def test_two_moons_open_on_their_maps(visit):
    app = visit("pages/own.py", {"own.maps.section": "random-forest"})
    app.selectbox("table:train").set_value("Sample: two moons").run()
    assert SECTIONS["random-forest"] in text_of(app) and "across:" in text_of(app)


def test_notes_name_a_player_and_never_show_an_id(visit, demo_seasons):
    cases = players_on_two_features(demo_seasons, "points", "team_win_pct").cases
    absent = cases.query("not held_out").iloc[3]
    app = visit("pages/models.py", {"models.case": absent["key"], "models.rows": "100"})
    assert f"`{absent['name']}` is not in this sample" in app.warning[0].value
    note = visit(query={"model": "decision_tree"}).warning[0].value
    assert "not available here" in note and "decision_tree" not in note
