import pytest

from core.allstars.features import GROUPS
from core.games.settings import GameSettings
from core.ui import history
from core.ui.starting import QUEUE
from tests.app.helpers import (
    control,
    in_url,
    link_of,
    panel,
    press,
    send_edit,
    sent_to_components,
    table_of,
    text_of,
)


def test_real_results_need_no_click(visit, mirror):
    text = text_of(visit(base={}))
    assert "We hid the 1997-98" in text and "of 24 All-Stars" in text
    assert "Anfernee Hardaway\nKobe Bryant" in text
    assert "167 of 439 players" in text


def test_a_view_setting_fits_nothing(visit):
    app = visit(query={"tab": "costs"})
    started = QUEUE.started
    control(app, "miss_cost").set_value(9.0).run()
    press(app, "Use that threshold")
    assert panel(app)["choice"]["threshold"] == float(in_url(app, "threshold")) < 0.5
    assert QUEUE.started == started


def test_a_change_trains_at_once_and_old_settings_are_cached(visit):
    app = visit()
    control(app, "holdout").set_value(2003).run()
    assert "We hid the 2002-03 basketball season" in text_of(app)
    assert panel(app)["change"]["verdict"] == "" and "earlier" not in panel(app)["change"]
    started = QUEUE.started
    control(app, "holdout").set_value(1998).run()
    assert "We hid the 1997-98" in text_of(app) and QUEUE.started == started


def test_a_link_with_settings_that_were_never_trained_opens_on_them(visit):
    app = visit(query={"min_games": "60", "trained.min_games": "50"})
    assert "at least 60 games" in text_of(app) and "default" not in text_of(app)


def test_bad_settings_keep_the_last_result(visit):
    app = visit()
    before = panel(app)
    control(app, "min_minutes").set_value(48).run()
    assert "leave no players" in app.error[0].value
    assert panel(app)["models"] == before["models"]
    press(app, "Undo")
    assert control(app, "min_minutes").value == 15


def test_features_toggle_by_group_and_singly(visit):
    app = visit()
    send_edit(app, "features", {"names": list(GROUPS["Scoring"]), "isOn": False})
    send_edit(app, "features", {"names": ["points", "no such feature"], "isOn": True})
    assert "16 features" in text_of(app)


def test_bad_link_values_fall_back_with_a_note(visit):
    app = visit(query={"threshold": "![x](y)", "holdout": "1999", "model": "nope", "beta": "2"})
    text = text_of(app)
    assert "Threshold must be from 0.0 to 1.0" in text and "![x]" not in text
    assert "Holdout season: `1998-99` is not available" in text
    assert control(app, "holdout").value == 1998
    assert panel(app)["choice"] == {"model": "hybrid", "threshold": 0.5, "beta": 2}


def test_a_run_found_on_arrival_gets_no_verdict(visit):
    app = visit()
    link = link_of(app)
    app.switch_page("pages/lessons.py").run()
    app.switch_page("app.py").query_params.update(link | {"min_games": "76"})
    assert panel(app.run())["change"] is None
    control(app, "min_games").set_value(50).run()
    assert panel(app)["change"]["verdict"] == "better"


def test_the_history_is_sorted_by_the_cross_validated_score(visit):
    app = visit(query={"tab": "history", "min_games": "76", "model": "mlp"})
    control(app, "min_games").set_value(50).run()
    table = table_of(app, "The runs")
    assert table["Run"].tolist() == ["2 (now)", "1"] and set(table["Model"]) == {"MLP"}
    assert table["Average precision"][0] == f"{panel(app)['models']['mlp']['averagePrecision']:.3f}"
    assert table.loc[0, ["What changed", "Verdict"]].tolist() == [
        "Changing “Minimum games” from 76 to 50",
        "Better",
    ]


def test_a_full_history_keeps_the_first_the_best_and_the_compared_run(visit, monkeypatch):
    monkeypatch.setattr(history, "MOST_RUNS", 6)
    app = visit(query={"tab": "history", "min_games": "76"})
    for games in (0, 75):
        control(app, "min_games").set_value(games).run()
    key = next(data for data in sent_to_components(app) if "keys" in data)["keys"][1]
    send_edit(app, "buttons:The runs of this visit", {"button": "Compare", "row": key})
    for games in range(74, 68, -1):
        control(app, "min_games").set_value(games).run()
    table = table_of(app, "The runs").set_index("Run")
    assert len(table) == 6 and {"1", "2", "3", "9 (now)"} < set(table.index)
    assert set(table.drop(index="3")["Against"]) == {"Run 3"}


def test_a_run_also_stands_against_the_first(visit):
    app = visit(query={"min_games": "76"})
    control(app, "min_games").set_value(50).run()
    assert "first run" not in panel(app)["change"]["details"]
    press(app, "Train again")
    change = panel(app)["change"]
    assert change["verdict"] == "could be chance"
    assert "Against your first run, this is better" in change["details"]


def test_an_idea_and_a_step_of_the_search_change_the_features(visit):
    app = visit()
    addition, alone = panel(app)["guide"]["ideas"]
    send_edit(app, "control:panel", {"idea": addition})
    assert "30 features" in text_of(app) and alone["label"] == "Only “Points”"
    send_edit(app, "control:panel", {"search": True})
    step = panel(app)["guide"]["search"]["steps"][2]["idea"]
    send_edit(app, "control:panel", {"idea": step, "search": False})
    assert in_url(app, "features").split(",") == step["features"] and len(step["features"]) == 3
    assert panel(app)["guide"]["search"] is None


@pytest.mark.parametrize("section", ["accuracy", "experiments"])
def test_games_gives_a_verdict_on_a_tab_without_the_panel(visit, section):
    query = {"games.data": "demo", "games.models": "logistic", "games.section": section}
    app = visit("pages/games.py", base=query)
    others = [name for name in GameSettings().features if name != "fouls"]
    send_edit(app, "features", {"names": ["fouls"], "isOn": True})
    send_edit(app, "features", {"names": others, "isOn": False})
    assert "is worse:** average precision fell" in text_of(app)


@pytest.mark.parametrize(
    ("study", "query"),
    [
        ("games", {"section": "threshold", "models": "logistic"}),
        ("madness", {"section": "is-this-an-upset", "epochs": "8"}),
        ("centuries", {}),
    ],
)
def test_every_study_says_what_training_again_did(visit, study, query):
    base = {f"{study}.{name}": text for name, text in (query | {"data": "demo"}).items()}
    app = visit(f"pages/{study}.py", base=base)
    press(app, "Train again")
    change = panel(app)["change"]
    assert "hanging “Seed” from 0 to 1" in change["opening"] and not change["details"]
    assert change["verdict"] == "could be chance"


@pytest.mark.parametrize(
    ("tab", "text"),
    [
        ("hits-and-misses", "Wrong picks:"),
        ("curves", "Calibration"),
        ("no-such-tab", "Wrong picks:"),
        ("inside-the-hybrid", "the models disagree on"),
        ("all-models", "95% interval"),
    ],
)
def test_each_tab_opens_by_link(visit, tab, text):
    assert text in text_of(visit(query={"tab": tab}))


def test_without_real_data_the_demo_opens_and_says_why(visit, empty_machine):
    app = visit(query={"data": "season"})
    assert app.info[0].value == "The real data could not be loaded."
    assert "offline mode" in app.expander[0].markdown[0].value
    assert "demo data" in app.warning[0].value
    assert panel(app)
    press(app, "Try again")


def test_the_data_page_searches(visit, demo_seasons):
    name = demo_seasons["players"]["player"].iloc[0]
    app = visit("pages/data.py", {"browse.search": name.upper(), "browse.statistic": "assists"})
    assert set(app.dataframe[0].value["Player"]) == {name}
    assert "Assists: the median is" in text_of(app) and "Cricsheet" in text_of(app)


def test_the_line_below_a_result_names_what_differs_from_the_preset(visit):
    text = text_of(visit(query={"epochs": "2", "tab": "all-models"}))
    assert "trees a fold: 5" in text and "epochs: 2" in text and "neurons" not in text


def test_all_models_gives_the_training_score_beside_the_held_out_one(visit):
    scores = table_of(visit(query={"tab": "all-models", "as_published": "1"}), "The models by")
    forest = scores.set_index("Model").loc["Random forest"]
    assert float(forest["On its own training data"]) > float(forest["In cross-validation"])
    assert scores["In cross-validation"].is_monotonic_decreasing
