"""The race in a user's own table. It is the same model, with another source of games."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd

from ...errors import DataUnavailableError, LabError
from ...formats import counted, season_name
from ...models.conditions import training_conditions
from ...nba.lines import lines_on
from ...nba.logs import FIRST_TEAM_LOGS, LOGGED_SEASONS, team_box_scores
from ...nba.standings import STANDING, day_after, games_by_day, records, standings
from ...nba.teams import conferences, teams_of
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ...tables.grids import File
from ..building.league import known_players
from ..building.ranks import FULL_SCHEDULE
from ..building.statistics import COUNTING
from ..uploads.files import Correction, FileError, open_files
from ..uploads.upload import Upload, understand
from .past import game_lines
from .season import GameLogs, OneDay, Race, new_race

# Teams are never more than a few games apart in their schedules.
SCHEDULE_SPREAD = 6
# A table is the whole league if its players score this share of the league's points.
SHARE_OF_THIS_SEASON, SHARE_OF_ANOTHER = 0.95, 0.85


@dataclass(frozen=True, eq=False)
class Forecast:
    race: Race
    # What was understood, how each table was read, and what the user should know.
    summary: str
    account: list[str]
    warnings: list[str]


@training_conditions()
def forecast(
    files: Mapping[str, File],
    past: Dataset,
    feeds: Mapping[int, Dataset],
    season: int | None = None,
    corrections: Mapping[str, Correction] | None = None,
    salt: str = "",
    progress: Progress = silent,
) -> Forecast:
    """Without a season, it is the table's newest, the one its players point to, or today's."""
    progress(0.0, "Reading your tables")
    upload = _understood(files, corrections or {}, past, feeds, season, salt)
    season, account, warnings = upload.season, list(upload.account), list(upload.warnings)
    progress(0.6, "Learning from earlier seasons")
    games: GameLogs | OneDay
    if upload.lines is not None:
        games = GameLogs(upload.lines)
    else:
        games = _in_its_league(
            upload, past, game_lines(past, season, feeds.get(season)), account, warnings
        )
    race = new_race(past, season, games, upload.players.set_index("player_id")["position"])
    if race.is_part_of_the_league:
        warnings.append(
            "This is only part of the league. Its players are ranked against the whole league, "
            "and the other places go to players who are not in your table."
        )
    share = "part of the league" if race.is_part_of_the_league else "the whole league"
    summary = (
        f"{season_name(season)}: {counted(len(upload.players), 'player')}, {share}, after about "
        f"{counted(round(race.played.iloc[-1]), 'game')}."
    )
    notes = [summary, *account, *warnings, *past.missing]
    race = replace(race, is_demo=past.is_demo or upload.has_strangers, notes=notes)
    return Forecast(race, summary, account, warnings)


def _understood(
    files: Mapping[str, File],
    corrections: Mapping[str, Correction],
    past: Dataset,
    feeds: Mapping[int, Dataset],
    season: int | None,
    salt: str,
) -> Upload:
    """A file that cannot be read is left out with a warning, if the others are enough."""
    drafted = past["draft"].assign(season=past["draft"]["season"] + 1)
    known = pd.concat([drafted.drop(columns="overall_pick"), known_players(past["players"])])

    def known_in(year: int | None) -> pd.DataFrame:
        lines = None if year is None else game_lines(past, year, feeds.get(year))
        rosters = None if lines is None else lines[["player_id", "player", "team"]]
        this_season = [] if rosters is None else [rosters.drop_duplicates().assign(season=year)]
        return pd.concat([known, *this_season], ignore_index=True)

    found, faults = open_files(files, corrections)
    while found:
        try:
            upload = understand(found, known_in, season, salt)
        except FileError as fault:
            faults.append(fault)
            found = [item for item in found if item.name != fault.file]
        except LabError as error:
            raise LabError(" ".join(map(str, [*faults, error]))) from None
        else:
            upload.warnings.extend(f"{fault} That file was left out." for fault in faults)
            return upload
    raise LabError(" ".join(map(str, faults)))


def _in_its_league(
    upload: Upload,
    past: Dataset,
    lines: pd.DataFrame | None,
    account: list[str],
    warnings: list[str],
) -> OneDay:
    """The table's players with their teams' records, among the rest of the league if need be."""
    own, season = upload.players, upload.season
    results = _team_results(past, season) if lines is None else lines
    day = None if results is None else _day_of(own, results)
    if lines is not None and day is not None:
        league, enough = lines_on(lines, day, season), SHARE_OF_THIS_SEASON
    else:
        league, enough = _last_known_league(past, season), SHARE_OF_ANOTHER
        account.append(
            "The league's games on that day are not known, so "
            f"{season_name(league['season'].max())} stands in for the rest of the league."
        )
    if results is not None and day is None:
        warnings.append(
            f"Your table has more games than we know of in {season_name(season)}. If it is of "
            "another season, choose that season."
        )
    # Some tables have no teams, or give a traded player none.
    usual_team = own["player_id"].map(league.set_index("player_id")["team"])
    own = own.assign(team=own["team"].replace("", None).fillna(usual_team).fillna(""))

    teams = upload.records
    if results is not None and day is not None:
        account.append(f"The league's own standings fit your table on {day.day} {day:%B %Y}.")
        theirs = records(results[results["date"] <= day])
        teams = theirs if teams is None else teams.combine_first(theirs)
    own = _with_standings(own, teams, season)
    games = own.drop_duplicates("team")["team_games"].mean()
    if games < own["games"].quantile(0.9) - SCHEDULE_SPREAD:
        raise LabError(
            f"The standings show about {games:.0f} games, and the players have played more. "
            "Save them on the same day."
        )
    if "games_share" in league:
        league = league.assign(games=league["games_share"] * games)
    league = _with_standings(
        league.filter(["player_id", "player", "team", "games", *COUNTING]), teams, season
    )
    is_whole = _points_scored(own) >= enough * _points_scored(league)
    others = league[~league["player_id"].isin(own["player_id"])]
    rows = own if is_whole else pd.concat([own, others.assign(is_filler=True)], ignore_index=True)
    return OneDay(rows, games)


def _points_scored(players: pd.DataFrame) -> float:
    return float(players["points"] @ players["games"])


def _team_results(past: Dataset, season: int) -> pd.DataFrame | None:
    with suppress(DataUnavailableError):
        if not past.is_demo and FIRST_TEAM_LOGS <= season <= LOGGED_SEASONS[-1]:
            return team_box_scores(season)
    return None  # A forecast can do without them.


def _day_of(own: pd.DataFrame, results: pd.DataFrame) -> pd.Timestamp | None:
    """The day on which the table seems to have been saved. None if the results stop before it."""
    played = games_by_day(results)
    if _games_so_far(own) > played.iloc[-1] + SCHEDULE_SPREAD:
        return None
    logged_players = results["player_id"].unique() if "player_id" in results else []
    known = own[own["player_id"].isin(logged_players)]
    if len(known) < len(own) / 2:
        return day_after(played, _games_so_far(own))
    theirs = results[results["player_id"].isin(known["player_id"])]
    return (theirs.groupby("date").size().cumsum() - known["games"].sum()).abs().idxmin()


def _games_so_far(players: pd.DataFrame) -> float:
    """A traded player can have more games than any one team, so the very highest do not count."""
    return float(min(players["games"].quantile(0.98, "higher"), FULL_SCHEDULE))


def _last_known_league(past: Dataset, season: int) -> pd.DataFrame:
    """The finished season nearest before, or this very one, with each player's last team."""
    players = past["players"][past["players"]["season"] <= season]
    if players["season"].nunique() < 2:
        raise LabError(f"There are no seasons before {season_name(season)} to learn from.")
    last = players[players["season"] == players["season"].max()]
    return last.assign(team=last["stints"].str.extract(r"(\w+):\d+$")[0])


def _with_standings(players: pd.DataFrame, teams: pd.DataFrame | None, season: int) -> pd.DataFrame:
    players = players.assign(season=season)
    if teams is not None:
        table = standings(teams.reset_index().assign(season=season)).set_index("team")[STANDING]
        if len(table) < 0.8 * len(teams_of(season)):
            # A place among a few teams is not a place in the conference.
            table = table.drop(columns="team_rank")
        players = players.join(table, on="team")
    # With no record, a team has played as many games as its most regular player.
    most = _games_so_far(players)
    guess = players.groupby("team")["games"].transform("max").clip(most - SCHEDULE_SPREAD, most)
    return players.assign(
        team_games=players.get("team_games", guess).fillna(guess), conference=conferences(players)
    )


def headings_of(
    files: Mapping[str, File], corrections: Mapping[str, Correction], progress: Progress = silent
) -> dict[str, dict[str, str]]:
    """By file: the column that each heading of its largest table is taken for."""
    readings = {}
    for name, content in files.items():
        with suppress(LabError):
            if found := open_files({name: content}, corrections)[0]:
                readings[name] = max(found, key=lambda item: item.table.cells.size).columns
    return readings


def sample_table(past: Dataset) -> pd.DataFrame:
    """The newest season at about its halfway point, in Basketball-Reference's per-game layout."""
    season = int(past["players"]["season"].max())
    players = _last_known_league(past, season).eval("games = games_share * @FULL_SCHEDULE")
    if (lines := game_lines(past, season, None)) is not None:
        players = lines_on(lines, day_after(games_by_day(lines), FULL_SCHEDULE / 2), season)
    headings = {"season": "Season", "player": "Player", "team": "Team", "games": "G"}
    headings |= {column: heading for column, (heading, _, _) in COUNTING.items()}
    return players.filter(headings).round(1).round({"games": 0}).rename(columns=headings)
