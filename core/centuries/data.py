"""Men's one-day internationals: every knock, and the state after every ball faced."""

import pandas as pd

from .. import DATA_FOLDER
from ..errors import quote
from ..progress import Progress, part, silent
from ..sources.cache import Dataset, Tables, cached_dataset, demo_dataset
from ..sources.catalog import sources
from ..sources.fetch import fetch
from .building import demo
from .building.archive import holds_matches, read_archive, tabulate
from .building.history import add_history
from .building.scoring import score_match
from .settings import CenturySettings

TABLE_NAMES = ("knocks", "states", "skipped")
CREDIT = (
    "Contains information from [Cricsheet](https://cricsheet.org), made available under the "
    "[Open Data Commons Attribution License](https://opendatacommons.org/licenses/by/1-0/)."
)


def load(name: str = "real", progress: Progress = silent) -> Dataset:
    CenturySettings.specs()["data"].checked(name)
    if name == "demo":
        return demo_dataset("centuries", "matches", _simulate)
    return cached_dataset("centuries", name, TABLE_NAMES, lambda: _build(progress))


def fetch_archive() -> bytes:
    (source,) = sources("centuries")
    return fetch(source, holds_matches)


def _simulate() -> Tables:
    cards = (score_match(match_id, match) for match_id, match in demo.simulate())
    tables = {**tabulate(cards), "skipped": pd.DataFrame(columns=["match_id", "fault"])}
    return assemble(tables, demo.TEST_NATIONS)


def _build(progress: Progress) -> Tables:
    progress(0.0, "Getting Cricsheet's archive")
    tables = read_archive(fetch_archive(), part(progress, 0.1, 0.95))
    nations = pd.read_csv(DATA_FOLDER / "test_nations.csv", index_col="team")
    return assemble(tables, pd.to_datetime(nations["full_member_since"]))


def assemble(tables: Tables, test_nations: pd.Series) -> Tables:
    """`test_nations` gives the date from which each team could play Tests."""
    knocks = add_history(tables["knocks"], tables["innings"])
    plays_tests = [
        test_nations.reindex(knocks[side]).to_numpy() <= knocks["date"]
        for side in ("team", "opponent")
    ]
    knocks = knocks.assign(
        between_test_nations=plays_tests[0] & plays_tests[1],
        century=(knocks["final_runs"] >= 100).astype(int),
    )
    return {"knocks": knocks, "states": tables["states"], "skipped": tables["skipped"]}


def describe_skipped(dataset: Dataset) -> str:
    skipped = dataset["skipped"]
    listed = ", ".join(
        f"{quote(row.match_id)} ({row.fault})" for row in skipped.head(10).itertuples()
    )
    return f"Matches skipped: {len(skipped)}. {listed}" if len(skipped) else ""
