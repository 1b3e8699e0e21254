"""In Chromium with no graphics card: a frame of a drag, and the wait from a click to new dots."""

from statistics import median, quantiles
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from core.evaluation.predictions import Predictions, Words

from .harness import Verdicts, all_star_run_seconds, serve
from .in_browser import DRAG, browser_tab, mount

CASES, READING_MILLISECONDS = 50_000, 4000
FEATURES = ("Points", "Threes", "Twos", "Field goals", "Free throws", "Field goal %", "Assists")
SECONDS_TO_NEW_DOTS = """async (button, expected) => {
  const start = performance.now();
  button.click();
  const hosts = () => [...document.querySelectorAll(".stBidiComponent *")];
  const change = () => hosts().map((host) => host.shadowRoot?.querySelector(".change")).find(Boolean);
  while (!change().textContent.includes(expected)) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def waits_for_new_dots() -> tuple[float, float]:
    """The median wait after a click on a feature, in runs, and after one on an idea, in clicks.

    The three are timed turn about, because a shared machine drifts.
    """
    clicks, ideas = [], []
    with (
        TemporaryDirectory() as cache,
        serve(ALLSTAR_LAB_CACHE=cache) as server,
        browser_tab() as page,
    ):
        page.goto(server.url)
        page.get_by_text("of 24 All-Stars").wait_for(timeout=300_000)
        idea = page.get_by_role("group", name="Try").get_by_role("button").first
        for feature in FEATURES:
            page.wait_for_timeout(READING_MILLISECONDS)
            button = page.get_by_role("button", name=feature, exact=True, include_hidden=True)
            click = button.evaluate(SECONDS_TO_NEW_DOTS, f"emoving “{feature}”")
            page.wait_for_timeout(READING_MILLISECONDS)
            clicks.append(click / all_star_run_seconds(3))
            suggested = idea.inner_text().split("“")[1].removesuffix("”")
            ideas.append(idea.evaluate(SECONDS_TO_NEW_DOTS, f"“{suggested}”") / click)
            page.go_back()
    return median(clicks), median(ideas)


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
    runs, idea = waits_for_new_dots()
    verdicts.check(f"from a click on a feature to the new dots: {runs:.2f} runs (1.6)", runs <= 1.6)
    verdicts.check(f"a click on an idea takes {idea:.2f} of that (0.5)", idea <= 0.5)
    verdicts.exit()


if __name__ == "__main__":
    main()
