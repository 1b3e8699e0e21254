"""Put a user's tables together: parts of the league, advanced statistics and standings."""

import numpy as np
import pandas as pd

from ...errors import LabError, quote
from ...formats import counted
from ...nba.standings import standings_after
from ..building.ranks import FULL_SCHEDULE
from ..building.statistics import ADVANCED
from ..building.team_context import SCHEDULE_SPREAD, TEAM_COLUMNS, add_team_context
from .advanced import join_advanced
from .matching import counterparts
from .sheets import Sheet

# Tables saved within about a week of each other differ by no more games than this.
GAMES_APART = 3
ENOUGH_RECORDS = 0.9
FEWEST_TEAMS_IN_A_LEAGUE = 20
NO_STANDINGS = pd.DataFrame({"team": [], "wins": [], "losses": [], "strength": []}).astype(
    {"team": "str"}
)

# Each sheet with the name of its file.
Sheets = list[tuple[str, Sheet]]


def box_scores(sheets: Sheets, warnings: list[str]) -> pd.DataFrame:
    """Several tables may be parts of the league, or the same players on the same or other days."""
    boxes = [(name, sheet.rows) for name, sheet in sheets if "points" in sheet.rows]
    if not boxes:
        has_advanced = any(sheet.kind == "advanced" for _, sheet in sheets)
        what = "An advanced table" if has_advanced else "A table of teams"
        raise LabError(f"{what} is not enough alone. Add the players' per-game or totals table.")
    name, players = boxes[0]
    for other_name, more in boxes[1:]:
        same = counterparts(more, players)
        ahead = _gaps(more, players, same, "games")
        # Games never go down, so gaps both ways mean that these are different seasons.
        is_mixed = min((ahead > 0).sum(), (ahead < 0).sum()) > len(more) / 10
        if is_mixed or _gaps(more, players, same, "age").abs().median() >= 1:
            raise LabError(
                f"{quote(name)} and {quote(other_name)} disagree on games or ages, as if they "
                "were of different seasons. Keep one season's tables."
            )
        if ahead.sum() > 0:
            name, other_name, players, more = other_name, name, more, players
        players = _merged(name, players, other_name, more, warnings)
    return players.reset_index(drop=True)


def _gaps(rows: pd.DataFrame, others: pd.DataFrame, same: pd.Series, column: str) -> pd.Series:
    return rows.loc[same.index, column] - others.loc[same, column].to_numpy()


def _merged(
    name: str, newer: pd.DataFrame, older_name: str, older: pd.DataFrame, warnings: list[str]
) -> pd.DataFrame:
    same = counterparts(older, newer)
    behind = _gaps(older, newer, same, "games").abs()
    differing = (behind > 0) | (_gaps(older, newer, same, "points").abs() > 0.11)
    extra = older.drop(index=same.index)
    if behind.median() > GAMES_APART and len(same) > min(len(older), len(newer)) / 2:
        if len(extra) > len(older) / 10:
            raise LabError(
                f"{quote(name)} is newer than {quote(older_name)}, but lacks many of its players. "
                "Save them on the same day, or remove one."
            )
        extra = extra.head(0)
    if differing.any():
        reason = "has more games" if behind.any() else "came first"
        warnings.append(
            f"{quote(name)} and {quote(older_name)} differ on "
            f"{counted(int(differing.sum()), 'player')}. The figures of {quote(name)} are used, "
            f"as it {reason}."
        )
    else:
        # The same day's table may have columns that the other lacks.
        added = older.loc[same.index, older.columns.difference(newer.columns)]
        newer = newer.join(added.set_axis(same.to_numpy()))
    return pd.concat([newer, extra], ignore_index=True)


def with_context(sheets: Sheets, season: int, warnings: list[str]) -> pd.DataFrame:
    players = box_scores(sheets, warnings).assign(season=season)
    players = _with_advanced(players, [s for _, s in sheets if s.kind == "advanced"], warnings)
    alone = add_team_context(players, NO_STANDINGS.assign(season=season))
    records = [sheet.rows for _, sheet in sheets if sheet.kind == "standings"]
    records += [sheet.records for _, sheet in sheets if sheet.records is not None]
    if not records:
        return alone
    standings = _newest_records(pd.concat(records, ignore_index=True))
    played, seen = (standings["wins"] + standings["losses"]).median(), alone["team_games"].median()
    if abs(played - seen) > SCHEDULE_SPREAD + 2:
        raise LabError(
            f"The standings show about {played:.0f} games and the players about {seen:.0f}. "
            "Save them on the same day."
        )
    teams = set(players["team"]) - {""}
    if not teams:
        warnings.append("The players' table names no teams, so the standings are not used.")
        return alone
    if missing := sorted(teams - set(standings["team"])):
        lack = f"The standings lack {counted(len(missing), 'team')}: {', '.join(missing)}."
        if len(missing) > (1 - ENOUGH_RECORDS) * len(teams):
            warnings.append(f"{lack} No team's record is used until both conferences are there.")
            return alone
        warnings.append(f"{lack} They are taken to be average.")
    players = add_team_context(players, standings.assign(season=season))
    # A place among a few teams is not a place in the conference.
    is_league = len(standings) >= FEWEST_TEAMS_IN_A_LEAGUE
    return players if is_league else players.assign(team_rank=np.nan)


def with_known_standings(players: pd.DataFrame, accounts: list[str]) -> pd.DataFrame:
    """Where a table names teams but brought no records, they are filled in, and that is said."""
    if players["team_win_pct"].notna().any() or (players["team"] == "").all():
        return players
    season = int(players["season"].iloc[0])
    games = players[players["team"] != ""].groupby("team")["team_games"].max().mean()
    # No team has every player fit all year, so a finished season looks a game or two short.
    if not (known := standings_after(season, games + 2 if games >= FULL_SCHEDULE - 4 else games)):
        return players
    standings, day = known
    accounts.append(
        f"Standings filled in from the league's game logs, as they were on {day.day} {day:%B %Y}."
    )
    return add_team_context(players.drop(columns=TEAM_COLUMNS), standings.assign(season=season))


def _newest_records(records: pd.DataFrame) -> pd.DataFrame:
    played = records["wins"] + records["losses"]
    newest = records[played == played.groupby(records["team"]).transform("max")]
    return newest.groupby("team", as_index=False).first()


def _with_advanced(
    players: pd.DataFrame, advanced: list[Sheet], warnings: list[str]
) -> pd.DataFrame:
    if not advanced:
        return players
    for sheet in advanced:
        same = counterparts(sheet.rows, players)
        if same.empty:
            raise LabError("The advanced table has none of the main table's players.")
        games, ages = (_gaps(sheet.rows, players, same, name).abs() for name in ("games", "age"))
        if games.median() > GAMES_APART or ages.median() >= 1:
            raise LabError(
                "The advanced and the main table disagree on games or ages. "
                "Save them on the same day."
            )
    # The newest is joined last, so that its figures stand.
    players = join_advanced(players, sorted(advanced, key=lambda sheet: sheet.rows["games"].max()))
    lacking = players[players.filter(ADVANCED).isna().all(axis=1)]
    if len(lacking):
        names = ", ".join(map(quote, lacking.nlargest(5, "points")["player"]))
        warnings.append(
            f"The advanced table has no row for {counted(len(lacking), 'player')}, such as {names}."
        )
    return players
