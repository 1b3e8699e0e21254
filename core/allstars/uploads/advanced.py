"""Join one season's sheets into its table of players."""

from collections.abc import Sequence

import pandas as pd

from ..building.statistics import ADVANCED
from .matching import counterparts
from .sheets import Sheet


def join_advanced(players: pd.DataFrame, advanced: Sequence[Sheet]) -> pd.DataFrame:
    """Add the advanced columns by id, or by name where either side has no ids."""
    for sheet in advanced:
        columns = [column for column in ADVANCED if column in sheet.rows]
        same = counterparts(players, sheet.rows)
        leftovers = players.drop(index=same.index), sheet.rows.drop(index=same)
        same = pd.concat([same, _by_line(*leftovers)])
        values = sheet.rows.loc[same, columns].set_axis(same.index).reindex(players.index)
        players = players.assign(**values.combine_first(players.filter(columns)))
    return players


def _by_line(rows: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    """A name damaged past recognition still has its initial, age, team and games."""
    keys = ["initial", "age", "team", "games"]
    own, theirs = (
        table.assign(initial=table["player"].str[:1], label=table.index)[[*keys, "label"]]
        .dropna()
        .drop_duplicates(keys, keep=False)
        for table in (rows, others)
    )
    pairs = own.merge(theirs, on=keys)
    return pd.Series(pairs["label_y"].to_numpy(), pairs["label_x"].to_numpy(), dtype=int)
