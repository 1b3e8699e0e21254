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

MOST_MEGABYTES = 690


def tables_of(rows: int) -> dict[str, bytes]:
    """With 100,000 rows, each is near a limit: of bytes, of different cells, or of cells."""
    generator = np.random.default_rng(0)
    words = np.array(["late", "again", "customer", "said", "refund", "never", "called", "happy"])
    remarks = [" ".join(row) for row in generator.choice(words, (rows, 23))]
    tables = {
        "remarks": pd.DataFrame({"amount": generator.random(rows).round(3), "remarks": remarks}),
        "measurements": pd.DataFrame(generator.normal(size=(rows, 22)).round(5)).add_prefix("x"),
        "answers": pd.DataFrame(generator.integers(5, size=(rows, 30))).add_prefix("q"),
    }
    return {
        name: table.assign(label=generator.integers(2, size=rows)).to_csv(index=False).encode()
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
        usual, largest = (
            [partial(train_on, server, *table) for table in tables_of(rows).items()]
            for rows in (10_000, 100_000)
        )
        stages: dict[str, list[Callable[[], object]]] = {
            "every page": [partial(open_every_page, server)],
            "thirty who train at once": [partial(attend, server, ONE_CHANGE_EACH)],
            "eight on three studies, and three uploads of 10,000 rows": [*visits[:8], *usual],
            "four more, and three uploads of 100,000 rows": [*visits[8:], *largest],
        }
        for name, visitors in stages.items():
            with PeakMemory(server.process) as peak, ThreadPoolExecutor(len(visitors)) as pool:
                list(pool.map(lambda visit: visit(), visitors))
            claim = f"{name}: {peak.megabytes:.0f} MB at the peak ({MOST_MEGABYTES})"
            verdicts.check(claim, peak.megabytes < MOST_MEGABYTES)
    verdicts.exit()


if __name__ == "__main__":
    main()
