"""Find the same players in two tables."""

import pandas as pd

from ...nba.names import NameIndex, name_key


def counterparts(rows: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    """For each of `rows` that is in `others` too, its label there. By id, else by name."""
    own, theirs = _comparable_ids(rows), _comparable_ids(others)
    shared = own[own.isin(theirs)]
    pairs = dict(shared.map(pd.Series(theirs.index, theirs)).items())

    rows, others = rows.drop(index=list(pairs)), others.drop(index=list(pairs.values()))
    # Either table may be the one whose accents were damaged.
    options = _by_name(rows, others) | {(row, other) for other, row in _by_name(others, rows)}
    options = {(row, other) for row, other in options if row not in own or other not in theirs}
    found = pd.DataFrame(sorted(options), columns=["row", "other"], dtype=int)
    # Namesakes are told apart by age, or failing that by team.
    for column in ("age", "team"):
        same = rows[column][found["row"]].to_numpy() == others[column][found["other"]].to_numpy()
        is_settled = pd.Series(same, found.index, bool).groupby(found["row"]).transform("any")
        found = found[same | ~is_settled]
    found = found.drop_duplicates("row", keep=False).drop_duplicates("other", keep=False)
    return pd.Series(pairs | dict(zip(found["row"], found["other"], strict=True)), dtype=int)


def _comparable_ids(rows: pd.DataFrame) -> pd.Series:
    """Numbers are left out, as each publisher has its own."""
    ids = rows["player_id"]
    return ids[(ids != "") & ~ids.str.isdigit()].drop_duplicates(keep=False)


def _by_name(rows: pd.DataFrame, others: pd.DataFrame) -> set[tuple[int, int]]:
    index = NameIndex(others["player"], map(str, others.index))
    return {
        (label, int(other))
        for label, name in rows["player"].items()
        if name_key(name)
        for other in index.candidates(name)
    }
