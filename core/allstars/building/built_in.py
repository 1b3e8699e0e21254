"""Read the published seasons, whose layouts are known: Basketball-Reference's and Kaggle's."""

import io
import re
from collections.abc import Mapping

import pandas as pd

from ...nba.names import name_key
from ...nba.players import directory, match_names
from ...nba.teams import team_code
from ...sources.cache import Tables
from ...tables.table import clean_text
from .league import ALL_NBA_POINTS, KEY, known_players
from .statistics import ADVANCED, COMBINED_TEAM, COUNTING, SHOOTING, completed

# Later files hold two tables, one below the other, and give totals.
BEFORE_EACH_HEADER = re.compile(rb"^(?=Rk,Player,)", re.MULTILINE)
FIRST_SEASON, FIRST_SEASON_OF_TOTALS, NEWEST = 1980, 2011, 2026
# The points for each All-NBA team, by its number.
ALL_NBA_TEAMS = {name[0]: points for name, points in ALL_NBA_POINTS.items()}
# Column: (Basketball-Reference's heading, Kaggle's).
WHO = {
    "player": ("Player", "player"),
    "player_id": ("Player-additional", "player_id"),
    "team": ("Team", "team"),
    "position": ("Pos", "pos"),
    "age": ("Age", "age"),
    "games": ("G", "g"),
    "starts": ("GS", "gs"),
}
HEADINGS = {
    heading: column
    for column, (reference, kaggle, *_) in (WHO | COUNTING | ADVANCED).items()
    for heading in (reference, kaggle)
} | {heading: column for column, (heading, _, _) in SHOOTING.items()}


def read_players(files: Mapping[str, bytes]) -> pd.DataFrame:
    """`files` are named for their seasons, as 1980/players.csv or 2011.csv."""
    tables = [
        pd.read_csv(io.BytesIO(table)).assign(season=int(name[:4]))
        for name, content in sorted(files.items())
        for table in BEFORE_EACH_HEADER.split(content)[1:]
    ]
    box_scores = pd.concat(table for table in tables if "PTS" in table)
    advanced = pd.concat(table for table in tables if "PTS" not in table)
    return season_lines(box_scores, advanced, totals_from=FIRST_SEASON_OF_TOTALS)


def with_2026(tables: Tables, files: Mapping[str, bytes]) -> Tables:
    """2025-26 comes from another publisher, whose tables have names but no ids."""

    def read(name: str, header: int = 0) -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(files[name]), header=header).assign(season=NEWEST)

    per_game, teams = read("plyr_per_game.csv").dropna(subset="G"), read("adv_team_stats.csv", 1)
    people = per_game.groupby("Player").agg(
        player=("Player", "first"), teams=("Team", set), age=("Age", "first")
    )
    known = pd.concat([known_players(tables["players"]), tables["draft"], directory()])
    ids = match_names(people.assign(born=NEWEST - people["age"]), known, NEWEST)
    ids = ids.reindex(people.index).fillna("new-" + people["player"].map(name_key))

    def with_ids(table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(player_id=table["Player"].map(ids))

    players = season_lines(with_ids(per_game), with_ids(read("plyr_advanced.csv")), NEWEST + 1)
    all_nba = with_ids(per_game).assign(team=per_game["Awards"].str.extract(r"NBA(\d)")[0])
    votes = with_ids(read("mvp.csv", 1))
    honours = [
        tables["honours"],
        all_nba.assign(all_nba=all_nba["team"].map(ALL_NBA_TEAMS)).dropna(subset="all_nba"),
        votes.assign(mvp_share=votes["Share"]),
    ]
    together = pd.concat(honours)[list(tables["honours"])].fillna({"player": ""}).fillna(0)
    records = teams.rename(columns={"W": "wins", "L": "losses", "SRS": "strength"})
    records = records.assign(team=teams["Team"].map(lambda name: team_code(name, NEWEST)))
    # The other publisher's records of this season stop in February.
    earlier = tables["teams"].query("season < @NEWEST")
    return {
        **tables,
        "players": pd.concat([tables["players"], players], ignore_index=True),
        "honours": together.groupby(KEY, as_index=False).max(),
        "teams": pd.concat([earlier, records[list(earlier)].dropna()], ignore_index=True),
    }


def season_lines(
    box_scores: pd.DataFrame, advanced: pd.DataFrame, totals_from: int = 0
) -> pd.DataFrame:
    """A row for each player and season. Before `totals_from`, the box scores are averages."""
    lines, advanced = _named(box_scores), _named(advanced)
    # A traded player has a combined line, and one for each of his teams in order.
    is_combined = lines["team"].str.fullmatch(COMBINED_TEAM)
    stints = lines.assign(stints=lines["team"] + ":" + lines["games"].astype(str) + " ")
    teams = stints[~is_combined].groupby(KEY).agg(team=("team", "first"), stints=("stints", "sum"))
    players = _whole_seasons(lines).drop(columns="team").join(teams, on=KEY)
    players = players.assign(
        player=players["player"].map({n: clean_text(n) for n in players["player"].unique()}),
        position=players["position"].str.partition("-")[0],
    )

    games = players["games"].where(players["season"] >= totals_from, 1)
    box_score = completed(players[list(COUNTING)].div(games, axis=0).join(players.filter(SHOOTING)))
    rates = _whole_seasons(advanced).set_index(KEY)[list(ADVANCED)]
    return (
        players[list(WHO)]
        .astype({"age": float, "games": float, "starts": float})
        .join(box_score)
        .assign(stints=players["stints"].str.rstrip(), season=players["season"])
        .join(rates, on=KEY)
    )


def _named(table: pd.DataFrame) -> pd.DataFrame:
    rows = table.filter([*HEADINGS, "season"]).rename(columns=HEADINGS).reset_index(drop=True)
    # The league's average has no games.
    return rows[rows["games"] > 0].astype({"games": int})


def _whole_seasons(lines: pd.DataFrame) -> pd.DataFrame:
    """Of a traded player's lines, the combined one has the most games."""
    return lines.loc[lines.groupby(KEY, sort=False)["games"].idxmax()].reset_index(drop=True)
