"""A new year's field from a user's table."""

from collections.abc import Mapping

import pandas as pd

from ..errors import LabError, quote
from ..sources.tables import read_tables, vocabulary
from .bracket import SEED_ORDER, place
from .features import STATISTICS

HEADINGS = {"team": "Team", "region": "Region", "seed": "Seed"} | STATISTICS
VOCABULARY = vocabulary(
    {name: [heading] for name, heading in HEADINGS.items()} | {"team": ["School"]}
)
REGIONS = 4


def template(field: pd.DataFrame) -> pd.DataFrame:
    """A real field, laid out as an upload should be."""
    return field.sort_values(["region", "seed"])[list(HEADINGS)].rename(columns=HEADINGS)


def read_field(files: Mapping[str, bytes]) -> pd.DataFrame:
    """Two teams that share a region and a seed meet in a play-in game."""
    tables = [table for content in files.values() for table in read_tables(content, VOCABULARY)]
    if len(tables) != 1:
        raise LabError(
            f"One table with Team, Region and Seed columns is needed; there are {len(tables)}."
        )
    table = tables[0]
    if missing := [heading for name, heading in HEADINGS.items() if name not in table]:
        raise LabError(f"The table lacks these columns: {', '.join(missing)}.")
    table = table.only((table.cells != "").sum(axis=1) > 1)
    names, regions = table.text("team"), table.text("region").str.title()
    seeds = pd.to_numeric(table.text("seed").str.extract(r"^(\d{1,2})(?:[.,]0+)?[abAB*]?$")[0])
    table.refuse(names == "", "team", "should be a team's name")
    table.refuse(names.str.casefold().duplicated(), "team", "is repeated")
    table.refuse(regions == "", "region", "should be a region")
    table.refuse(~seeds.isin(SEED_ORDER), "seed", "should be a seed from 1 to 16")
    field = pd.DataFrame({"season": 0, "team": names, "region": regions, "seed": seeds.astype(int)})
    for name in STATISTICS:
        field[name] = table.numbers(name)
        table.refuse(field[name].isna(), name, "should be a number")

    if regions.nunique() != REGIONS:
        found = ", ".join(map(quote, sorted(regions.unique())[:8])) or "none"
        raise LabError(f"There should be four regions. The table has: {found}.")
    for region, teams in field.groupby("region"):
        counts = teams["seed"].value_counts().reindex(sorted(SEED_ORDER), fill_value=0)
        if counts.min() == 0:
            raise LabError(f"Region {quote(region)} has no {counts.idxmin()} seed.")
        if counts.max() > 2:
            raise LabError(f"Region {quote(region)} has more than two {counts.idxmax()} seeds.")
    return field.sort_values(["region", "seed", "team"], ignore_index=True).assign(
        in_main_draw=True
    )


def arrange(field: pd.DataFrame, first_meets: str) -> pd.DataFrame:
    """Place the teams, given which region the alphabetically first one meets in the Final Four."""
    first, *others = sorted(field["region"].unique())
    order = [first, *sorted(others, key=lambda region: region != first_meets)]
    return field.assign(place=place(field["region"].map(order.index), field["seed"]))
