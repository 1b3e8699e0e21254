"""NBA.com's player ids, mapped to Basketball-Reference's."""

import io
from functools import cache

import pandas as pd

from ..errors import DataUnavailableError
from ..sources.catalog import sources
from ..sources.fetch import fetch


@cache
def directory() -> pd.DataFrame:
    """A row for each player, season and team, with both ids."""
    (source,) = sources("player-ids")
    columns = ["player", "year", "team", "bref_id", "nba_id"]
    rows = pd.read_csv(io.BytesIO(fetch(source)), usecols=columns).dropna()
    return rows.assign(player=rows["player"].str.rstrip("*"), nba_id=rows["nba_id"].astype(int))


def _index() -> pd.DataFrame:
    pairs = directory()[["player", "bref_id", "nba_id"]].drop_duplicates(["nba_id", "bref_id"])
    # An id that the file gives to two people says nothing.
    pairs = pairs.drop_duplicates("nba_id", keep=False)
    return pairs.set_index("nba_id").rename(columns={"bref_id": "player_id"})


def by_nba_id() -> pd.DataFrame:
    """`player` and `player_id`, indexed by NBA.com's id. Empty if the file cannot be had."""
    try:
        return _index()
    except DataUnavailableError:
        return pd.DataFrame({"player": [], "player_id": []}, pd.Index([], dtype=int), dtype="str")
