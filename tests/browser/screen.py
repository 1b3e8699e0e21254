"""Read the app as a visitor does: from the page, never from the server's state."""

import os
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from core.studies import PAGES

# Only a failing test waits this long, so it can be generous to a busy machine.
PATIENCE_SECONDS = int(os.environ.get("PATIENCE_SECONDS", "180"))
DRAWINGS = Counter()
IS_DRAWN = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return Boolean(document.querySelector(".stApp[data-test-script-state=notRunning] h1")
    && !document.querySelector("[data-stale=true], [data-testid=stSkeleton]"));
}"""
READ_CONTROLS = """() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const texts = (root, selector) => all(root, selector).map((item) => item.textContent);
  const read = {
    stSlider: (box) => texts(box, "[data-testid=stSliderThumbValue]"),
    stSelectbox: (box) => [box.querySelector("input").value],
    stCheckbox: (box) => [box.querySelector("input").checked ? "on" : "off"],
    stRadio: (box) => texts(box, "label[data-selected=true]"),
    stButtonGroup: (box) => texts(box, "button[data-selected=true]"),
    stNumberInput: (box) => [box.querySelector("input").value],
    stTextInput: (box) => [box.querySelector("input").value],
    stDateInput: (box) => [texts(box, "[role=spinbutton]").join("-")],
  };
  const controls = {};
  for (const [kind, value] of Object.entries(read)) {
    for (const box of all(document, `[data-testid=${kind}]:not(.st-key-drawing-number *)`)) {
      const key = box.closest(".stElementContainer").className.match(/st-key-(\\S+)/)[1];
      controls[key] = value(box);
    }
  }
  for (const panel of all(document, ".stBidiComponent *").flatMap((host) => host.shadowRoot?.querySelector(".panel") ?? [])) {
    // The panel's key is control-PREFIX-panel, so its controls are named like any other.
    const key = panel.getRootNode().host.closest(".stElementContainer").className.match(/st-key-(\\S+)panel/)[1];
    for (const name of ["threshold", "beta"]) controls[key + name] = [panel.querySelector("#" + name).value];
    controls[key + "model"] = [panel.querySelector("tr:has([aria-pressed=true])")?.dataset.model];
    // What a change did depends on the visit, and not on the link.
    controls.scores = texts(panel, "h2, b:not(.change *, .guide *), .models td");
  }
  controls.tabs = texts(document, "[role=tab][aria-selected=true]");
  return controls;
}"""
READ_RESULTS = """() => [...document.querySelectorAll(
  ".stMain :is(h1, h2, h3, [data-testid=stMetricValue], .stMarkdown p):not(.st-key-verdict *)"
)].map((item) => item.textContent)"""


def count_drawings(page):
    """A quick drawing leaves no trace of its end in the page, so the server's word is counted."""

    def received(frame):
        message = ForwardMsg.FromString(frame)
        if message.WhichOneof("type") == "script_finished":
            DRAWINGS[page] += message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY

    page.on("websocket", lambda socket: socket.on("framereceived", received))


def settle(page, action):
    """Do something that makes the server draw, and wait until the drawing is on screen."""
    before = DRAWINGS[page]
    action()

    def is_drawn():
        assert DRAWINGS[page] > before and page.evaluate(IS_DRAWN)

    eventually(page, is_drawn)


def load(page, url):
    settle(page, lambda: page.goto(url))


def link_of(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True))


def controls_of(page):
    return page.evaluate(READ_CONTROLS)


def features_on(page):
    """The names of the features that the picker shows as in use."""
    pressed = page.locator(".picker [aria-pressed=true]")
    return pressed.evaluate_all("(buttons) => buttons.map((button) => button.ariaLabel)")


def screen_of(page):
    results = page.evaluate(READ_RESULTS)
    return controls_of(page) | {"features": features_on(page), "results": results}


def go_to(page, name):
    if menu := next((known.group for known in PAGES.values() if known.label == name), ""):
        page.get_by_role("button", name=menu).click()
    settle(page, page.get_by_test_id("stPageLink").get_by_text(name, exact=True).first.click)


def choose_model(page, name):
    page.get_by_role("table", name="Every model").get_by_role("button", name=name).first.click()


def press(page, name):
    settle(page, page.get_by_role("button", name=name, exact=True).last.click)


def eventually(page, check):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(AssertionError):
            return check()
        page.wait_for_timeout(50)
    return check()


def open_part(page, question, part=""):
    """A tab of the panel, and then one of the buttons at its top."""
    tab = page.get_by_role("tab", name=question)
    if tab.get_attribute("aria-selected") != "true":
        settle(page, tab.click)
    if (
        part
        and (button := page.get_by_role("radio", name=part)).get_attribute("aria-checked") != "true"
    ):
        settle(page, button.click)


def unfold(page, *groups):
    for group in groups:
        page.locator(".picker .heading", has_text=group).click()
