"""Add up a log with one row a player-game into one row a player."""

from collections import Counter

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...nba.names import name_key
from ...nba.teams import teams_of
from ...tables.table import BLANKS, Table
from ..building.statistics import COUNTING
from .box_score import completed, refuse_impossible
from .people import read_people
from .refusals import USE_THE_REGULAR_SEASON, WrongTableError
from .seasons import dates_in

# The schedule, and the Cup's final.
MOST_TEAM_GAMES = 83
ON_THE_COURT = 5
DID_NOT_PLAY = r"did not|inactive|not with|suspended|^dn[pd]|^nwt"
ZERO = r"0+(?:[.,]0+)?"
NOT_A_START = {*BLANKS, "0", "0.0", "false", "no", "n"}
A_WIN = r"w|true|1(?:\.0)?$"
# Hardly anyone plays under half a minute, so more zeros than this mark games missed.
MOST_ZEROS = 0.03


def read_game_log(
    table: Table, season: int, skipped: Counter[str]
) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """The players' averages, and the teams' records where the log holds all their games."""
    points = table.text("points").str.lower()
    absent = points.isin(BLANKS) | points.str.contains(DID_NOT_PLAY)
    if "minutes" in table:
        minutes = table.text("minutes").str.lower()
        absent |= minutes.str.contains(DID_NOT_PLAY)
        absent |= minutes.isin(BLANKS) & points.str.fullmatch(ZERO)
        zeros = minutes.str.fullmatch(ZERO)
        if zeros.mean() > MOST_ZEROS:
            absent |= zeros
    skipped["games that a player missed"] += int(absent.sum())
    table = table.only(~absent)
    if table.cells.empty:
        raise WrongTableError("The game log has no game that anyone played in.")

    log = _lines(table, season)
    foreign = ~log["team"].isin([*teams_of(season).index, ""])
    skipped["games for other teams, such as the All-Stars"] += int(foreign.sum())
    log = log[~foreign]
    if (log["game"] != "").all():
        again = log.duplicated(["person", "game"])
        skipped["games listed twice"] += int(again.sum())
        log = log[~again]
    if log.empty:
        raise WrongTableError("The game log has no game of an NBA team.")
    _refuse_long_seasons(log)
    return _players(log), _records(log) if "record" in table else None


def _lines(table: Table, season: int) -> pd.DataFrame:
    """The log in the order of play."""
    log = read_people(table, season).drop(columns="rank")
    names = log["player"].map({name: name_key(name) for name in log["player"].unique()})
    log["person"] = log["player_id"].where(log["player_id"] != "", names)
    log["game"] = table.text("game_id" if "game_id" in table else "date")
    log["won"] = table.text("record").str.lower().str.match(A_WIN)
    started = ~table.text("starts").str.lower().isin(NOT_A_START)
    log["starts"] = started.astype(float) if started.any() else np.nan
    for column in filter(table.__contains__, COUNTING):
        log[column] = table.numbers(column)
        refuse_impossible(table, column, log[column])
    log["date"] = dates_in(table)
    return log.sort_values(["date", "game"], kind="stable")


def _refuse_long_seasons(log: pd.DataFrame) -> None:
    by_team = log[log["team"] != ""].groupby("team")
    by_player = log.groupby(["person", "team"])["player"].agg(["first", "size"])
    games = pd.concat([by_team["game"].nunique(), by_player.set_index("first")["size"]])
    if games.max() > MOST_TEAM_GAMES + (0 if by_team.ngroups else 5):
        raise LabError(
            f"The log has {games.max():.0f} games for {quote(games.idxmax())}, so it runs into "
            f"the playoffs or another season. {USE_THE_REGULAR_SEASON}"
        )


def _players(log: pd.DataFrame) -> pd.DataFrame:
    by_person = log.groupby("person", sort=False)
    players = by_person[["player", "player_id", "team", "position", "age"]].first()
    players["games"] = by_person.size().astype(float)
    players["starts"] = by_person["starts"].sum(min_count=1)
    spells = log[log["team"] != ""].groupby(["person", "team"], sort=False).size()
    stints = dict.fromkeys(players.index, "")
    for (person, team), games in spells.items():
        stints[person] = f"{stints[person]} {team}:{games}".strip()
    averages = by_person[[column for column in COUNTING if column in log]].mean()
    players = players.join(completed(averages)).assign(stints=pd.Series(stints, dtype="str"))
    return players.reset_index(drop=True)


def _records(log: pd.DataFrame) -> pd.DataFrame | None:
    games = log.groupby(["team", "game"])["won"].agg(["first", "size"])
    # A log of a few players leaves out the games that they missed.
    if (log[["team", "game"]] == "").any(axis=None) or games["size"].median() < ON_THE_COURT:
        return None
    results = games["first"].groupby("team")
    wins = results.sum().astype(float)
    records = pd.DataFrame({"wins": wins, "losses": results.size() - wins, "strength": np.nan})
    return records.reset_index() if wins.any() else None
