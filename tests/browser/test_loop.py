"""Change one thing, and see what it did."""

import re

import pytest
from playwright.sync_api import expect

import allstar_lab as lab
from tests.browser.screen import (
    choose_model,
    features_on,
    link_of,
    load,
    open_part,
    press,
    settle,
    unfold,
)

DEMO = "/?data=demo&trees=5&rounds=5&epochs=8"
SLOW = "/?data=demo&trees=150&rounds=150&epochs=100"
FOUND = r"found (\d+) of 24"


@pytest.fixture
def laptop(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    return page


def found(page):
    return re.search(FOUND, page.locator(".panel h2").inner_text())[1]


def test_two_clicks_give_only_points_and_a_verdict(laptop, server):
    load(laptop, server.url + DEMO)
    before, place = found(laptop), laptop.locator(".panel canvas").bounding_box()
    for part in (laptop.get_by_role("table", name="Every model"), laptop.locator(".scores")):
        expect(part).to_be_in_viewport(ratio=1)
    press(laptop, "None")
    assert found(laptop) == before and laptop.locator(".panel canvas").bounding_box() == place
    unfold(laptop, "Scoring")
    press(laptop, "Points")
    expect(laptop.get_by_text("Using only “Points” is worse:")).to_be_visible()
    assert laptop.locator(".panel canvas").bounding_box() == place
    assert laptop.locator("polyline.earlier").get_attribute("points")
    expect(laptop.locator(".names .crossed").first).to_be_visible()


def test_the_old_result_can_be_dragged_while_the_new_one_trains(laptop, server):
    load(laptop, server.url + SLOW)
    place = laptop.locator(".panel canvas").bounding_box()
    laptop.get_by_role("button", name="Train again").first.click()
    expect(laptop.get_by_role("progressbar")).to_be_visible()
    assert laptop.locator(".panel canvas").bounding_box() == place
    laptop.get_by_role("slider", name="Threshold").fill("0")
    assert int(found(laptop)) > 20
    expect(laptop.get_by_text("changing “Seed” from 0 to 1 could be chance")).to_be_visible()
    assert link_of(laptop)["threshold"] == "0"


def test_a_drag_during_training_does_not_keep_the_old_leading_model(laptop, server):
    load(laptop, server.url + SLOW)
    laptop.get_by_role("radio", name="Strongest").click()
    expect(laptop.get_by_role("progressbar")).to_be_visible()
    laptop.get_by_role("slider", name="Threshold").fill("0.3")
    expect(laptop.locator(".panel h2")).to_contain_text("Our model found")
    expect(laptop.locator(".change.outdated")).to_have_count(0)


def test_every_model_follows_the_drag_and_pick_24_picks_24(laptop, server):
    load(laptop, server.url + DEMO)
    table = laptop.get_by_role("table", name="Every model")
    names = ["Random forest", "AdaBoost", "MLP", "Hybrid", "Points per game (baseline)"]
    expect(table.get_by_role("button")).to_have_text(names)
    settle(laptop, lambda: choose_model(laptop, "MLP"))
    press(laptop, "Pick 24")
    expect(laptop.get_by_text(re.compile(r"\d+ of 24 picks are right"))).to_be_visible()
    precision, recall, *_ = (
        table.get_by_role("row", name="MLP").get_by_role("cell").all_inner_texts()
    )
    assert precision == recall and link_of(laptop)["model"] == "mlp"


def test_the_history_goes_back_and_compares(laptop, server):
    load(laptop, server.url + DEMO)
    unfold(laptop, "All-round play")
    press(laptop, "Fouls")
    press(laptop, "Train again")
    settle(laptop, laptop.get_by_role("tab", name="What have I tried?").click)
    expect(laptop.get_by_role("cell", name="Changing “Seed” from 0 to 1")).to_be_in_viewport()
    first = laptop.get_by_role("row").filter(has_text="1997-98 All-Stars")
    settle(laptop, first.get_by_role("button", name="Compare").click)
    verdict = re.compile("from 0 to 1 and removing “Fouls”.*This is against run 1")
    expect(laptop.locator(".change")).to_contain_text(verdict)
    for _ in range(2):
        settle(laptop, laptop.reload)
        expect(laptop.locator(".change")).to_contain_text(verdict)
    settle(laptop, first.get_by_role("button", name="Go back").click)
    assert not {"seed", "features"} & set(link_of(laptop))
    expect(laptop.get_by_role("button", name="Go back")).to_have_count(3)


def test_the_page_suggests_a_handful_that_beats_the_papers_features(laptop, server, mirror):
    load(laptop, server.url)
    for name in ("Holdout season", "Standing in the season", "Minimum minutes a game"):
        expect(laptop.get_by_label(name).last).to_be_in_viewport()
    group = laptop.locator(".picker .heading", has_text="Team record")
    expect(group.locator(".hint")).to_have_attribute("data-gain", re.compile(r"\+0\.0"))
    group.click()
    record = laptop.get_by_role("button", name="Team's winning share", exact=True)
    expect(record.locator(".hint")).to_have_attribute("data-gain", re.compile(r"\+0\.0"))
    expect(record).to_be_in_viewport()
    ideas = laptop.get_by_role("group", name="Try").get_by_role("button")
    expect(ideas).to_have_count(3)
    settle(laptop, ideas.last.click)
    settle(laptop, laptop.locator(".steps .enough").click)
    expect(laptop.get_by_text("is better:")).to_be_visible()
    assert 2 <= len(features_on(laptop)) <= 5


def test_the_search_makes_way_for_the_result_of_another_change(page, server):
    load(page, f"{server.url}{DEMO}&search=1")
    search = page.get_by_role("region", name="The best few features")
    expect(search).to_be_visible()
    page.get_by_text("Filter by games").click(delay=100)
    expect(page.locator(".change")).to_contain_text("“Filter by games” off")
    expect(search).to_be_hidden()


def test_present_keeps_the_loop_and_obeys_the_keys_at_once(page, server):
    page.set_viewport_size({"width": 853, "height": 480})
    load(page, f"{server.url}{DEMO}&present=true")
    expect(page.locator(".panel h2")).to_contain_text("found")
    settle(page, lambda: page.keyboard.press("ArrowLeft"))
    assert link_of(page)["threshold"] == "0.49"
    press(page, "Only “Points”")
    expect(page.locator(".change")).to_contain_text("is worse")
    for part in ("h2", ".ideas", ".change", "canvas", ".matrix table", ".scores", ".models"):
        expect(page.locator(f".panel {part}")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Models")).to_be_hidden()
    settle(page, lambda: page.keyboard.press("Escape"))
    expect(page.get_by_role("link", name="Models")).to_be_visible()


def test_a_phones_first_screen_explains_the_dots_and_cuts_no_sentence(page, server, mirror):
    page.set_viewport_size({"width": 390, "height": 664})
    load(page, server.url)
    for text in ("basketball season", "Each dot is a player", "picks are right"):
        expect(page.get_by_text(text)).to_be_in_viewport(ratio=1)
    is_cut = "(all) => all.filter((item) => item.scrollWidth > item.clientWidth + 1).length"
    assert not page.locator(".panel :is(p, h2, button, th):visible").evaluate_all(is_cut)


def test_share_says_that_only_this_machine_can_open_the_link(laptop, server):
    load(laptop, server.url + DEMO)
    laptop.locator(".st-key-share button").click()
    dialog = laptop.get_by_role("dialog")
    expect(dialog).to_contain_text("Only this computer")
    expect(dialog.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    # As over plain http, where a browser has no `navigator.clipboard`.
    laptop.evaluate("delete Navigator.prototype.clipboard")
    dialog.get_by_role("button", name="Copy").click()
    laptop.keyboard.press("Escape")
    open_part(laptop, "What can I download?")
    laptop.get_by_label("Your notes").press("ControlOrMeta+v")
    expect(laptop.get_by_label("Your notes")).to_have_value(server.url + DEMO)


def test_the_groups_follow_the_drag_and_agree_with_python(page, server):
    load(page, server.url + DEMO + "&tab=groups")
    rows = page.get_by_role("table", name="Scores by group").locator("tbody tr")
    run = lab.allstars.run(data="demo", trees=5, rounds=5, epochs=8)
    slider = page.get_by_role("slider", name="Threshold")
    slider.evaluate("(s) => { s.value = 0.2; s.dispatchEvent(new Event('input')) }")
    losing = run.by_group("losing_team", 0.2).loc["Losing team"]
    expect(rows.last).to_contain_text(f"At 0.20: {losing['hits']} hits")
    settle(page, lambda: slider.dispatch_event("change"))
    expect(rows.last).to_contain_text(f"{losing.recall_low:.2f} to {losing.recall_high:.2f}")

    press(page, "Give them equal recall")
    expect(page.get_by_text("With these thresholds")).to_be_visible()
    first, second = map(float, rows.locator("[data-rate=Recall] b").all_inner_texts())
    assert first == pytest.approx(second, abs=0.03)
    settle(page, lambda: page.get_by_role("slider", name="Cut for Losing team").fill("0.9"))
    load(page, page.url)
    expect(rows.last).to_contain_text("At 0.90:")
