"""One worker's server at its fullest: every page, a mixed class, and the largest uploads on top."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from core.studies import PAGES

from .classroom import ONE_CHANGE_EACH, attend
from .harness import PeakMemory, Server, Verdicts, serve
from .visitor import Visitor

MOST_MEGABYTES, ROWS = 690, 100_000


def large_tables() -> dict[str, bytes]:
    """Each is near a limit: of bytes in one column, of different cells, and of cells."""
    generator = np.random.default_rng(0)
    words = np.array(["late", "again", "customer", "said", "refund", "never", "called", "happy"])
    remarks = [" ".join(row) for row in generator.choice(words, (ROWS, 23))]
    tables = {
        "remarks": pd.DataFrame({"amount": generator.random(ROWS).round(3), "remarks": remarks}),
        "measurements": pd.DataFrame(generator.normal(size=(ROWS, 22)).round(5)).add_prefix("x"),
        "answers": pd.DataFrame(generator.integers(5, size=(ROWS, 30))).add_prefix("q"),
    }
    return {
        name: table.assign(label=generator.integers(2, size=ROWS)).to_csv(index=False).encode()
        for name, table in tables.items()
    }


def open_every_page(server: Server) -> None:
    for script in PAGES:
        with Visitor(server) as visitor:
            visitor.open("" if script == "app.py" else Path(script).stem)


def visit_three_studies(server: Server, number: int) -> None:
    asked = [
        ("games", f"games.seed={number // 2 + 1}"),
        ("centuries", f"centuries.seed={number // 2 + 1}"),
        ("", f"seed={300 + number}"),
        ("games", "games.day=2026-01-15"),
        ("centuries", "centuries.section=replay"),
    ]
    for page, query in asked[:: 1 if number % 2 else -1]:
        with Visitor(server) as visitor:
            visitor.open(page, query)
        if visitor.errors:
            raise RuntimeError(visitor.errors)


def train_on(server: Server, name: str, content: bytes) -> None:
    with Visitor(server) as visitor:
        visitor.open("own", "own.section=train")
        visitor.upload(f"{name}.csv", content)
        if visitor.errors or not visitor.saw("Hybrid found"):
            raise RuntimeError(f"{name} was not trained on: {visitor.errors or visitor.texts}")


def main() -> None:
    verdicts = Verdicts()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        serve(ALLSTAR_LAB_CACHE=cache, ALLSTAR_LAB_WORKERS="1") as server,
    ):
        visits = [partial(visit_three_studies, server, number) for number in range(12)]
        uploads = [partial(train_on, server, *table) for table in large_tables().items()]
        stages: dict[str, list[Callable[[], object]]] = {
            "every page": [partial(open_every_page, server)],
            "thirty who train at once": [partial(attend, server, ONE_CHANGE_EACH)],
            "eight on three studies": [*visits[:8]],
            "four more, and three large uploads at once": [*visits[8:], *uploads],
        }
        for name, visitors in stages.items():
            with PeakMemory(server.process) as peak, ThreadPoolExecutor(len(visitors)) as pool:
                list(pool.map(lambda visit: visit(), visitors))
            claim = f"{name}: {peak.megabytes:.0f} MB at the peak ({MOST_MEGABYTES})"
            verdicts.check(claim, peak.megabytes < MOST_MEGABYTES)
    verdicts.exit()


if __name__ == "__main__":
    main()
