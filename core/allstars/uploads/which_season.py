"""Work out which season a user's tables describe."""

from dataclasses import replace

import pandas as pd

from ...errors import LabError
from ...formats import listed, season_name
from ...nba.feed import current_season
from ...nba.names import name_key
from ...nba.teams import franchise
from .files import UploadedTable, read_all
from .refusals import WrongTableError
from .seasons import a_year_later, has_bare_years, seasons_in
from .sheets import holds_players, read_sheet

# No two seasons share this much of their rosters, once a table has this many players.
SAME_ROSTERS, ENOUGH_PLAYERS = 0.95, 100
SAME_AGES = 0.5


def settle_season(
    found: list[UploadedTable], known: pd.DataFrame, chosen: int | None, warnings: list[str]
) -> tuple[list[UploadedTable], int]:
    """The players' tables decide, because standings often run on to later seasons."""
    usable = _not_left_out(found, chosen)
    of_players = [item for item in usable if holds_players(item.table)] or usable
    stated = _seasons_stated(of_players)
    year = chosen or max(stated, default=current_season())
    sheets = [item.sheet for item in read_all(of_players, year) if item.sheet]
    tables = sorted((s.rows for s in sheets if s.kind != "standings"), key=len, reverse=True)
    clues = [_by_rosters(rows, known) or _by_ages(rows, known) for rows in tables]
    if len(different := sorted(set(filter(None, clues)))) > 1:
        names = listed([season_name(season) for season in different])
        raise LabError(f"The tables are of different seasons: {names}. Keep only one.")
    players, likely = tables[0], clues[0]

    if not (chosen or stated):
        of_teams = _seasons_stated(usable)
        if likely or len(of_teams) == 1:
            return found, likely or max(of_teams)
        warnings.append(f"The table does not show its season, so {season_name(year)} is assumed.")
    elif likely == year + 1 and any(has_bare_years(item.table) for item in of_players):
        warnings.append(
            f"The rows of {year} hold the players of {season_name(year + 1)}, so each year is "
            "read as the one in which its season began."
        )
        later = {item: replace(item, table=a_year_later(item.table)) for item in of_players}
        return [later.get(item, item) for item in found], chosen or year + 1
    elif likely and likely != year:
        clue = "ages" if players["age"].notna().any() else "teams"
        warnings.append(f"The players' {clue} point to {season_name(likely)}. Check the season.")
    return found, year


def _not_left_out(found: list[UploadedTable], chosen: int | None) -> list[UploadedTable]:
    """A table of the wrong kind, such as one of the playoffs, has no say in the season."""

    def is_left_out(item: UploadedTable) -> bool:
        year = chosen or max(_seasons_stated([item]), default=current_season())
        try:
            read_sheet(item.table, year, item.scale)
        except LabError as error:
            return isinstance(error, WrongTableError)
        return False

    if len(found) == 1:
        return found
    return [item for item in found if not is_left_out(item)] or found


def _seasons_stated(found: list[UploadedTable]) -> set[int]:
    return {int(year) for item in found for year in seasons_in(item.table).dropna().unique()}


def _keys(rows: pd.DataFrame) -> pd.Series:
    return rows["player"].map({name: name_key(name) for name in rows["player"].unique()})


def _by_rosters(players: pd.DataFrame, known: pd.DataFrame) -> int | None:
    """The known season in which nearly all of these players were on these teams."""

    def pairs(rows: pd.DataFrame) -> pd.Series:
        teams = {team: franchise(team) for team in rows["team"].dropna().unique()}
        return _keys(rows) + "|" + rows["team"].map(teams)

    players = players[players["team"] != ""]
    if len(players) < ENOUGH_PLAYERS:
        return None
    votes = known.loc[pairs(known).isin(pairs(players)), "season"].value_counts()
    return int(votes.idxmax()) if votes.max() >= SAME_ROSTERS * len(players) else None


def _by_ages(players: pd.DataFrame, known: pd.DataFrame) -> int | None:
    """The season in which most of these players were the age that the table gives."""
    born = known["born"].groupby(_keys(known)).last()
    votes = (_keys(players).map(born) + players["age"]).value_counts()
    return int(votes.idxmax()) if votes.max() > SAME_AGES * len(players) else None
