"""Statistics as they stood on 21 January, before the vote, from 1997: NBA.com's to 2020."""

import io

import pandas as pd

from ...nba.names import NameIndex, name_key
from ...nba.teams import team_code
from ...progress import Progress
from ...sources.cache import Dataset, Tables
from ...sources.catalog import sources
from ...sources.fetch import fetch_all
from .league import KEY, LAST_BUILT_IN_SEASON, label
from .ranks import add_ranks
from .reputation import NEWCOMER
from .team_context import conferences

TABLE_NAMES = ("players", "honours", "draft", "lines")
COLUMNS = {
    "PLAYER": "player",
    "Avg. Pace": "league_pace",
    "Team Conference Rank": "team_rank",
    "GP": "games",
    "Team GP": "team_games",
    "PTS": "points",
    "REB": "rebounds",
    "AST": "assists",
    "STL": "steals",
    "BLK": "blocks",
    "TOV": "turnovers",
    "3PM": "threes",
    "DEFWS": "defensive_impact",
    "USG%": "usage",
    "PIE": "impact",
}
# One good minute can give an impact estimate of 300.
IMPACT_RANGE = (-5, 25)


def build(seasons: Dataset, progress: Progress, later: pd.DataFrame | None = None) -> Tables:
    """`later` are the lines from the game logs, which follow NBA.com's file."""
    # A refresh must not change these rows.
    full = seasons["players"][seasons["players"]["season"] <= LAST_BUILT_IN_SEASON]
    lines = pd.concat([_published_lines(full, progress), later], ignore_index=True)
    lines["impact"] = lines["impact"].clip(*IMPACT_RANGE)
    # The published pace is the whole season's, which nobody knows in January.
    pace = lines.groupby("season")["league_pace"].first()
    lines["league_pace"] = lines["season"].map(pace.shift())
    lines = lines.join(_profiles(full), on=KEY).fillna({"position": ""})
    players = add_ranks(lines.assign(conference=conferences(lines)))
    return {
        "players": players.assign(all_star=label(players, seasons["honours"])),
        "honours": seasons["honours"],
        "draft": seasons["draft"],
        "lines": _season_lines(full, seasons["honours"], players["season"].max()),
    }


def _profiles(full: pd.DataFrame) -> pd.DataFrame:
    """Each player's age, and his position in the last season that he played before."""
    known = full[[*KEY, "age"]].assign(position=full.groupby("player_id")["position"].shift())
    # The next season has no table yet, so a newcomer's age is unknown.
    last = full.drop_duplicates("player_id", keep="last")[[*KEY, "age", "position"]]
    season = LAST_BUILT_IN_SEASON + 1
    following = last.assign(season=season, age=last["age"] + season - last["season"])
    return pd.concat([known, following]).set_index(KEY)


def _season_lines(full: pd.DataFrame, honours: pd.DataFrame, last_season: int) -> pd.DataFrame:
    """A season with no end-of-season lines lists its All-Stars, so that none goes uncounted."""
    is_later = honours["season"].between(LAST_BUILT_IN_SEASON + 1, last_season)
    stars = honours.loc[is_later & (honours["all_star"] == 1), [*KEY, "player", "all_star"]]
    return pd.concat([full[[*KEY, "player", "all_star", *NEWCOMER]], stars], ignore_index=True)


def _published_lines(full: pd.DataFrame, progress: Progress) -> pd.DataFrame:
    """NBA.com's file, with ids from the season table."""
    files = fetch_all(sources("allstars-january"), progress)
    raw = pd.concat([pd.read_csv(io.BytesIO(file)) for file in files.values()], ignore_index=True)
    raw = raw.drop_duplicates(["Year", "PLAYER", "TEAM"], ignore_index=True)
    season = raw["Year"] + 1
    lines = raw[list(COLUMNS)].rename(columns=COLUMNS)
    lines = lines.assign(
        season=season,
        team=[team_code(*key) for key in zip(raw["TEAM"], season, strict=True)],
        true_shooting=raw["TS%"] / 100,
        win_pct_playing=raw["W"] / raw["GP"],
    )
    lines["player_id"] = pd.concat(
        _match_ids(rows, full[full["season"] == year]) for year, rows in lines.groupby("season")
    )
    return lines


def _match_ids(lines: pd.DataFrame, roster: pd.DataFrame) -> pd.Series:
    """By full name; then, as Steven Smith is Steve Smith elsewhere, by surname and team."""
    index = NameIndex(roster["player"], roster["player_id"])
    teams = roster.set_index("player_id")["stints"].to_dict()
    ids: dict[int, str] = {}
    for line in lines.itertuples():
        found = index.candidates(line.player)
        if len(found) > 1:
            found = {player_id for player_id in found if line.team in teams[player_id]}
        if len(found) == 1 and not found & set(ids.values()):
            ids[line.Index] = found.pop()
    unclaimed = roster[~roster["player_id"].isin(ids.values())]
    for line in lines.drop(index=list(ids)).itertuples():
        surname = name_key(line.player).removeprefix(name_key(line.player.split()[0]))
        found = {
            other.player_id
            for other in unclaimed.itertuples()
            if line.team in other.stints and name_key(other.player).endswith(surname)
        } - set(ids.values())
        unknown = f"january-{line.Index}"
        ids[line.Index] = found.pop() if surname and len(found) == 1 else unknown
    return pd.Series(ids, dtype="str")
