"""Reading and forecasting ten times the usual table, and refusing one past the limits."""

import tracemalloc
from contextlib import suppress
from functools import partial

import pandas as pd

from core.allstars import data
from core.allstars.forecasting import forecast
from core.allstars.uploads.upload import sample_table, understand
from core.errors import LabError

from .harness import Verdicts, seconds


def main() -> None:
    verdicts, dataset = Verdicts(), data.load()
    usual = sample_table(dataset).drop(columns="Player-additional")
    large = pd.concat(usual.assign(Player=usual["Player"] + "x" * copy) for copy in range(10))
    small, big = (table.to_csv(index=False).encode() for table in (usual, large))
    settings = forecast.plan(understand({"table": small}, dataset, 2025), dataset)
    forecaster = forecast.train(dataset, settings)

    def work(content: bytes) -> None:
        upload = understand({"table": content}, dataset, 2025)
        forecast.predict(upload, dataset, settings, forecaster)

    def peak(content: bytes) -> int:
        tracemalloc.start()
        work(content)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    def refuse(content: bytes) -> None:
        with suppress(LabError):
            work(content)

    one, ten = seconds(partial(work, small), 3), seconds(partial(work, big), 3)
    verdicts.check(f"ten times the rows: {ten / one:.1f} times {one:.2f} s (12)", ten < 12 * one)
    growth = peak(big) / peak(small)
    verdicts.check(f"ten times the rows: {growth:.1f} times the memory (12)", growth < 12)
    for name, content in {"rows": small * 200, "bytes": small * 400}.items():
        share = seconds(partial(refuse, content)) / one
        verdicts.check(
            f"too many {name}: refused in {share:.2f} of a usual forecast (1)", share < 1
        )
    verdicts.exit()


if __name__ == "__main__":
    main()
