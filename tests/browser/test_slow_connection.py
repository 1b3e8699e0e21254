"""No click is undone, however late the answers to the earlier ones come."""

import random

import pytest
from playwright.sync_api import expect

from core.allstars.features import FEATURE_NAMES, GROUPS, PAPER_FEATURES
from tests.browser.screen import (
    IS_DRAWN,
    choose_model,
    controls_of,
    eventually,
    features_on,
    link_of,
    load,
    unfold,
)
from tests.browser.slow_line import slow_line

DEMO = "/?data=demo&trees=5&rounds=5&epochs=8&boosting_rounds=10"
ROUND_TRIP = 0.6


@pytest.fixture
def open_slowly(page, server):
    def open_slowly(link):
        page.set_viewport_size({"width": 1400, "height": 2200})
        load(page, line.url + link)
        line.round_trip = ROUND_TRIP

    with slow_line(server) as line:
        yield open_slowly


def quickly(page, actions, seed=0):
    """Each action comes before, with, or just after the answer to an earlier one."""
    pauses = random.Random(seed)
    for action in actions:
        action()
        page.wait_for_timeout(pauses.choice([0, 80, 200, 350, 500]))


def ends_with(page, check):
    """It holds once all is drawn, and no late answer undoes it."""

    def holds():
        assert page.evaluate(IS_DRAWN)
        check()

    eventually(page, holds)
    page.wait_for_timeout(3000 * ROUND_TRIP)
    eventually(page, holds)


def test_quick_clicks_on_features_and_their_groups(page, open_slowly):
    open_slowly(DEMO)
    picker, wanted = page.get_by_role("region", name="Features"), set(PAPER_FEATURES)
    unfold(page, "Scoring", "Reputation")
    names = random.Random(0).choices([*GROUPS["Scoring"], *GROUPS["Reputation"]], k=20)
    clicks = [picker.get_by_role("button", name=FEATURE_NAMES[n], exact=True) for n in names]
    clicks.insert(10, picker.get_by_role("checkbox", name="Playing time"))
    quickly(page, [control.click for control in clicks])
    for name in names:
        wanted ^= {name}
    wanted -= set(GROUPS["Playing time"])

    def all_are_kept():
        assert set(link_of(page).get("features", "").split(",")) == wanted
        assert set(features_on(page)) == {FEATURE_NAMES[name] for name in wanted}
        assert f"{len(wanted)} features" in page.get_by_test_id("stMain").inner_text()

    ends_with(page, all_are_kept)


@pytest.mark.parametrize("seed", [0, 1])
def test_quick_changes_of_every_kind_of_control(page, open_slowly, seed):
    open_slowly(DEMO)
    sidebar = page.get_by_test_id("stSidebar")
    sidebar.get_by_text("Advanced", exact=True).click()
    page.wait_for_timeout(800)

    def click(text):
        return sidebar.get_by_text(text, exact=True).last.click

    def choose_season():
        sidebar.get_by_role("combobox", name="Holdout season").click()
        page.get_by_role("option", name="2000-01").click()

    def type_seed():
        sidebar.get_by_role("spinbutton", name="Seed").fill("7")
        page.keyboard.press("Enter")

    actions = [
        *[click("Filter by starts")] * 3,
        *[click("Filter by minutes")] * 2,
        click("Class weights"),
        click("Decision tree"),
        click("Nearest neighbours"),
        choose_season,
        type_seed,
        lambda: sidebar.get_by_role("slider", name="Minimum games").press("ArrowRight"),
        lambda: page.get_by_role("slider", name="Threshold").fill("0.3"),
        lambda: page.get_by_role("slider", name="Beta").fill("2"),
        lambda: choose_model(page, "MLP"),
        page.get_by_role("tab", name="What have I tried?").click,
    ]
    random.Random(seed).shuffle(actions)
    quickly(page, actions, seed)
    wanted = {
        "starts_filter": "0",
        "minutes_filter": "1",
        "imbalance": "weights",
        "holdout": "2001",
        "seed": "7",
        "min_games": "51",
        "threshold": "0.3",
        "beta": "2",
        "model": "mlp",
        "tab": "history",
    }

    def all_are_kept():
        link, shown = link_of(page), controls_of(page)
        assert {name: link.get(name) for name in wanted} == wanted
        assert len(link["models"].split(",")) == len(shown["control-models"]) == 5
        assert shown["control-starts_filter"] == ["off"] and shown["control-min_games"] == ["51"]
        assert shown["control-threshold"] == ["0.3"] and shown["tabs"] == ["What have I tried?"]

    ends_with(page, all_are_kept)


def test_a_control_that_a_preset_resets_keeps_only_the_visitors_own_edits(page, open_slowly):
    open_slowly(DEMO + "&min_games=60&starts_filter=0")
    page.get_by_role("radio", name="Strongest").click()
    # The browser still shows the old filters, and sends them with this click.
    page.get_by_text("Class weights").click()
    page.get_by_text("Filter by minutes").click()

    def the_preset_holds():
        link, shown = link_of(page), controls_of(page)
        assert (link.get("imbalance"), link.get("minutes_filter")) == ("weights", "0")
        assert not {"min_games", "starts_filter"} & set(link)
        assert shown["control-min_games"] == ["0"] and shown["control-starts_filter"] == ["on"]

    ends_with(page, the_preset_holds)


def test_a_click_survives_a_move_to_another_page(page, open_slowly):
    open_slowly(DEMO)
    page.get_by_text("Class weights").click()
    page.wait_for_timeout(100)
    page.get_by_role("link", name="Lessons").click()

    def it_came_along():
        assert "/lessons" in page.url and link_of(page).get("imbalance") == "weights"

    ends_with(page, it_came_along)


def test_each_groups_slider_keeps_its_own_move(page, open_slowly):
    open_slowly(DEMO + "&tab=groups")
    sliders = page.get_by_role("slider", name="Cut for")
    sliders.first.fill("0.2")
    page.wait_for_timeout(300)
    sliders.last.fill("0.7")
    page.wait_for_timeout(450)
    sliders.first.fill("0.3")
    ends_with(page, lambda: expect(sliders.last).to_have_value("0.7"))
    (kept,) = (text for name, text in link_of(page).items() if name.startswith("own_thresholds"))
    assert [place.split(":")[1] for place in kept.split(",")] == ["0.3", "0.7"]
