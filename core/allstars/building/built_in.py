"""Read the published seasons, whose layouts are known: Basketball-Reference's and Kaggle's."""

import io
import re
from collections.abc import Mapping

import pandas as pd

from ...tables.table import clean_text
from .league import KEY
from .statistics import ADVANCED, COMBINED_TEAM, COUNTING, SHOOTING, completed

# Later files hold two tables, one below the other, and give totals.
BEFORE_EACH_HEADER = re.compile(rb"^(?=Rk,Player,)", re.MULTILINE)
FIRST_SEASON_OF_TOTALS = 2011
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
    return season_lines(box_scores, pd.concat(table for table in tables if "PTS" not in table))


def season_lines(box_scores: pd.DataFrame, advanced: pd.DataFrame) -> pd.DataFrame:
    """A row for each player and season, from the two tables as they are published."""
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

    games = players["games"].where(players["season"] >= FIRST_SEASON_OF_TOTALS, 1)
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
