"""The Models page in Chromium: a new pair of features, one step, and what the page is sent."""

import tempfile
import time
from statistics import median

from playwright.sync_api import Page, expect

from .harness import Verdicts, full_size_seconds, serve
from .in_browser import DRAG, browser_tab

FEATURES = ("Assists", "Rebounds", "Minutes", "Blocks", "Steals")
AXIS_NAME = "(maps) => maps.maps.data.axes[1].name"


def seconds_to_draw(page: Page, feature: str) -> float:
    expect(page.locator(".stApp[data-test-script-state=notRunning]")).to_be_visible(timeout=60_000)
    page.get_by_role("combobox", name="Feature upwards").fill(feature)
    option = page.get_by_role("option", name=feature, exact=True)
    option.wait_for()
    start = time.perf_counter()
    option.click()
    while page.locator(".maps").evaluate(AXIS_NAME) != feature:
        page.wait_for_timeout(10)
    return time.perf_counter() - start


def main() -> None:
    verdicts, sizes = Verdicts(), list[int]()
    with (
        tempfile.TemporaryDirectory() as cache,
        serve(ALLSTAR_LAB_CACHE=cache) as server,
        browser_tab() as page,
    ):
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda frame: sizes.append(len(frame)))
        )
        page.goto(f"{server.url}/models?models.leaf_size=1")
        page.get_by_text("In each chart").wait_for(timeout=120_000)
        sent = sum(sizes) / 1e6
        step = median(page.get_by_role("slider", name="Training step").evaluate(DRAG))
        pair = median(seconds_to_draw(page, feature) for feature in FEATURES)
    runs = pair / full_size_seconds()
    verdicts.check(f"a new pair of features: {runs:.2f} runs (1, aim 0.5)", runs <= 1)
    verdicts.check(f"a step: {step:.1f} ms (16)", step < 16)
    verdicts.check(f"the page is sent {sent:.2f} MB (2)", sent < 2)
    verdicts.exit()


if __name__ == "__main__":
    main()
