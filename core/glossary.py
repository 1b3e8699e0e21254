"""The project's one glossary."""

import csv
from functools import cache

from . import DATA_FOLDER


@cache
def glossary() -> dict[str, dict[str, str]]:
    """By term: its `meaning`, and `also`, the other words that lead to it, separated by |."""
    with (DATA_FOLDER / "glossary.csv").open(encoding="utf-8") as file:
        return {entry["term"]: entry for entry in csv.DictReader(file)}
