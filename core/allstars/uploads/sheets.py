"""Read one of a user's tables: players' averages or totals, a game log, or standings."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...formats import listed, season_name
from ...nba.names import name_key
from ...nba.teams import franchise
from ...tables.any_table import read_any_table
from ...tables.grids import File
from ...tables.table import Table, heading_key, read_tables
from ..building.statistics import ADVANCED, COMBINED_TEAM, SHOOTING, SUMS
from .box_score import Scale, columns_of_totals, read_box_score, with_decimal_minutes
from .game_logs import read_game_log
from .layouts import header_words, interpret, labels, layout_of, unwanted_kind
from .people import one_row_a_player, read_people
from .records import MOST_GAMES, has_records, read_standings, records_beside_players
from .refusals import USE_THE_REGULAR_SEASON, WrongTableError, refuse_playoffs
from .seasons import is_game_log, outside_regular_season, seasons_in

SUMMARY_ROWS = {"league average", "total", "totals", "team totals", "average"}
NBA = {"NBA", "00", "0", ""}
# A season has about 600 players.
MOST_PLAYERS = 1500
ADVANCED_HEADINGS = {heading_key(heading) for pair in ADVANCED.values() for heading in pair}

Kind = Literal["averages a game", "totals", "game log", "standings"]


@dataclass(frozen=True, eq=False)
class StatsTable:
    """One table as understood: a row a player (statistics per game), or a row a team."""

    kind: Kind
    rows: pd.DataFrame
    skipped: Counter[str]
    # Teams' records, where the table gives them, and a whole league's game lines.
    records: pd.DataFrame | None = None
    lines: pd.DataFrame | None = None


def find_tables(content: File, corrected: Mapping[str, str] | None = None) -> list[Table]:
    """`corrected` names the column under any heading that the layouts would get wrong."""
    read_header = partial(interpret, corrected=corrected or {})
    tables = [t for t in read_tables(content, header_words(), read_header) if len(t.cells)]
    # A table whose headings are all unknown is still found, so that the user can name them.
    tables = tables or [read_any_table(content, interpret=read_header).table]
    return [_without_unreadable_extras(_with_full_names(table)) for table in tables]


def _without_unreadable_extras(table: Table) -> Table:
    """A column that a forecast does not need is ignored if it is not all numbers."""
    extras = ["age", "starts"]
    extras += [name for whole, *parts in SUMS if whole in table for name in parts]
    extras += [
        share for share, (_, made, tried) in SHOOTING.items() if made in table or tried not in table
    ]
    unreadable = [
        name
        for name in extras
        if name in table and not table.overlong_row
        if name in table.conflicting or np.isinf(table.parsed(name)).any()
    ]
    columns = [None if name in unreadable else name for name in table.columns]
    return replace(table, cells=table.cells.drop(columns=unreadable), columns=columns)


def _with_full_names(table: Table) -> Table:
    if "player" in table or "first_name" not in table or "last_name" not in table:
        return table
    return table.with_column("player", table.text("first_name") + " " + table.text("last_name"))


def holds_players(table: Table) -> bool:
    """Whether or not its column of names was recognised."""
    if "player" in table or "player_id" in table:
        return True
    signs = any(column in table for column in ("position", "age"))
    return "points" in table and (signs or "team" not in table)


def read_sheet(table: Table, season: int, scale: Scale | None = None) -> StatsTable:
    """`scale` overrules the reader on totals against per game."""
    _check_kind(table)
    skipped = Counter({"repeated headers": table.repeated_headers})
    table = _regular_season(table, season, skipped)
    if "player" not in table:
        rows = read_standings(table, season, skipped)
        return StatsTable("standings", rows, +skipped, records=rows)

    table = with_decimal_minutes(_player_lines(table, skipped))
    if table.cells["player"].nunique() > MOST_PLAYERS:
        raise LabError(f"No season has over {MOST_PLAYERS:,} players. Keep one season of the NBA.")
    if is_game_log(table):
        rows, lines = read_game_log(table, season, skipped)
        sheet = StatsTable("game log", rows, +skipped, lines=lines)
    else:
        sheet = _read_season_lines(table, season, scale, skipped)
    refuse_playoffs(sheet.rows, season)
    return sheet


def _check_kind(table: Table) -> None:
    if refusal := layout_of(table.header).refusal:
        raise WrongTableError(refusal)
    if (
        not holds_players(table)
        and "team" in table
        and has_records(table)
        and not is_game_log(table)
    ):
        return
    if kind := unwanted_kind(table.title):
        raise WrongTableError(
            f"This is {kind}, going by its title, {quote(table.title)}. "
            "A forecast needs the regular season, per game or in totals."
        )
    is_advanced = ADVANCED_HEADINGS & set(map(heading_key, table.header))
    if is_advanced and "player" in table and "points" not in table:
        raise WrongTableError(
            "It has advanced statistics, which are not used: by our own measure they add nothing "
            "to the forecast. The per-game table or the totals are needed."
        )
    needed = {"player": "names", "points": "points"} | (
        {} if is_game_log(table) else {"games": "games"}
    )
    if missing := [what for column, what in needed.items() if column not in table]:
        headings = listed([quote(label) for label in labels(table.header)], 20)
        raise WrongTableError(
            f"No column of {' or of '.join(missing)} was recognised. The headings are {headings}. "
            "Say what they mean, under “Correct the columns”. The command line has `--columns` for "
            "this, and Python has `columns=`."
        )


def _without(table: Table, unwanted: pd.Series, reason: str, skipped: Counter[str]) -> Table:
    skipped[reason] += int(unwanted.sum())
    return table.only(~unwanted)


def _regular_season(table: Table, season: int, skipped: Counter[str]) -> Table:
    leagues = table.text("league").str.upper()
    table = _without(table, ~leagues.isin(NBA), "rows of other leagues", skipped)
    if table.cells.empty:
        raise WrongTableError(f"The table's league is {quote(leagues.iloc[0])}, not the NBA.")
    seasons = seasons_in(table)
    if seasons.notna().any():
        table = _without(table, seasons != season, "rows of other seasons", skipped)
        if table.cells.empty:
            raise WrongTableError(
                f"The table has no rows for {season_name(season)}. "
                f"Its newest are for {season_name(int(seasons.max()))}."
            )
    reason = "rows of the playoffs or the preseason"
    table = _without(table, outside_regular_season(table), reason, skipped)
    if table.cells.empty:
        raise WrongTableError(f"The table has only {reason}. {USE_THE_REGULAR_SEASON}")
    return table


def _player_lines(table: Table, skipped: Counter[str]) -> Table:
    is_summary = table.text("player").str.lower().isin(SUMMARY_ROWS)
    table = _without(table, is_summary, "league averages and totals", skipped)
    if table.cut_row in table.cells.index:
        raise LabError(
            f"The file is cut off: it stops part-way through row {table.cut_row}. "
            "Save or copy the whole table again."
        )
    filled = sum(table.cells[column].to_numpy() != "" for column in table.cells)
    no_line = (table.text("player") == "") | (filled <= 2)
    table = _without(table, no_line, "rows that are no player's line", skipped)
    for column in ("player", "team"):
        is_number = table.text(column).str.fullmatch(r"[0-9.]+")
        if is_number.mean() > 0.5:
            fault = "is not a name. The headings seem not to stand over their own columns"
            table.refuse(is_number, column, fault)
    if not is_game_log(table):
        table = _without(table, table.numbers("games") == 0, "players with no games", skipped)
    if table.cells.empty:
        raise WrongTableError("The table has no players in it.")
    return table


def _read_season_lines(
    table: Table, season: int, scale: Scale | None, skipped: Counter[str]
) -> StatsTable:
    rows = read_people(table, season)
    games = table.numbers("games")
    table.refuse(
        ~games.between(1, MOST_GAMES) | (games % 1 != 0),
        "games",
        "is not a possible number of games",
    )
    strange = [team for team in rows["team"].unique() if team and not franchise(team)]
    is_combined = rows["team"].str.fullmatch(COMBINED_TEAM)
    table.refuse(rows["team"].isin(strange) & ~is_combined, "team", "is not an NBA team")
    totals = columns_of_totals(table, scale)
    rows = rows.assign(games=games).join(read_box_score(table, totals))
    records = records_beside_players(table, rows.assign(team=rows["team"].mask(is_combined, "")))
    players = one_row_a_player(rows, skipped)
    _refuse_repeats(players)
    return StatsTable(
        "totals" if "points" in totals else "averages a game", players, +skipped, records
    )


def _refuse_repeats(players: pd.DataFrame) -> None:
    """A league has a pair or two of namesakes, not dozens."""
    repeated = players.loc[players["player"].map(name_key).duplicated(), "player"]
    if len(repeated) > max(1, len(players) / 5):
        raise LabError(
            f"Many players, such as {quote(repeated.iloc[0])}, have several rows. Several seasons "
            "need a Season column to tell them apart, and single games a Date column."
        )
