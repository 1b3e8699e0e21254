"""Look through the player-seasons: find them by name, and compare two groups of them."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...nba.finding import matching
from ...nba.names import name_key
from ...nba.teams import team_code, teams_of

MOST_BINS = 40
FEWEST_BINS = 12


def search(players: pd.DataFrame, text: str) -> pd.DataFrame:
    """A team's code means that team alone: "DEN" should not find every Dennis."""
    key = name_key(text)
    if not key:
        return players
    seasons = [int(season) for season in players["season"].unique()]
    wanted = {(season, code) for season in seasons for code in _teams_called(text, season)}
    teams = teams_played_for(players)
    on_team = [
        any((season, code) in wanted for code in codes)
        for season, codes in zip(players["season"], teams, strict=True)
    ]
    found = pd.Series(on_team, players.index, dtype=bool)
    is_code = text.strip().isupper() and len(key) <= 3 and found.any()
    if not is_code:
        found |= players.index.isin(matching(text, players["player"]))
    return players[found]


def teams_played_for(players: pd.DataFrame) -> list[list[str]]:
    """Each row's team codes: several for a traded player, whose stints read "LAC:33 DET:25"."""
    stints = players.get("stints", players["team"]).fillna("")
    return [
        [stint.split(":")[0] for stint in (spells or team).split()]
        for spells, team in zip(stints, players["team"].fillna(""), strict=True)
    ]


def _teams_called(text: str, season: int) -> set[str]:
    """That season's teams with this in their name, and the franchise that ever had this name."""
    key, teams = name_key(text), teams_of(season)
    codes = {code for code, name in teams["name"].items() if _names_team(key, name)}
    if franchise := team_code(text, season):
        codes.add(franchise)
    return codes


def _names_team(key: str, name: str) -> bool:
    """ "Blazers", "Portl" and "Sonics" do, but not a letter or two from the middle of a word."""
    words = name.split()
    starts_a_word = any(name_key("".join(words[n:])).startswith(key) for n in range(len(words)))
    return (len(key) >= 3 and starts_a_word) or (len(key) >= 5 and name_key(name).endswith(key))


def bin_edges(groups: Sequence[pd.Series]) -> np.ndarray:
    """Round, equal bins over the bulk of every group, however small the group is.

    A few wild rates from one-minute careers would otherwise squeeze everyone into three bars.
    """
    low = min(group.quantile(0.01, interpolation="lower") for group in groups)
    high = max(group.quantile(0.99, interpolation="higher") for group in groups)
    smallest = min(len(group) for group in groups)
    bins = min(max(2 * math.sqrt(smallest), FEWEST_BINS), MOST_BINS)
    # Bins narrower than the figures' last digit would leave every other bar empty.
    digit = _last_digit(pd.concat(groups))
    width = _round_up(max((high - low) / bins, digit))
    first, last = math.floor(round(low / width, 6)), math.floor(round(high / width, 6))
    # Half a digit down, so that no recorded figure sits on an edge.
    return np.arange(first, last + 2) * width - digit / 2


def _last_digit(values: pd.Series) -> float:
    for digits in range(3):
        if np.allclose(values, values.round(digits)):
            return 10.0**-digits
    return 0.001


def _round_up(width: float) -> float:
    """The next of 1, 2, 5, 10, 20 and so on, at any scale."""
    power = 10.0 ** math.floor(math.log10(width))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= width)
