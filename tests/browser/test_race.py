import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screen import link_of, load, settle


@pytest.mark.parametrize(("width", "height", "rows"), [(1280, 720, 24), (390, 844, 4)])
def test_the_first_screen_shows_players(page, server, width, height, rows):
    page.set_viewport_size({"width": width, "height": height})
    load(page, f"{server.url}/race?data=demo")
    bars = page.get_by_role("button", name="Show the reasons").all()
    boxes = [bar.bounding_box() for bar in bars]
    assert sum(box["y"] + box["height"] <= height for box in boxes) >= rows


def test_a_picture_is_named_for_what_it_shows_and_a_name_opens_the_player(page, server):
    load(page, f"{server.url}/race?data=demo")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save picture").click()
    assert saved.value.suggested_filename.startswith("demo-the-2004-05-race-on-")
    page.get_by_role("button", name="Show the reasons").first.click()
    expect(page.locator(".reasons").first).to_contain_text("For: ")
    settle(page, page.locator(".who a").first.click)
    assert link_of(page)["race.section"] == "compare"
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save picture").last.click()
    assert saved.value.suggested_filename.count("the-2004-05-race") == 1


def test_a_picture_saved_in_the_dark_has_light_captions(page, server):
    page.emulate_media(color_scheme="dark")
    load(page, f"{server.url}/player?data=demo&trees=5&rounds=5&epochs=8")
    expect(page.locator("svg.marks")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save picture").click()
    picture = Image.open(saved.value.path()).convert("L")
    darkest, _ = picture.getextrema()
    assert darkest >= picture.getpixel((0, 0)) - 2
