"""Player game logs, a season at a time: one row for each player who got on the floor in a game."""

import io
from functools import partial

import pandas as pd

from ..errors import LabError
from ..formats import season_name
from ..sources.cache import Tables, cached_dataset
from ..sources.catalog import sources
from ..sources.fetch import fetch
from .players import by_espn_name, by_nba_id
from .teams import team_code

# There is no usable copy of 2012-13.
LOGGED_SEASONS = [season for season in range(2001, 2027) if season != 2013]
FIRST_TEAM_LOGS = 1986
# The others have NBA.com's ids for players and games.
ESPN_SEASONS = (2001, 2002, 2003, 2024, 2025, 2026)
# Column: its heading in the logs.
STATISTICS = {
    "minutes": "min",
    "points": "pts",
    "rebounds": "reb",
    "assists": "ast",
    "steals": "stl",
    "blocks": "blk",
    "turnovers": "tov",
    "field_goals": "fgm",
    "field_goal_attempts": "fga",
    "threes": "fg3m",
    "three_attempts": "fg3a",
    "free_throws": "ftm",
    "free_throw_attempts": "fta",
    "fouls": "pf",
    "plus_minus": "plus_minus",
}
# The feed's lines have these too. `margin` is his team's, and `source_id` the publisher's.
COLUMNS = ["game_id", "date", "team", "margin", "player_id", "source_id", "player", *STATISTICS]


def season_logs(season: int) -> pd.DataFrame:
    """In date order, with NBA.com's ids for games and Basketball-Reference's for players."""
    if season not in LOGGED_SEASONS:
        raise LabError(f"There are no game logs for {season_name(season)}.")
    return cached_dataset("logs", str(season), ["lines"], partial(_build, season))["lines"]


def game_score(lines: pd.DataFrame) -> pd.Series:
    """John Hollinger's, with one weight for all rebounds, which the logs do not split."""
    return (
        lines["points"]
        + 0.4 * lines["field_goals"]
        - 0.7 * lines["field_goal_attempts"]
        - 0.4 * (lines["free_throw_attempts"] - lines["free_throws"])
        + 0.4 * lines["rebounds"]
        + 0.7 * (lines["assists"] + lines["blocks"])
        + lines["steals"]
        - 0.4 * lines["fouls"]
        - lines["turnovers"]
    )


def as_game_lines(lines: pd.DataFrame) -> pd.DataFrame:
    """Each player once a game, in the one layout that logs and feed share."""
    lines = lines.drop_duplicates(["game_id", "player_id"], keep="last")[COLUMNS]
    lines = lines.astype(dict.fromkeys(STATISTICS, "float32")).fillna(dict.fromkeys(STATISTICS, 0))
    return lines.sort_values(["date", "game_id"], kind="stable", ignore_index=True)


def _read(group: str, *names: str, **options: object) -> pd.DataFrame:
    """The first of these files that the group has."""
    listed = {source.name: source for source in sources(group)}
    source = next(listed[name] for name in names if name in listed)
    compression = "gzip" if source.name.endswith(".gz") else None
    return pd.read_csv(io.BytesIO(fetch(source)), compression=compression, **options)


def team_box_scores(season: int) -> pd.DataFrame:
    """One row a team-game, from NBA.com's team logs. These split the rebounds, too."""
    totals = {name: heading.upper() for name, heading in STATISTICS.items()}
    totals["offensive_rebounds"] = "OREB"
    names = (f"log-{season}.csv", f"games_{season_name(season)}.csv", "team_game_logs.csv")
    rows = _read("games", *names, dtype={"GAME_ID": str}).dropna(subset="WL")
    rows = rows[rows["SEASON_ID"] % 10_000 + 1 == season]
    return pd.DataFrame(
        {
            "game_id": rows["GAME_ID"],
            "date": pd.to_datetime(rows["GAME_DATE"]),
            "team": codes(rows["TEAM_ABBREVIATION"], season),
            "team_points": rows["PTS"],
            "margin": 2 * rows["PTS"] - rows.groupby("GAME_ID")["PTS"].transform("sum"),
            **{name: rows[heading] for name, heading in totals.items()},
        }
    )


def codes(teams: pd.Series, season: int) -> pd.Series:
    """Missing for a side that is no NBA team."""
    return teams.map({text: team_code(str(text), season) for text in teams.unique()})


def _build(season: int) -> Tables:
    path = f"player_logs/{season_name(season)}_RS.csv.gz"
    raw = _read("game-logs", path, dtype={"game_id": str, "player_id": str}).dropna(subset="min")
    lines = raw[list(STATISTICS.values())].set_axis(list(STATISTICS), axis=1)
    lines = lines.apply(pd.to_numeric, errors="coerce").assign(
        game_id=raw["game_id"],
        team=codes(raw["team_abbr"], season),
        source_id=raw["player_id"].str.removesuffix(".0").fillna(raw["player_name"]),
        player=raw["player_name"],
    )
    games = team_box_scores(season)[["game_id", "date", "team", "team_points", "margin"]]
    if season in ESPN_SEASONS:
        lines = by_espn_name(lines.merge(_nba_game_ids(games, season), on="game_id"), season)
        lines["game_id"] = lines["nba_game_id"]
    else:
        lines = by_nba_id(lines)
    return {"lines": as_game_lines(lines.merge(games, on=["game_id", "team"]))}


def _nba_game_ids(games: pd.DataFrame, season: int) -> pd.DataFrame:
    """ESPN's dates can be a day late. Cup finals and postponed games find no match, and go."""
    espn = _read("game-logs", "games.csv.gz", dtype={"game_id": str})
    espn = espn[(espn["season"] == season_name(season)) & (espn["home_pts"] > 0)]
    espn = espn.assign(team=codes(espn["home_team_abbr"], season))
    espn["opponent"] = codes(espn["away_team_abbr"], season)
    sides = games.rename(columns={"game_id": "nba_game_id"})
    opponents = sides[["nba_game_id", "team"]].rename(columns={"team": "opponent"})
    pairs = espn.merge(sides.merge(opponents, on="nba_game_id"), on=["team", "opponent"])
    days_late = (pd.to_datetime(pairs["game_date"]) - pairs["date"]).dt.days
    # Two teams can meet on consecutive days, and then the score tells the games apart.
    pairs = pairs.assign(gap=(pairs["home_pts"] - pairs["team_points"]).abs())
    pairs["gap"] += (pairs["home_pts"] - pairs["away_pts"] - pairs["margin"]).abs()
    pairs = pairs[days_late.between(0, 1)].sort_values("gap", kind="stable")
    return pairs.drop_duplicates("game_id").drop_duplicates("nba_game_id")[
        ["game_id", "nba_game_id"]
    ]
