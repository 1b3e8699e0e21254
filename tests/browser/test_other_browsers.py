"""A class opens the app on iPhones too, so the main loop is tried in WebKit and in Firefox."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.harness import serve
from core import ROOT
from tests.browser.screen import PATIENCE_SECONDS

pytestmark = pytest.mark.browser

DEMO = "/?data=demo&trees=5&rounds=5&epochs=8"
# Our components draw in shadow roots, which an ordinary search does not enter.
FIND = """const roots = [document, ...[...document.querySelectorAll("*")].flatMap((item) => item.shadowRoot ?? [])];
  return roots.map((root) => root.querySelector(arguments[0])).find(Boolean)"""
BOX = "return arguments[0].getBoundingClientRect().toJSON()"


def program(name):
    found = shutil.which(name, path=f"{ROOT / '.venv/gecko/bin'}{os.pathsep}{os.environ['PATH']}")
    return found or pytest.skip(f"needs {name}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a virtual screen."""
    driver_program = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            variables = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver_program, env=variables)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module")
def app():
    with serve() as running:
        yield running


@pytest.mark.parametrize("open_browser", [firefox, webkit])
def test_load_drag_and_click_a_feature(app, open_browser):
    with open_browser() as driver:
        until = WebDriverWait(driver, PATIENCE_SECONDS, poll_frequency=0.1).until

        def find(selector):
            return until(lambda _: driver.execute_script(FIND, selector))

        def text(selector):
            return driver.execute_script("return arguments[0].textContent", find(selector))

        def box(selector):
            return driver.execute_script(BOX, find(selector))

        def mouse_to(selector, across=0.5):
            place, mouse = box(selector), webdriver.ActionChains(driver)
            x, y = place["x"] + across * place["width"], place["y"] + place["height"] / 2
            mouse.w3c_actions.pointer_action.move_to_location(x, y)
            return mouse

        driver.set_window_size(1280, 900)
        bars = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(1280, 720 + bars)
        driver.get(app.url + DEMO)
        until(lambda _: "found" in text(".panel h2"))
        assert box(".scores button")["right"] <= box(".models table")["left"]

        def is_still(_):
            """The fonts and the sidebar arrive late, and they move the slider."""
            places.append(box("#threshold"))
            return places[-10:].count(places[-1]) == 10

        places = []
        find(".stApp[data-test-script-state=notRunning]")
        until(is_still)
        before = text(".panel h2")
        pixels = round(0.35 * box("#threshold")["width"])
        mouse_to("#threshold").click_and_hold().move_by_offset(-pixels, 0).release().perform()
        until(lambda _: re.search(r"threshold=0\.1", driver.current_url))
        assert text(".panel h2") != before

        mouse_to(".picker .heading").click().perform()
        mouse_to(".picker .features button").click().perform()
        until(lambda _: "“Team's winning share”" in text(".change"))

        mouse_to(".st-key-share button").click().perform()
        until(lambda _: box(".st-key-qr-code img")["height"] > 100)
        assert box(".st-key-qr-code img")["bottom"] <= driver.execute_script("return innerHeight")
