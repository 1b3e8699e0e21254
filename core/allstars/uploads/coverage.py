"""Whether a table holds the whole league, and whether that league is the NBA."""

import pandas as pd

from ...errors import LabError, quote
from ...nba.names import name_key
from ...sources.cache import Dataset

# A table whose players score this share of a league's points may be the league.
WHOLE_LEAGUE_SHARE = 0.85
# In a whole list, no more of last season's names than this come after its last one.
LATER_IN_THE_ALPHABET = 0.02
FEWEST_KNOWN = 0.05
MANY_PLAYERS = 50


def missing_part(players: pd.DataFrame, last_season: pd.DataFrame) -> str:
    """What shows the table to be less than the league; blank if nothing does."""
    if last := _stops_early(players["player"], last_season["player"]):
        return f"the names are in order and stop at {quote(last)}, as if the file were cut off"
    share = _points_a_night(players) / _points_a_night(last_season)
    if share < WHOLE_LEAGUE_SHARE:
        return f"its players score about {share:.0%} of a league's points"
    teams, usual = (set(rows["team"]) - {""} for rows in (players, last_season))
    if 0 < len(teams) < len(usual):
        return f"it has players from only {len(teams)} teams"
    return ""


def _points_a_night(players: pd.DataFrame) -> float:
    return float((players["points"] * players["games"] / players["team_games"]).sum())


def _stops_early(names: pd.Series, usual: pd.Series) -> str:
    """The last name of a list that is in alphabetical order, if it ends well before Z."""
    if len(names) < MANY_PLAYERS:
        return ""
    for sort_key in (name_key, _surname_key):
        keys = list(map(sort_key, names))
        initials = pd.Series([key[:1] for key in keys])
        is_in_order = (initials >= initials.shift(fill_value="")).mean() > 0.95
        later = sum(sort_key(name) > max(keys[-3:]) for name in usual) / len(usual)
        if is_in_order and initials.nunique() > 3 and later > LATER_IN_THE_ALPHABET:
            return str(names.iloc[-1])
    return ""


def _surname_key(name: str) -> str:
    return name_key(name.split(" ", 1)[-1])


def are_strangers(players: pd.DataFrame, dataset: Dataset, warnings: list[str]) -> bool:
    """Whether hardly anyone in the table has played in the NBA, or been drafted by it."""
    known = pd.concat([dataset["players"]["player_id"], dataset["draft"]["player_id"]])
    if dataset.is_demo or players["player_id"].isin(known).mean() >= FEWEST_KNOWN:
        return False
    fact = "Hardly any of these players is in the NBA's records for that time"
    if len(players) >= MANY_PLAYERS and (players["team"] == "").all():
        raise LabError(f"{fact}, and the table names no NBA team. Is it another league's?")
    warnings.append(
        f"{fact}. If they are invented, like the demo's sample, this is no real forecast."
    )
    return True
