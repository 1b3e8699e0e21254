"""Statistics as they stood on 21 January, before the vote, from 1997.

They are added up from the game logs. A season with no logs takes them from NBA.com's own file.
"""

import io
from collections.abc import Collection

import pandas as pd

from ...formats import season_name
from ...nba.logs import season_logs, team_box_scores
from ...nba.players import match_names
from ...nba.standings import standings_on
from ...nba.teams import team_code
from ...progress import Progress, each
from ...sources.cache import Dataset, Tables
from ...sources.catalog import sources
from ...sources.fetch import fetch_all
from .january_logs import league_pace, lines_in_january, vote_day
from .league import KEY, LAST_JANUARY_SEASON, LAST_USUAL_SEASON, known_players, label, stints_of
from .ranks import add_ranks
from .reputation import NEWCOMER

TABLE_NAMES = ("players", "honours", "draft", "lines")
COLUMNS = {
    "PLAYER": "player",
    "GP": "games",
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


def build(seasons: Dataset, logged: Collection[int], progress: Progress) -> Tables:
    """Only one season's logs are in memory at a time."""
    # A refresh must not change these rows.
    full = seasons["players"][seasons["players"]["season"] <= LAST_USUAL_SEASON]
    files = fetch_all(sources("allstars-january"))
    published = pd.concat(pd.read_csv(io.BytesIO(file)) for file in files.values())
    wanted, days = sorted({*map(int, published["Year"] + 1), *logged}), []
    for season, step in each(wanted, progress, season_name):
        step(0, "Adding up the games to 21 January")
        teams = team_box_scores(season)
        if season in logged:
            lines = lines_in_january(season_logs(season), teams, season)
        else:
            lines = _published_lines(published, full[full["season"] == season], season)
        table = standings_on(teams, vote_day(season), season)
        lines = lines.join(table[["team_games", "team_rank", "conference"]], on="team")
        days.append(lines.assign(league_pace=round(league_pace(team_box_scores(season - 1)), 1)))
    lines = pd.concat(days, ignore_index=True)
    lines["impact"] = lines["impact"].clip(*IMPACT_RANGE)
    players = add_ranks(lines.join(_profiles(seasons["players"]), on=KEY).fillna({"position": ""}))
    return {
        "players": players.assign(all_star=label(players, seasons["honours"])),
        "honours": seasons["honours"],
        "draft": seasons["draft"],
        "lines": _season_lines(full, seasons["honours"], players["season"].max()),
    }


def _profiles(players: pd.DataFrame) -> pd.DataFrame:
    """Each player's age, and his position in the last season that he played before."""
    full = players[players["season"] <= LAST_JANUARY_SEASON]
    position = full.groupby("player_id")["position"].shift()
    return full[[*KEY, "age"]].assign(position=position).set_index(KEY)


def _season_lines(full: pd.DataFrame, honours: pd.DataFrame, last_season: int) -> pd.DataFrame:
    """A season with no end-of-season lines lists its All-Stars, so that none goes uncounted."""
    is_later = honours["season"].between(LAST_USUAL_SEASON + 1, last_season)
    stars = honours.loc[is_later & (honours["all_star"] == 1), [*KEY, "player", "all_star"]]
    return pd.concat([full[[*KEY, "player", "all_star", *NEWCOMER]], stars], ignore_index=True)


def _published_lines(published: pd.DataFrame, roster: pd.DataFrame, season: int) -> pd.DataFrame:
    """NBA.com's file gives the team that a player ended the season with, and no ids."""
    raw = published[published["Year"] == season - 1]
    raw = raw.drop_duplicates(["PLAYER", "TEAM"], ignore_index=True)
    lines = raw[list(COLUMNS)].rename(columns=COLUMNS)
    last_teams = raw["TEAM"].map(lambda text: {team_code(text, season)})
    ids = match_names(lines.assign(teams=last_teams), known_players(roster), season)
    lines = lines.assign(
        season=season,
        true_shooting=raw["TS%"] / 100,
        win_pct_playing=raw["W"] / raw["GP"],
        player_id=ids,
    ).dropna(subset="player_id")
    roster = roster.set_index("player_id")
    return lines.assign(
        player=lines["player_id"].map(roster["player"]),
        team=lines["player_id"].map(_teams_after(roster, lines.set_index("player_id")["games"])),
    )


def _teams_after(roster: pd.DataFrame, games: pd.Series) -> pd.Series:
    """The team for which each player played the last of his first so many games."""
    stints = stints_of(roster.loc[games.index])
    played_before = stints.groupby(level=0)["games"].cumsum() - stints["games"]
    has_begun = played_before.to_numpy() < games[stints.index].to_numpy()
    return stints[has_begun].groupby(level=0)["team"].last()
