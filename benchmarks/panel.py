"""A frame of a drag through 50,000 cases, in Chromium with no graphics card."""

from statistics import median, quantiles

import numpy as np
import pandas as pd

from core.evaluation.predictions import Predictions, Words

from .harness import Verdicts
from .in_browser import DRAG, browser_tab, mount

CASES = 50_000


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
    verdicts.exit()


if __name__ == "__main__":
    main()
