"""Teams' records, from a table of their own or from columns beside the players."""

from collections import Counter

import pandas as pd

from ...errors import LabError, quote
from ...nba.teams import team_code
from ...tables.table import Table
from .refusals import WrongTableError

MOST_GAMES = 90
RECORD_COLUMNS = {"wins", "losses", "record", "strength"}


def has_records(table: Table) -> bool:
    return "record" in table or ("wins" in table and "losses" in table)


def _records(table: Table, teams: pd.Series) -> pd.DataFrame:
    if "wins" in table and "losses" in table:
        wins, losses = table.numbers("wins"), table.numbers("losses")
    else:
        record = table.text("record").str.extract(r"^([0-9]+) ?[-\u2013] ?([0-9]+)$").astype(float)
        wins, losses = record[0], record[1]
    return pd.DataFrame(
        {"team": teams, "wins": wins, "losses": losses, "strength": table.numbers("strength")}
    )


def _is_possible(rows: pd.DataFrame) -> pd.Series:
    played = rows["wins"] + rows["losses"]
    return (rows["wins"] >= 0) & (rows["losses"] >= 0) & (played <= MOST_GAMES)


def read_standings(table: Table, season: int, skipped: Counter[str]) -> pd.DataFrame:
    names = table.text("team")
    codes = names.map({name: team_code(name, season) for name in names.unique()})
    skipped["rows that name no NBA team"] += int(codes.isna().sum())
    table = table.only(codes.notna())
    if table.cells.empty:
        raise WrongTableError("The standings name no NBA team.")
    rows = _records(table, codes.dropna().astype("str"))
    column = "wins" if "wins" in table and "losses" in table else "record"
    table.refuse(~_is_possible(rows), column, "is no possible record")
    rows = rows[rows["wins"] + rows["losses"] > 0].drop_duplicates(["team", "wins", "losses"])
    if len(twice := rows.loc[rows["team"].duplicated(), "team"]):
        first, second = rows.index[rows["team"] == twice.iloc[0]][:2]
        raise LabError(
            f"Rows {first} and {second} give {quote(names[first])} different records. Standings "
            "of several seasons need a Season column, and a table of players a Player column."
        )
    return rows


def records_beside_players(table: Table, players: pd.DataFrame) -> pd.DataFrame | None:
    """W and L are the team's only if teammates share them. NBA.com's count his own games."""
    if not has_records(table) or table.conflicting & RECORD_COLUMNS:
        return None
    rows = _records(table, players["team"])
    rows = rows[_is_possible(rows) & (rows["wins"] + rows["losses"] > 0) & (rows["team"] != "")]
    are_his_own = (rows["wins"] + rows["losses"] == players.loc[rows.index, "games"]).all()
    rows = rows.drop_duplicates(["team", "wins", "losses"])
    return None if are_his_own or rows["team"].duplicated().any() else rows
