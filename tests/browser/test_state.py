from playwright.sync_api import expect

from benchmarks.harness import serve
from core.sources.catalog import mirror_folder
from tests.browser.screen import controls_of, go_to, link_of, load, settle

SMALL = "trees=5&rounds=5&epochs=8"


def choose_data(page, name):
    settle(page, page.get_by_test_id("stRadio").get_by_text(name).click)


def test_changing_the_data_keeps_what_applies_and_names_the_rest(page, server, mirror):
    load(page, f"{server.url}/?{SMALL}&holdout=2016&min_games=30&features=points,fouls,assists")
    entries = page.evaluate("history.length")
    choose_data(page, "On 21 January")
    expect(page.get_by_text("so we left out: Fouls")).to_be_visible()
    expect(page.get_by_text("2 features · at least 30 games")).to_be_visible()
    assert page.evaluate("history.length") == entries + 1
    settle(page, page.reload)
    choose_data(page, "Full seasons")
    expect(page.get_by_text("3 features · at least 30 games, 25 starts")).to_be_visible()


def test_a_typed_value_survives_a_click_straight_on_train(page, server):
    load(page, f"{server.url}/madness?madness.data=demo&madness.epochs=8&madness.picker=madnet")
    page.get_by_role("spinbutton", name="Seed").fill("7")
    page.get_by_role("button", name="Train again").first.click()
    expect(page.get_by_text("seed 8")).to_be_visible()


def test_a_lesson_keeps_its_question_and_gives_back_the_students_settings(page, server):
    load(page, f"{server.url}/?data=demo&{SMALL}&holdout=2003&min_games=12")
    go_to(page, "Lessons")
    go_to(page, "4. Filters")
    go_to(page, "Open the experiment")
    expect(page.get_by_text("What does a filter hide?")).to_be_visible()
    assert controls_of(page)["control-min_games"] == ["70"]
    load(page, page.url)
    go_to(page, "Back to the lesson")
    expect(page.get_by_role("heading", name="What does a filter hide?")).to_be_visible()
    go_to(page, "Explorer")
    expect(page.get_by_text("We hid the 2002-03")).to_be_visible()
    expect(page.get_by_role("slider", name="Minimum games")).to_have_value("12")


def test_stopping_leaves_no_progress_bar(page, server):
    load(page, f"{server.url}/seasons?data=demo&trees=150&rounds=150&seed=91")
    page.get_by_role("button", name="Train for each season").click()
    expect(page.get_by_role("progressbar").first).to_be_visible()
    page.get_by_test_id("stStatusWidget").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_role("progressbar").first).to_be_visible()
    page.get_by_role("button", name="Use cross-validation").click()
    expect(page.get_by_text("These results come from one run")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_demo_data_stands_in_only_while_the_real_data_is_away(page, mirror, tmp_path):
    place = tmp_path / "mirror"
    with serve(ALLSTAR_LAB_MIRROR=str(place), ALLSTAR_LAB_CACHE=str(tmp_path / "cache")) as app:
        load(page, f"{app.url}/?holdout=2016&browse.holdout_only=1&{SMALL}")
        go_to(page, "Browse")
        expect(page.get_by_text("This is demo data")).to_be_visible()
        assert "data" not in link_of(page) and link_of(page)["holdout"] == "2016"
        place.symlink_to(mirror_folder().resolve())
        load(page, page.url)
        expect(page.get_by_text("This is demo data")).to_have_count(0)
        assert controls_of(page)["control-holdout"] == ["2015-16"]
