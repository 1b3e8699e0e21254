"""A new year's field from a user's table."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from ...errors import LabError, quote
from ...formats import counted, listed
from ...progress import Progress, silent
from ...tables.any_table import read_any_table
from ...tables.table import BLANKS, Table, read_tables, vocabulary
from ..features import FULL_VOTES, STATISTICS
from ..models import GameModel
from .odds import REGION_LETTERS, SEED_ORDER, place

REQUIRED = {"team": "Team", "region": "Region", "seed": "Seed"}
HEADINGS = REQUIRED | STATISTICS | {"poll": "Preseason poll votes"}
VOCABULARY = vocabulary(
    {name: [heading] for name, heading in HEADINGS.items()}
    | {
        "team": ["School", "Team name"],
        "adjem": ["Rating", "NetRtg", "KenPom", "Adj EM"],
        "poll": [
            HEADINGS["poll"],
            "Votes",
            "AP votes",
            "Poll votes",
            "Preseason poll",
            "Preseason votes",
        ],
        "poll_rank": ["AP rank", "Preseason rank", "Preseason poll rank"],
    }
)
POLL_PLACES = 25
REGIONS = 4
REGION_NAMES = ("East", "West", "South", "Midwest")
# By the size of the field: how many regions have a play-in game on each seed.
PLAY_INS = {64: {}, 68: {11: 2, 16: 2}, 76: {11: 2, 12: 4, 15: 2, 16: 4}}
MOST_SCHOOLS = 2000
LIMITS = {
    "srs": (-60, 60),
    "adjem": (-60, 60),
    "sos": (-60, 60),
    "pace": (30, 120),
    "offensive_rating": (40, 170),
}
RATE_LIMITS = (0, 100)


def template(field: pd.DataFrame) -> pd.DataFrame:
    """A real field, laid out as an upload should be."""
    # In letters, whose order says which regions meet in the Final Four.
    field = field.assign(region=[REGION_LETTERS[line // 16] for line in field["place"]])
    return field.sort_values(["region", "seed"])[list(HEADINGS)].rename(columns=HEADINGS)


def blank_field(teams: int = 64) -> pd.DataFrame:
    """Every line of the draw, for a user to type over. Play-in opponents share a line."""
    shared = [(r, seed) for seed, count in PLAY_INS[teams].items() for r in REGION_NAMES[:count]]
    rows = [
        [f"{region} {seed}{letter}", region, str(seed), "", ""]
        for region in REGION_NAMES
        for seed in sorted(SEED_ORDER)
        for letter in ("ab" if (region, seed) in shared else [""])
    ]
    return pd.DataFrame(rows, columns=[*REQUIRED.values(), "Rating", HEADINGS["poll"]])


def _only_table(files: Mapping[str, bytes]) -> Table:
    tables = [table for content in files.values() for table in read_tables(content, VOCABULARY)]
    if len(tables) > 1 or not files:
        raise LabError(
            f"One table of teams is needed, and there are {len(tables)}. Remove the others."
        )
    if not tables or not all(name in tables[0] for name in REQUIRED):
        header = (tables[0] if tables else read_any_table(next(iter(files.values()))).table).header
        raise LabError(
            f"The table needs columns headed {listed(list(REQUIRED.values()))}. Its headings are "
            f"{listed([quote(heading) for heading in header], 20)}. Rename them to match."
        )
    if len(tables[0].cells) > MOST_SCHOOLS:
        raise LabError(f"The table has more than the limit of {MOST_SCHOOLS:,} schools.")
    return replace(tables[0], named_by="team")


def field_cells(files: Mapping[str, bytes], progress: Progress = silent) -> pd.DataFrame:
    """The known columns as text, unchecked, so that a fault can be mended on the page."""
    table = _only_table(files)
    cells = pd.DataFrame({table.headings[name]: table.text(name) for name in table.cells})
    if "srs" not in table and "adjem" not in table:
        cells["Rating"] = ""
    return cells.reset_index(drop=True)


def read_field(files: Mapping[str, bytes], progress: Progress = silent) -> pd.DataFrame:
    """Two teams that share a region and a seed meet in a play-in game.

    A figure that the table does not give is missing for every team.
    """
    table = _only_table(files)
    table = table.only((table.cells != "").sum(axis=1) > 1)
    is_unseeded = table.text("seed").str.lower().isin({*BLANKS, "0"})
    is_unseeded &= table.text("region").str.lower().isin(BLANKS)
    table = table.only(~is_unseeded)
    names, regions = table.text("team"), table.text("region").str.title()
    seeds = pd.to_numeric(table.text("seed").str.extract(r"^(\d{1,2})(?:[.,]0+)?[abAB*]?$")[0])
    table.refuse(names == "", "team", "should be a team's name")
    table.refuse(names.str.casefold().duplicated(), "team", "is repeated")
    table.refuse(regions == "", "region", "should be a region")
    table.refuse(~seeds.isin(SEED_ORDER), "seed", "should be a seed from 1 to 16")
    field = pd.DataFrame({"season": 0, "team": names, "region": regions, "seed": seeds.astype(int)})
    for name in STATISTICS:
        field[name] = _statistic(table, name)
    if (rating := _statistic(table, "adjem")).notna().any():
        field["srs"] = rating
    field["poll"] = _poll(table)

    if regions.nunique() != REGIONS:
        found = ", ".join(map(quote, sorted(regions.unique())[:8])) or "none"
        raise LabError(f"There should be four regions. The table has: {found}.")
    for region, teams in field.groupby("region"):
        counts = teams["seed"].value_counts().reindex(sorted(SEED_ORDER), fill_value=0)
        if counts.min() == 0:
            raise LabError(f"Region {quote(region)} has no {counts.idxmin()} seed.")
        if counts.max() > 2:
            raise LabError(f"Region {quote(region)} has more than two {counts.idxmax()} seeds.")
    field = field.sort_values(["region", "seed", "team"], ignore_index=True).assign(
        in_main_draw=True
    )
    field.attrs["unseeded"] = int(is_unseeded.sum())
    return field


def usable_models(models: Mapping[str, GameModel], field: pd.DataFrame) -> dict[str, GameModel]:
    has = field.notna().all()
    needs = {"best": ["srs"], "madnet": list(STATISTICS), "seeds": []}
    return {name: models[name] for name, columns in needs.items() if has[columns].all()}


def describe_field(field: pd.DataFrame) -> str:
    text = counted(len(field), "team")
    if unseeded := field.attrs.get("unseeded"):
        text += f"; {counted(unseeded, 'unseeded school')} skipped"
    has = field.notna().all()
    if not has["srs"]:
        return f"{text}. With no rating (AdjEM or SRS), these are the odds of the seeds alone."
    inputs = (
        "seeds, the rating and the poll" if has["poll"] else "seeds and the rating, with no poll"
    )
    text += f". Our model uses {inputs}."
    if missing := [heading for name, heading in STATISTICS.items() if not has[name]]:
        text += f" MadNet would need {', '.join(missing)} for every team."
    return text


def play_in_games(field: pd.DataFrame) -> list[str]:
    teams = field[field["in_main_draw"]].groupby(["region", "seed"])["team"].agg(list)
    return [" v ".join(pair) for pair in teams if len(pair) == 2]


def _poll(table: Table) -> pd.Series:
    """A blank is a team that got no votes."""
    votes = table.numbers("poll", whole=True)
    if votes.notna().any():
        table.refuse(
            (votes < 0) | (votes > 2 * FULL_VOTES), "poll", "is not a possible number of votes"
        )
        if 0 < votes.max() < FULL_VOTES / 8:
            raise LabError(
                "The poll's column should hold votes, which reach about 1,500. "
                "If these are places in the poll, head it AP rank."
            )
        return votes.fillna(0)
    if (places := table.numbers("poll_rank")).notna().any():
        table.refuse(places < 0, "poll_rank", "is not a place in the poll")
        votes = FULL_VOTES * (POLL_PLACES + 1 - places[places > 0]) / POLL_PLACES
        return votes.clip(lower=0).reindex(places.index).fillna(0)
    return votes


def _statistic(table: Table, name: str) -> pd.Series:
    """A rate may be written as 0.12 or as 12, but one column must keep to one way."""
    values = table.numbers(name)
    if values.isna().all():
        return values
    if name in ("srs", "adjem"):
        if len(unrated := table.text("team")[values.index[values.isna()]]):
            raise LabError(
                f"A rating is still missing for {counted(len(unrated), 'team')}, such as "
                f"{quote(unrated.iloc[0])}. Give every team a rating, or none of them."
            )
        if values.between(0, 1).all():
            raise LabError(
                f"The ratings in column {quote(table.headings[name])} run only from "
                f"{values.min():g} to {values.max():g}. We need points better than an average "
                "team, such as AdjEM or SRS, which run from about -5 to 35."
            )
    low, high = LIMITS.get(name, RATE_LIMITS)
    table.refuse(
        (values < low) | (values > high), name, f"is impossible: it should be {low} to {high}"
    )
    if low >= 0:
        usual = values.median()
        is_odd = (values > 4 * usual) | (values < usual / 8) | ((usual < 1) & (values > 1))
        table.refuse(
            is_odd, name, f"is out of scale with the other teams, which are near {usual:.3g}"
        )
    return values


def arrange(field: pd.DataFrame, first_meets: str = "") -> pd.DataFrame:
    """Place the teams, given which region the alphabetically first one meets in the Final Four."""
    first, *others = sorted(field["region"].unique())
    order = [first, *sorted(others, key=lambda region: region != first_meets)]
    return field.assign(place=place(field["region"].map(order.index), field["seed"]))
