"""Make one season's players out of whatever files a user brings."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from ...disk import digest
from ...errors import LabError, quote
from ...formats import listed
from ...nba.names import name_key
from ...nba.players import match_names
from .files import UploadedTable, read_all
from .sheets import StatsTable
from .which_season import settle_season

# A table with a smaller share of known names than this is not about the NBA's players.
FEWEST_KNOWN = 0.05
MANY_PLAYERS = 50
# Whoever scores this much could be in the race, so an unknown name is worth a warning.
NOTABLE_POINTS = 15
UNKNOWN_ID = "table-"


@dataclass(frozen=True, eq=False)
class Upload:
    season: int
    # A row a player, with his averages and our id for him.
    players: pd.DataFrame
    # One row a player-game, if the table was the whole league's game log.
    lines: pd.DataFrame | None
    # The teams' wins, losses and strength, if they were given.
    records: pd.DataFrame | None
    # How each table was read.
    account: list[str]
    warnings: list[str]
    # Hardly any of the names is known, as with an invented league.
    has_strangers: bool


def understand(
    found: list[UploadedTable],
    known_in: Callable[[int | None], pd.DataFrame],
    season: int | None = None,
    salt: str = "",
) -> Upload:
    """`known_in` gives the known players, with the newcomers of a season if it is named."""
    warnings: list[str] = []
    found, season = settle_season(found, known_in(None), season, warnings)
    found = read_all(found, season)
    warnings += [item.account() for item in found if not item.sheet]
    sheet = _main_sheet(found, warnings)
    players = _identified(sheet.rows, known_in(season), season, salt)

    is_unknown = players["player_id"].str.startswith(UNKNOWN_ID)
    notable = players[is_unknown & (players["points"] >= NOTABLE_POINTS)]
    if has_strangers := bool(is_unknown.mean() > 1 - FEWEST_KNOWN):
        fact = "Hardly any of these players is in our records for that time"
        if len(players) >= MANY_PLAYERS and (players["team"] == "").all():
            raise LabError(f"{fact}, and the table names no NBA team. Is it another league's?")
        warnings.append(f"{fact}. If they are invented, this is not a real forecast.")
    elif len(notable):
        warnings.append(
            "These names match no single known player, so they count as newcomers with no earlier "
            f"honours: {listed([quote(name) for name in notable['player']])}."
        )
    lines = sheet.lines
    if lines is not None:
        lines = lines.join(players[["player_id", "player"]], on="person")
    account = [item.account() for item in found if item.sheet]
    return Upload(season, players, lines, _records(found), account, warnings, has_strangers)


def _main_sheet(found: list[UploadedTable], warnings: list[str]) -> StatsTable:
    """Of several tables of the same players, the last with the most games. They are not joined."""
    sheets = [(f.name, f.sheet) for f in found[::-1] if f.sheet and f.sheet.kind != "standings"]
    sheets.sort(key=lambda named: -named[1].rows["games"].sum())
    (name, main), *others = sheets
    for other_name, other in others:
        both = f"{quote(name)} and {quote(other_name)}"
        names = other.rows["player"].map(name_key)
        if not names.isin(main.rows["player"].map(name_key)).any():
            raise LabError(
                f"{both} share no players, so they are not joined. Remove one, or put all of the "
                "rows under one header."
            )
        warnings.append(
            f"{both} both list players. Only {quote(name)} is used, as it has at least as many "
            f"games. Remove it if you want to use {quote(other_name)}."
        )
    return main


def _identified(players: pd.DataFrame, known: pd.DataFrame, season: int, salt: str) -> pd.DataFrame:
    """Basketball-Reference's ids are kept. Other publishers' numbers mean nothing to us."""
    given = players["player_id"].where(players["player_id"].isin(known["player_id"].unique()))
    people = players.assign(born=season - players["age"])[given.isna()]
    people["teams"] = [{team} for team in people["team"]]
    ids = given.fillna(match_names(people, known[~known["player_id"].isin(given)], season))
    # An id goes into links, so an unknown player's must not give his name away.
    names = players["player"] + players.groupby("player").cumcount().astype("str")
    disguised = names.map(lambda name: digest(salt.encode(), name.encode())[:10])
    is_damaged = players["player"].map(name_key).str.contains("?", regex=False)
    spelling = ids.map(known.groupby("player_id")["player"].last()).where(is_damaged)
    return players.assign(
        player_id=ids.fillna(UNKNOWN_ID + disguised), player=spelling.fillna(players["player"])
    )


def _records(found: list[UploadedTable]) -> pd.DataFrame | None:
    """Each team's newest record."""
    given = [f.sheet.records for f in found if f.sheet and f.sheet.records is not None]
    if not given:
        return None
    records = pd.concat(given, ignore_index=True)
    played = records["wins"] + records["losses"]
    return (
        records[played == played.groupby(records["team"]).transform("max")].groupby("team").first()
    )
