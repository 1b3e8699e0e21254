"""The app by touch, by keyboard and with a screen reader."""

import os

import pytest
from playwright.sync_api import expect

from core import ROOT
from core.lessons.course import LESSONS
from tests.browser.screen import eventually, go_to, link_of, load, press, settle

AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
PAGES = ["", "models", "race", "seasons", "player", "paper", "games", "madness", "centuries"]
PAGES += ["own", "lessons", "data"]
SMALL = "trees=5&rounds=5&epochs=8&seasons.since=2004&madness.epochs=32"
DEMO = "&".join(f"{study}data=demo" for study in ("", "games.", "madness.", "centuries."))


@pytest.mark.parametrize(
    ("path", "theme"), [*((path, "light") for path in PAGES), ("", "dark"), ("lessons", "dark")]
)
def test_axe_finds_nothing_serious(page, server, path, theme):
    if not AXE.is_file():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs axe-core: make test-all")
    page.emulate_media(color_scheme=theme)
    load(page, f"{server.url}/{path}?{DEMO}&{SMALL}")
    page.wait_for_timeout(700)  # Streamlit fades new elements in.
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run('.stMain, .stSidebar [data-testid=stSidebarUserContent]')")
    serious = [
        (rule["id"], node["html"][:200], node["failureSummary"])
        for rule in found["violations"]
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
    assert serious == []
    assert found["passes"]


def test_a_term_is_explained_by_touch_and_by_keyboard(page, server):
    load(page, f"{server.url}/?{DEMO}&{SMALL}")
    page.wait_for_function("CSS.highlights.get('term')?.size > 5")
    underlined = "[...CSS.highlights.get('term')].map((range) => `${range}`.toLowerCase())"
    assert len(set(page.evaluate(underlined))) == len(page.evaluate(underlined))
    page.get_by_role("columnheader", name="Recall").click()
    expect(page.locator("#entry")).to_contain_text("Sensitivity is another name")
    page.locator("[data-explains=recall]").press("Enter")
    expect(page.locator(".explanation")).to_contain_text("hits / (hits + misses) = ")
    page.get_by_role("button", name="Glossary").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("F-beta")
    expect(page.get_by_role("dialog")).not_to_contain_text("MadNet")


def test_the_threshold_stays_within_reach_beside_a_curve(page, server):
    page.set_viewport_size({"width": 1280, "height": 720})
    load(page, f"{server.url}/?{DEMO}&{SMALL}&tab=curves")
    page.get_by_text("Calibration: on the diagonal").evaluate("title => title.scrollIntoView()")
    slider = page.get_by_role("slider", name="Threshold")
    expect(slider).to_be_in_viewport()
    settle(page, lambda: slider.click(position={"x": 100, "y": 12}))
    assert float(link_of(page)["threshold"]) < 0.3
    expect(page.get_by_text("Calibration: on the diagonal")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("name", "asked_about"),
    [
        ("accuracy", ".matrix p"),
        ("costs", "h3:has-text('the mistakes cost')"),
        ("overfitting", ".scores .held-out b"),
        ("stacking", "td[data-heading='Average precision']"),
        ("network", ".stImage img"),
    ],
)
def test_a_lesson_opens_on_what_it_asks_about(page, server, name, asked_about):
    page.set_viewport_size({"width": 1280, "height": 720})
    load(page, f"{server.url}/lessons?data=demo&lessons.lesson={name}")
    go_to(page, "Open the experiment")
    expect(page.get_by_text(LESSONS[name].question)).to_be_in_viewport()
    expect(page.locator(asked_about).first).to_be_in_viewport(ratio=0.6, timeout=5000)


def test_answers_outlast_a_reload_and_reach_a_report_named_after_the_student(page, server):
    load(page, f"{server.url}/lessons?data=demo&lessons.lesson=forests")
    page.get_by_role("textbox", name="Your answer").fill("Errors <b>cancel</b>")
    press(page, "Show the answer")
    expect(page.get_by_text("Our answer.", exact=True)).to_be_visible()
    load(page, f"{server.url}/?{DEMO}&{SMALL}&tab=history&miss_cost=7&lessons.key=1")
    press(page, "Train again")
    settle(page, page.get_by_role("tab", name="download").click)
    # No Enter: a student types, and goes straight to the button.
    page.get_by_role("textbox", name="Your name").fill("Ann Lee")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Report (HTML)").click()
    report = saved.value.path().read_text("utf-8")
    assert "ann-lee" in saved.value.suggested_filename and "Errors &lt;b&gt;cancel" in report
    assert "which cost 7 each" in report and "Changing “Seed” from 0 to 1" in report
    assert "miss_cost=7" in report and "lessons.key" not in report


def test_on_a_phone_a_change_and_its_result_are_in_view_together(page, server):
    page.set_viewport_size({"width": 390, "height": 664})
    load(page, f"{server.url}/?{DEMO}&{SMALL}")
    page.get_by_test_id("stExpandSidebarButton").click()
    settle(page, page.get_by_role("checkbox", name="Scoring").click)
    expect(page.locator(".change")).to_contain_text("emoving 14 features")
    sidebar_top = page.get_by_test_id("stSidebar").bounding_box()["y"]
    for part in (".panel h2", ".change", ".panel canvas"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= sidebar_top


def test_a_typed_field_outlasts_a_reload(page, server):
    load(page, f"{server.url}/madness?{DEMO}&{SMALL}&madness.section=your-own-field")
    page.get_by_test_id("data-grid-canvas").scroll_into_view_if_needed()

    def open_the_first_cell():
        # The grid is drawn before it listens, so the first click can be lost.
        box = page.get_by_test_id("data-grid-canvas").bounding_box()
        page.mouse.dblclick(box["x"] + 120, box["y"] + 52, delay=50)
        expect(page.locator("#portal textarea")).to_be_visible(timeout=3000)

    eventually(page, open_the_first_cell)
    page.locator("#portal textarea").fill("Kept State")
    settle(page, lambda: page.keyboard.press("Enter"))
    expect(page.get_by_text("64 teams")).to_be_visible()
    page.wait_for_function("sessionStorage.getItem('typed').includes('Kept State')")
    load(page, page.url)
    expect(page.get_by_text("Kept State").first).to_be_attached()


def test_a_corrected_link_is_told_to_the_frame_around_the_app(page, server):
    page.add_init_script("told = []; addEventListener('message', ({ data }) => told.push(data))")
    load(page, f"{server.url}/own?data=demo&threshold=7")
    page.wait_for_function("told.some((message) => message.queryParams === '?data=demo')")


def test_an_unfinished_answer_survives_a_reload_back_and_a_second_tab(page, server):
    load(page, f"{server.url}/lessons?data=demo")
    go_to(page, "6. Trees and forests")
    box = page.get_by_role("textbox", name="Your answer")
    box.press_sequentially("Errors")
    load(page, page.url)
    expect(box).to_have_value("Errors")
    box.press("End")
    box.press_sequentially(" cancel")
    page.go_back()
    expect(page.get_by_text("You have answered 1 of")).to_be_visible()
    page.go_forward()
    expect(box).to_have_value("Errors cancel")

    second = page.context.new_page()
    second.goto(page.url)
    second.get_by_role("button", name="Continue, with no name").click()
    expect(second.get_by_role("textbox", name="Your answer")).to_have_value("Errors cancel")
    second.close()
    go_to(page, "All lessons")
    page.get_by_role("button", name="Delete my answers").click()
    page.get_by_role("button", name="Yes, delete").click()
    expect(page.get_by_text("You have answered 0 of")).to_be_visible()
