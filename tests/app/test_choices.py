"""Only its own control removes a choice."""

import json
from pathlib import Path

from core.own.reading.profile import two_moons
from tests.app.helpers import (
    control,
    link_of,
    panel,
    paste_box,
    press,
    send_edit,
    sent_to_components,
    text_of,
)

HISTORY = "buttons:The runs of this visit"
PLANTS = (Path(__file__).parents[1] / "own" / "inputs" / "22-id-with-gaps.csv").read_text()


def history(app):
    return next(data for data in sent_to_components(app) if data.get("buttons"))


def own_thresholds(app):
    parts = [json.loads(part.proto.bytes) for part in app.get("bidi_component") if part.proto.bytes]
    groups = next(value["groups"] for place, _, value in parts if place == "groups")
    choice = next(data["choice"] for data in sent_to_components(app) if "now" in data)
    return {groups[int(place)]["name"]: own for place, own in choice.items() if own is not None}


def test_go_back_restores_only_what_was_trained(visit):
    app = visit(query={"tab": "history"})
    (first,) = history(app)["keys"]
    elsewhere = {"models.depth": "3", "madness.forced~2019": "Duke:4", "threshold": "0.3"}
    app.query_params.update(elsewhere | {"seed": "5"})
    app.run()
    send_edit(app, HISTORY, {"button": "Go back", "row": first})
    assert "seed" not in link_of(app) and elsewhere.items() <= link_of(app).items()


def test_a_groups_threshold_stays_with_that_group_and_its_column(visit):
    app = visit(query={"tab": "groups"})
    send_edit(app, "control:groups", {"choice": {"1": 0.2}})
    chosen, column = own_thresholds(app), control(app, "split").value
    assert list(chosen.values()) == [0.2]
    control(app, "split").set_value("conference").run()
    assert own_thresholds(app) == {}
    control(app, "split").set_value(column).run()
    assert own_thresholds(app) == chosen
    (name,) = chosen
    assert link_of(app)[f"own_thresholds~{column}"].startswith(name[:4])


def test_a_preset_keeps_its_changes_until_they_are_undone(visit):
    app = visit(query={"features": "points,assists"})
    control(app, "preset").set_value("best").run()
    assert "features" not in link_of(app)
    control(app, "preset").set_value("paper").run()
    assert link_of(app)["features"] == "points,assists"
    press(app, "Undo my changes")
    assert "29 features" in text_of(app)


def test_a_season_that_the_data_lacks_is_explained_once_and_stays_in_the_link(visit):
    app = visit(query={"holdout": "1981"})
    assert "1980-81" in app.warning[0].value and link_of(app)["holdout"] == "1981"
    press(app, "Train again")
    assert "not available" not in text_of(app) and link_of(app)["holdout"] == "1981"


def test_the_injured_list_belongs_to_its_season(visit, demo_past):
    def injured():
        return next(box for box in app.multiselect if box.label == "Out injured")

    app = visit("pages/race.py")
    season = control(app, "race.season").value
    chosen = [demo_past[f"logs {season}"]["player_id"].iloc[0]]
    injured().set_value(chosen).run()
    control(app, "race.season").set_value(season - 1).run()
    assert injured().value == []
    control(app, "race.season").set_value(season).run()
    assert injured().value == chosen


def test_finished_seasons_are_there_after_a_reload(visit):
    app = visit("pages/seasons.py", {"seasons.since": "2004"})
    press(app, "Train for each season")
    assert "Use cross-validation" in [
        b.label for b in visit("pages/seasons.py", link_of(app)).button
    ]


def test_each_table_has_its_own_history_and_notes(visit):
    def notes():
        return next(box for box in app.text_area if box.label.startswith("Your notes"))

    def open_tab(tab):
        app.query_params.update(link_of(app) | {"own.tab": tab})
        app.run()

    app = visit("pages/own.py", base={"own.section": "train"})
    paste_box(app, "train").set_value(PLANTS).run()
    open_tab("download")
    notes().set_value("About plants").run()
    paste_box(app, "train").set_value(two_moons().decode()).run()
    open_tab("download")
    assert notes().value == ""
    open_tab("history")
    assert len(history(app)["keys"]) == 1


def test_a_link_gives_no_way_to_test_a_guess_at_a_heading(visit):
    def names_in_links():
        app = visit("pages/own.py", base={"own.section": "scores"})
        paste_box(app, "scores").set_value(table).run()
        return set(panel(app)["models"]) - {panel(app)["baseline"]}

    table = "truth,secret\n" + "\n".join(f"{n % 2},{n / 60 + n % 2 / 5}" for n in range(40))
    first = names_in_links()
    assert first and first.isdisjoint(names_in_links())


def test_earlier_seasons_are_not_said_to_reach_the_last_one(visit):
    assert "Trained on earlier seasons ·" in text_of(visit(query={"earlier_only": "1"}))


def test_a_groups_threshold_outlasts_a_look_at_another_table(visit):
    app = visit("pages/own.py", base={"own.section": "train"})
    paste_box(app, "train").set_value(PLANTS).run()
    app.query_params.update(link_of(app) | {"own.tab": "groups"})
    send_edit(app.run(), "control:own.groups", {"choice": {"1": 0.2}})
    chosen = own_thresholds(app)
    paste_box(app, "train").set_value(two_moons().decode()).run()
    app.selectbox("table:train").set_value("pasted text").run()
    assert own_thresholds(app) == chosen != {}


def test_the_cheapest_threshold_can_be_used(visit):
    app = visit(query={"tab": "costs", "miss_cost": "20"})
    next(button for button in app.button if button.key and button.key.startswith("use:")).click()
    assert not app.run().exception and float(link_of(app)["threshold"]) < 0.5
