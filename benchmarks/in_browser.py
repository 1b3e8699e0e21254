"""Chromium for the benchmarks, and the threshold panel on a blank page with no server."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from core.evaluation.predictions import Predictions
from core.ui.browser import files
from core.ui.panel.component import SCRIPTS, run_data

MOUNT = """async ({ files, data }) => {
  const root = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
  root.innerHTML = `<style>${files.css}</style>${files.html}`;
  const script = URL.createObjectURL(new Blob([files.js], { type: "text/javascript" }));
  (await import(script)).default({ parentElement: root, data, setStateValue() {} });
}"""

# Reading a pixel back and measuring the page force the painting and the layout to finish.
DRAG = """async (slider) => {
  const canvases = slider.getRootNode().querySelectorAll("canvas");
  const times = [];
  for (let step = 0; step < 200; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = Number(slider.min) + ((slider.max - slider.min) * step) / 200;
    slider.dispatchEvent(new Event("input"));
    for (const canvas of canvases) canvas.getContext("2d").getImageData(0, 0, 1, 1);
    slider.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


@contextmanager
def browser_tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        yield browser.new_page(viewport={"width": 1280, "height": 720})


def mount(page: Page, predictions: Predictions, **more: object) -> None:
    choice = {"model": predictions.headline, "threshold": 0.5, "beta": 1}
    data = run_data(predictions) | {"choice": choice, "inbox": {"name": "nobody", "taken": 0}}
    page.evaluate(MOUNT, {"files": files("panel", *SCRIPTS), "data": data | more})
