"""What a visitor types or chooses reaches his files, and nobody else."""

import json
import re

import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_breast_cancer

from benchmarks.harness import serve
from core import VERSION
from tests.browser.screen import eventually, go_to, link_of, load, open_part, press, settle
from tests.browser.slow_line import slow_line

DEMO = "/?data=demo&trees=5&rounds=5&epochs=8"
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
# The server's whole answer then arrives in one go.
FREEZE_AFTER_BACK = """() => addEventListener("popstate", () => {
  const end = Date.now() + 2000;
  while (Date.now() < end);
})"""
# The top of the page is new by then, and the boxes further down are not.
CLICK_AS_DRAWING_BEGINS = """() => {
  const receive = keeper.receive;
  keeper.receive = (data) => {
    keeper.receive = receive;
    keeper.receive(data);
    keeper.tell(true);
    document.querySelector("[class*=st-key-download-scored] button").click();
  };
}"""
# As the server does, when a second message comes before it has read the first.
LOSE_ONE_MESSAGE = """(text) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    const hasText = new TextDecoder().decode(message).includes(text);
    if (window.isLost || !hasText) send.call(this, message);
    else window.isLost = true;
  };
}"""


def downloaded(page, label, held_ms=100):
    """With a click as long as a hand's."""
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click(delay=held_ms)
    return download.value.path()


def hold_until_drawn(page, button):
    """The press ends the typing, and the page is drawn again before the release."""
    button.hover()
    settle(page, page.mouse.down)


def test_the_first_download_after_opening_the_tab_is_not_lost(page, server):
    load(page, server.url + DEMO + "&seed=77")
    settle(page, page.get_by_role("tab", name="What can I download?").click)
    page.get_by_label("Your notes, for the report").fill("Typed last")
    hold_until_drawn(page, page.get_by_role("button", name="Report (HTML)"))
    with page.expect_download() as download:
        page.mouse.up()
    assert "Typed last" in download.value.path().read_text()


@pytest.mark.parametrize("round_trip", [0, 0.6])
def test_the_first_click_on_a_download_has_what_was_just_typed(page, server, round_trip):
    with slow_line(server) as line:
        load(page, f"{line.url}{DEMO}&tab=download&beta=2")
        line.round_trip = round_trip
        page.get_by_label("Your notes").fill("Late notes")
        report = downloaded(page, "Report (HTML)").read_text("utf-8")
        assert "Late notes" in report and "Demo data: a simulation. Beta is 2." in report
        page.get_by_label("Your name").fill("Ana")
        assert "By Ana" in downloaded(page, "Report (HTML)").read_text("utf-8")
        page.get_by_role("slider", name="Threshold").fill("0.3")
        record = json.loads(downloaded(page, "(JSON)").read_text("utf-8"))
        assert (record["threshold"], record["version"]) == (0.3, VERSION)
        assert record["data_checksum"] and record["data_checksum"] in report


def test_a_download_on_a_slow_line_outlasts_a_classmates_clicks(page, server):
    classmate = page.context.new_page()
    load(classmate, f"{server.url}/lessons?data=demo&lessons.lesson=forests")
    with slow_line(server) as line:
        load(page, f"{line.url}/lessons?data=demo")
        line.round_trip, downloads = 2, []
        page.on("download", lambda download: downloads.append(download))
        page.get_by_role("button", name="Question sheet").click()

        def has_begun():
            press(classmate, "Show the answer")
            assert downloads

        eventually(page, has_begun)
        assert "Trees and forests" in downloads[0].path().read_text("utf-8")


def new_rows(count):
    return load_breast_cancer(as_frame=True).data.head(count).to_csv(index=False)


def add_new_rows(page, url, count):
    load(page, f"{url}/own")
    open_part(page, "Who was picked", "New rows")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": new_rows(count).encode()}
    page.get_by_role("tabpanel").last.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("button", name="Scored rows")).to_be_visible()


def test_each_paste_is_added_once_on_a_slow_line(page, server):
    with slow_line(server) as line:
        add_new_rows(page, line.url, 5)
        line.round_trip = 0.6
        for pasted, in_all in [(3, 8), (4, 12)]:
            page.get_by_role("tabpanel").last.get_by_label("Or paste").fill(new_rows(pasted))
            assert len(pd.read_csv(downloaded(page, "Scored rows", held_ms=400))) == in_all


def test_a_paste_is_added_once_if_the_next_click_comes_while_the_page_is_drawn(page, server):
    add_new_rows(page, server.url, 5)
    for pasted, in_all in [(3, 8), (4, 12), (2, 14)]:
        box = page.get_by_role("tabpanel").last.get_by_label("Or paste")
        box.fill(new_rows(pasted))
        page.evaluate(CLICK_AS_DRAWING_BEGINS)
        with page.expect_download() as download:
            box.blur()
        assert len(pd.read_csv(download.value.path())) == in_all


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_tables_tools_do_not_cover_the_button_above_on_a_phone(page, server):
    add_new_rows(page, server.url, 5)
    tools = page.locator(".stDataFrame").last.get_by_role("button", name="Search")
    tools_top = tools.bounding_box()["y"]
    button = page.get_by_role("button", name="Scored rows").bounding_box()
    assert button["y"] + button["height"] <= tools_top


def test_a_link_opens_in_a_new_tab_when_asked(page, server):
    load(page, f"{server.url}/lessons?data=demo&lessons.lesson=forests")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Next: ").click(modifiers=["ControlOrMeta"])
    expect(opened.value.get_by_text("Lesson 7 of")).to_be_visible()
    expect(page.get_by_text("Lesson 6 of")).to_be_visible()


def test_scored_rows_follow_a_limit_that_was_just_typed(page, server):
    add_new_rows(page, server.url, 569)
    limit = page.get_by_role("spinbutton", name="Most picks").element_handle()
    limit.fill("50")
    hold_until_drawn(page, page.get_by_role("button", name="Scored rows"))
    with page.expect_download() as download:
        page.mouse.up()
    assert 40 < pd.read_csv(download.value.path())["picked"].sum() <= 50
    # A box that was made anew would have lost any further typing.
    assert limit.is_visible()


@pytest.mark.parametrize(("slip", "lesson"), [(2, "7"), (300, "6")])
def test_a_link_that_moves_away_keeps_its_click_unless_the_hand_moves(page, server, slip, lesson):
    load(page, f"{server.url}/lessons?data=demo&lessons.lesson=forests")
    press(page, "Show the answer")
    expect(page.get_by_text("Write your own answer first")).to_be_visible()
    page.get_by_label("Your answer").fill("Errors cancel")
    link = page.get_by_role("link", name="Next: ")
    place = link.bounding_box()
    x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    hold_until_drawn(page, link)
    assert link.bounding_box()["y"] < place["y"] - place["height"]
    page.mouse.move(x + slip, y)
    page.mouse.up()
    page.wait_for_timeout(1000)
    expect(page.get_by_text(f"Lesson {lesson} of")).to_be_visible()


def test_the_predictions_give_the_recall_on_screen(page, server):
    load(page, f"{server.url}{DEMO}&min_games=78&tab=download")
    table = pd.read_csv(downloaded(page, "Predictions (CSV)"))
    stars = table[table["all_star"] == 1]
    assert stars["filtered_out"].any()
    found = f"found {(stars['hybrid'] >= 0.5).sum()} of {len(stars)}"
    expect(page.locator(".panel h2")).to_contain_text(found)


def test_an_answer_typed_just_before_back_is_handed_in(page, server):
    load(page, f"{server.url}/lessons?data=demo")
    settle(page, page.get_by_role("link", name="1. ").first.click)
    page.get_by_label("Your answer").press_sequentially("Few are All-Stars")
    settle(page, page.go_back)
    expect(page.get_by_text("You have answered 1 of")).to_be_visible()
    assert "Few are All-Stars" in downloaded(page, "My answers").read_text("utf-8")


def test_an_answer_is_counted_after_back_on_a_slow_device(page, server):
    load(page, f"{server.url}/lessons?data=demo")
    go_to(page, "6. Trees and forests")
    page.get_by_label("Your answer").press_sequentially("Errors cancel")
    page.evaluate(FREEZE_AFTER_BACK)
    page.go_back()
    expect(page.get_by_text("You have answered 1 of")).to_be_visible()


@pytest.mark.parametrize("way_back_in", ["Forward", "link"])
def test_an_answer_is_sent_again_if_navigation_took_its_place(page, server, way_back_in):
    load(page, f"{server.url}/lessons?data=demo")
    go_to(page, "6. Trees and forests")
    page.get_by_label("Your answer").press_sequentially("Errors cancel")
    page.evaluate(LOSE_ONE_MESSAGE, "Errors cancel")
    page.go_back()
    page.wait_for_function("window.isLost")
    expect(page.get_by_text("You have answered 0 of")).to_be_visible()
    if way_back_in == "Forward":
        page.go_forward()
    else:
        go_to(page, "6. Trees and forests")
    expect(page.get_by_label("Your answer")).to_have_value("Errors cancel")


def test_the_next_user_is_asked_and_nobodys_answers_are_lost(page, server):
    def new_tab():
        tab = page.context.new_page()
        load(tab, f"{server.url}/lessons?data=demo")
        expect(tab.get_by_text("Continue as this name?")).to_be_visible()
        expect(tab.get_by_label("Your name")).to_have_value("")
        return tab

    # As the release before this one stored them.
    load(page, f"{server.url}/lessons?data=demo")
    stored = json.dumps({"author": "Ana", "answer:accuracy": "Mine"})
    page.evaluate("(texts) => localStorage.setItem('typed', texts)", stored)
    with new_tab() as second:
        press(second, "I am someone else")
        expect(second.get_by_text("You have answered 0 of")).to_be_visible()
        second.get_by_label("Your name").fill("Ben")
    with new_tab() as third:
        expect(third.get_by_role("button", name="Continue as Ben")).to_be_visible()
        press(third, "Continue as Ana")
        expect(third.get_by_text("You have answered 1 of")).to_be_visible()
        expect(third.get_by_label("Your name")).to_have_value("Ana")


def test_a_move_made_during_a_long_cut_reaches_the_link(page):
    with serve(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as server, slow_line(server) as line:
        load(page, line.url + DEMO)
        slider = page.get_by_role("slider", name="Threshold")
        with line.cut():
            page.wait_for_timeout(2500)
            slider.fill("0.3")

        def agrees():
            assert link_of(page).get("threshold") == slider.input_value() == "0.3"

        eventually(page, agrees)


def test_present_says_what_it_shows(page, server):
    load(page, f"{server.url}{DEMO}&present=true")
    expect(page.locator(".panel .caption")).to_have_text(
        "1997-98 All-Stars. Demo data: a simulation."
    )


def test_a_shared_link_to_the_race_keeps_its_day(page, server):
    load(page, server.url + DEMO)
    go_to(page, "Race")
    press(page, "Share")
    expect(page.get_by_label("The link")).to_have_value(re.compile("race.date~demo-"))
