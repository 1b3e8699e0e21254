import re

import pytest

from core.ui.starting import QUEUE
from tests.app.helpers import control, in_url, panel, press, table_of, text_of


def found(app):
    return int(re.search(r"found (\d+) of 24", text_of(app))[1])


def test_real_results_need_no_click(visit, mirror):
    text = text_of(visit(base={}))
    assert "1997-98 All-Stars" in text and "of 24 All-Stars" in text
    assert "Anfernee Hardaway\nKobe Bryant" in text
    assert "**167** of 439 players" in text


def test_a_view_setting_fits_nothing(visit):
    app = visit(query={"tab": "costs"})
    started = QUEUE.started
    control(app, "miss_cost").set_value(9.0).run()
    press(app, "Use that threshold")
    assert panel(app)["choice"]["threshold"] == float(in_url(app, "threshold")) < 0.5
    assert QUEUE.started == started


def test_changed_settings_are_flagged_until_trained_and_old_ones_are_cached(visit):
    app = visit()
    control(app, "holdout").set_value(2003).run()
    assert "Holdout season: 1997-98 → 2002-03" in text_of(app)
    assert "**1997-98 All-Stars**" in text_of(app)
    press(app, "Train")
    assert "**2002-03 All-Stars**" in text_of(app) and "earlier settings" not in text_of(app)
    started = QUEUE.started
    control(app, "holdout").set_value(1998).run()
    press(app, "Train")
    assert "**1997-98 All-Stars**" in text_of(app) and QUEUE.started == started


def test_bad_settings_keep_the_last_result(visit):
    app = visit()
    before = panel(app)
    control(app, "min_minutes").set_value(48).run()
    press(app, "Train")
    assert "leave no players" in app.error[0].value
    assert panel(app)["models"] == before["models"]
    # A dot leads to its player as this result saw him.
    assert "min_minutes=15" in panel(app)["links"]["start"]
    press(app, "Undo")
    assert control(app, "min_minutes").value == 15


def test_features_toggle_by_group_and_singly(visit):
    app = visit()
    app.get_by_key("group:Scoring").uncheck().run()
    app.get_by_key("features:Scoring").set_value(["points"]).run()
    press(app, "Train")
    assert "16 features" in text_of(app)


def test_bad_link_values_fall_back_with_a_note(visit):
    app = visit(query={"threshold": "![x](y)", "holdout": "1999", "model": "nope", "beta": "2"})
    text = text_of(app)
    assert "Threshold must be from 0.0 to 1.0" in text and "![x]" not in text
    assert "Holdout season: `1998-99` is not available" in text
    assert control(app, "holdout").value == 1998
    assert panel(app)["choice"] == {"model": "hybrid", "threshold": 0.5, "beta": 2}


def test_a_pinned_run_is_compared_with_the_next(visit):
    app = visit(query={"tab": "pin-and-compare"})
    before = found(app)
    press(app, "Pin this run")
    control(app, "min_minutes").set_value(28).run()
    press(app, "Train")
    assert "Minimum minutes a game: 15 → 28" in text_of(app)
    assert "average precision changed by" in text_of(app)
    recall = table_of(app, "The pinned").set_index("Score").loc["Recall"]
    assert recall["Pinned"] == f"{before / 24:.3f}" and recall["Now"] == f"{found(app) / 24:.3f}"


@pytest.mark.parametrize(
    ("tab", "text"),
    [
        ("hits-and-misses", "Wrong picks:"),
        ("curves", "Calibration"),
        ("no-such-tab", "Wrong picks:"),
        ("inside-the-hybrid", "the models disagree on"),
        ("all-models", "95% interval"),
        ("what-the-scores-mean", "hits / (hits + misses)"),
    ],
)
def test_each_tab_opens_by_link(visit, tab, text):
    assert text in text_of(visit(query={"tab": tab}))


def test_without_real_data_the_demo_opens_and_says_why(visit, empty_machine):
    app = visit(query={"data": "season"})
    assert "offline mode" in app.error[0].value
    assert "demo data" in app.warning[0].value
    assert panel(app)
    press(app, "Try again")


def test_the_data_page_searches(visit, demo_seasons):
    name = demo_seasons["players"]["player"].iloc[0]
    app = visit("pages/data.py", {"browse.search": name.upper(), "browse.statistic": "assists"})
    assert set(app.dataframe[0].value["Player"]) == {name}
    assert "Assists, at the median" in text_of(app) and "Cricsheet" in text_of(app)


def test_the_line_above_a_result_names_what_differs_from_the_preset(visit):
    text = text_of(visit(query={"epochs": "2", "tab": "all-models"}))
    assert "trees a fold: 40 → 5" in text and "epochs: 20 → 2" in text and "neurons" not in text


def test_all_models_gives_the_training_score_beside_the_held_out_one(visit):
    scores = table_of(visit(query={"tab": "all-models", "as_published": "1"}), "Scores over")
    forest = scores.set_index("Model").loc["Random forest"]
    assert float(forest["Average precision in training"]) > float(forest["Average precision"][:5])
