"""Make one season's table out of whatever files a user brings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from ...errors import LabError, quote
from ...formats import counted, season_name
from ...progress import Progress, silent
from ...sources.cache import Dataset
from ..building.ranks import add_ranks, add_rates
from ..building.statistics import COUNTING, SHOOTING
from .combining import box_scores, with_context, with_known_standings
from .coverage import are_strangers, missing_part
from .files import Correction, FileReading, Found, describe, open_files, read_all
from .identity import fill_conferences, fill_profiles, identify, season_by_ages, season_by_rosters
from .seasons import a_year_later, has_bare_years, seasons_in
from .sheets import holds_players

TOO_EARLY_GAMES = 15
NEARLY_ALL = 0.8


@dataclass(frozen=True, eq=False)
class Upload:
    """A season so far, with an account of how it was read."""

    season: int
    players: pd.DataFrame
    is_whole_league: bool
    tables: list[str]
    warnings: list[str]
    # Hardly any of the names is in the NBA's records, as with the demo's sample.
    has_strangers: bool = False

    @property
    def games_so_far(self) -> int:
        return round(self.players["team_games"].median())

    def account(self) -> list[str]:
        share = "the whole league" if self.is_whole_league else "part of the league"
        return [
            f"{season_name(self.season)}: {counted(len(self.players), 'player')}, {share}, "
            f"after about {counted(self.games_so_far, 'game')}.",
            *self.tables,
        ]


@dataclass(frozen=True, eq=False)
class Attempt:
    """An upload or the reason for none, with the headings that a user might correct."""

    readings: list[FileReading]
    upload: Upload | None = None
    error: str = ""


def understand(
    files: Mapping[str, bytes],
    dataset: Dataset,
    season: int | None = None,
    corrections: Mapping[str, Correction] | None = None,
) -> Upload:
    """Without a season, it is the table's newest, or the one that its players point to."""
    return _understand(open_files(files, corrections or {}), dataset, season)


def attempt(
    files: Mapping[str, bytes],
    dataset: Dataset,
    season: int | None,
    corrections: Mapping[str, Correction],
    progress: Progress = silent,
) -> Attempt:
    """`understand` for the page, where a refused table can still have its columns corrected."""
    progress(0.0, "Reading your tables")
    readings: list[FileReading] = []
    try:
        found = open_files(files, corrections)
        readings = [FileReading.of(name, found) for name in files]
        return Attempt(readings, _understand(found, dataset, season))
    except LabError as error:
        return Attempt(readings, error=str(error))


def _understand(found: list[Found], dataset: Dataset, season: int | None) -> Upload:
    warnings: list[str] = []
    found, year = _settle_season(found, dataset, season, warnings)
    results = read_all(found, year)
    sheets = [(result.name, result.sheet) for result in results if result.sheet]
    players, accounts = with_context(sheets, year, warnings), describe(results)
    players = identify(players, year, dataset)
    has_strangers = are_strangers(players, dataset, warnings)
    if not (dataset.is_demo or has_strangers):
        players = with_known_standings(players, accounts)
    players = fill_conferences(fill_profiles(players, year, dataset), year, dataset)
    upload = _season_so_far(players, dataset, accounts, warnings)
    return replace(upload, has_strangers=has_strangers)


def _settle_season(
    found: list[Found], dataset: Dataset, chosen: int | None, warnings: list[str]
) -> tuple[list[Found], int]:
    """The players' tables decide: standings often run to later seasons."""
    of_players = [item for item in found if holds_players(item.table)] or found
    stated = _seasons_stated(of_players)
    upcoming = int(dataset["players"]["season"].max()) + 1
    year = chosen or max(stated, default=upcoming)
    results = read_all(of_players, year)
    players = box_scores([(result.name, result.sheet) for result in results if result.sheet], [])
    by_rosters = season_by_rosters(players, dataset)
    likely = by_rosters or season_by_ages(players, dataset)

    if not (chosen or stated):
        of_teams = _seasons_stated(found)
        if likely or len(of_teams) == 1:
            return found, likely or max(of_teams)
        warnings.append(f"The table does not show its season, so {season_name(year)} is assumed.")
    elif (
        likely == year + 1
        and any(has_bare_years(item.table) for item in of_players)
        and (by_rosters or season_by_ages(players, dataset, NEARLY_ALL))
    ):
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


def _seasons_stated(found: list[Found]) -> set[int]:
    return {int(year) for item in found for year in seasons_in(item.table).dropna().unique()}


def running_season(dataset: Dataset) -> Upload | None:
    """The season in progress that a refresh brought, if any."""
    for running in dataset["running"].tail(1).itertuples():
        players = dataset["players"][dataset["players"]["season"] == running.season]
        source = f"The publisher's tables, after about {running.games} games."
        return _season_so_far(players.assign(is_ambiguous=False), dataset, [source], [])
    return None


def _season_so_far(
    players: pd.DataFrame, dataset: Dataset, tables: list[str], warnings: list[str]
) -> Upload:
    season, history = int(players["season"].iloc[0]), dataset["players"]
    earlier = history[history["season"] < season]
    if earlier.empty:
        raise LabError(f"There are no seasons before {season_name(season)} to learn from.")
    last = earlier[earlier["season"] == earlier["season"].max()]
    missing = missing_part(players, last)
    is_whole = not missing
    upload = Upload(
        season,
        add_ranks(players) if is_whole else add_rates(players),
        is_whole,
        tables,
        warnings,
    )
    if upload.games_so_far < TOO_EARLY_GAMES:
        warnings.append(
            f"It is too early to tell much: with under {TOO_EARLY_GAMES} games played, one good "
            "week moves a player a long way."
        )
    if last["season"].iloc[0] < season - 1:
        warnings.append(
            f"The built-in statistics end with {season_name(last['season'].iloc[0])}, so "
            "reputations are out of date. Get the latest seasons to mend that."
        )
    if len(unsure := players.loc[players["is_ambiguous"], "player"]):
        warnings.append(
            f"{counted(len(unsure), 'name')} could mean more than one player, and got no "
            f"reputation: {', '.join(map(quote, unsure.head(10)))}. An id column settles it."
        )
    if missing:
        warnings.append(f"This is only part of the league: {missing}.")
    return upload


def sample_table(dataset: Dataset) -> pd.DataFrame:
    """The newest season in Basketball-Reference's per-game layout."""
    players = dataset["players"]
    headings = (
        {"player": "Player", "age": "Age", "team": "Team", "position": "Pos"}
        | {"games": "G", "starts": "GS"}
        | {column: heading for column, (heading, _, _) in COUNTING.items()}
        | {column: heading for column, (heading, _, _) in SHOOTING.items()}
        | {"player_id": "Player-additional"}
    )
    newest = players[players["season"] == players["season"].max()]
    return newest[list(headings)].rename(columns=headings).convert_dtypes()
