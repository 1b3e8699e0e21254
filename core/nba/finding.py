"""Find a player by his name as a fan types it: "Steph Curry", "jokic", "SGA"."""

import re
from difflib import get_close_matches
from functools import cache

import pandas as pd
from anyascii import anyascii

from .. import DATA_FOLDER
from ..errors import LabError, quote
from ..formats import listed


@cache
def _nicknames() -> dict[str, str]:
    return dict(pd.read_csv(DATA_FOLDER / "nicknames.csv").to_numpy())


def other_spellings(name: str) -> list[str]:
    """What else a list must show to be found by typing. Few keyboards have a ć."""
    plain = re.sub(r"[.']", "", anyascii(name))
    return [text for text in (plain, _nicknames().get(name, name)) if text != name]


def searchable(name: str, label: str = "") -> str:
    """The label, which by default is the name, and then the name's other spellings."""
    label = label or name
    return f"{label} ({', '.join(others)})" if (others := other_spellings(name)) else label


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub(r"[.']", "", anyascii(text).lower()))


def matching(text: str, names: pd.Series) -> pd.Index:
    """The labels of the names that fit. Whole words come first, and else the order is kept."""
    typed = _words(text)

    def misfit(name: str) -> int:
        words = _words(f"{name} {_nicknames().get(name, '')}")
        if set(typed) <= set(words):
            return 0
        return 1 if all(any(word.startswith(part) for word in words) for part in typed) else 2

    misfits = names.map({name: misfit(name) for name in names.unique()})
    return misfits[misfits < 2].sort_values(kind="stable").index


def find_player(text: str, players: pd.DataFrame, where: str = "here") -> pd.Series:
    """By id or by name. Of several who fit, the first, so put the best known first."""
    found = players.index[players["player_id"] == text]
    if found.empty and _words(text):
        found = matching(text, players["player"])
    if found.empty:
        close = get_close_matches(text.title(), players["player"].unique(), 3, cutoff=0.7)
        hint = f" Did you mean {listed([quote(name) for name in close])}?" if close else ""
        raise LabError(f"No player {where} is called {quote(text)}.{hint}")
    return players.loc[found[0]]
