"""In Chromium with no graphics card: a frame of a drag, and the wait from a click to new dots."""

from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from core.evaluation.predictions import Predictions, Words

from .harness import Verdicts, all_star_run_seconds, serve
from .in_browser import DRAG, browser_tab, mount

CASES = 50_000
FEATURES = ("Points", "Threes", "Twos", "Field goals", "Free throws", "Field goal %", "Assists")
SECONDS_TO_NEW_DOTS = """async (button) => {
  const start = performance.now();
  button.click();
  const hosts = () => [...document.querySelectorAll(".stBidiComponent *")];
  const change = () => hosts().map((host) => host.shadowRoot?.querySelector(".change")).find(Boolean);
  while (!change().textContent.includes(`removed ${button.textContent}.`)) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def runs_from_a_click_to_the_dots() -> float:
    """The median, with a new run timed after each click, because a shared machine drifts."""
    ratios = []
    with (
        TemporaryDirectory() as cache,
        serve(ALLSTAR_LAB_CACHE=cache) as server,
        browser_tab() as page,
    ):
        page.goto(server.url)
        page.get_by_text("of 24 All-Stars").wait_for(timeout=300_000)
        for feature in FEATURES:
            page.wait_for_timeout(2000)
            wait = page.get_by_role("button", name=feature, exact=True).evaluate(
                SECONDS_TO_NEW_DOTS
            )
            page.wait_for_timeout(2000)
            ratios.append(wait / all_star_run_seconds(3))
    return median(ratios)


def main() -> None:
    generator, verdicts = np.random.default_rng(0), Verdicts()
    table = pd.DataFrame(generator.random((CASES, 2)), columns=["model", "naive"])
    table = table.assign(truth=generator.random(CASES) < table["model"], group=0)
    predictions = Predictions(
        table,
        truth_column="truth",
        models={"model": "Model", "naive": "Naive"},
        headline="model",
        baseline="naive",
        labels=table.index.to_series().astype("str"),
        words=Words("case", "positive", "negative"),
        group_column="group",
    )
    with browser_tab() as page:
        mount(page, predictions)
        times = page.get_by_role("slider", name="Threshold").evaluate(DRAG)
    verdicts.check(
        f"a frame: {median(times):.1f} ms at the median (16), "
        f"{quantiles(times, n=20)[-1]:.1f} at the 95th percentile",
        median(times) < 16,
    )
    runs = runs_from_a_click_to_the_dots()
    verdicts.check(f"from a click on a feature to the new dots: {runs:.2f} runs (1.6)", runs <= 1.6)
    verdicts.exit()


if __name__ == "__main__":
    main()
