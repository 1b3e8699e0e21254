"""Read the built-in seasons in one go.

Their hashes pin them to one layout, so they need none of the questions that the reader of uploads
asks of each file, and that would take it ten times as long. A test holds the two to one result.
"""

import io
import re
from collections.abc import Mapping

import pandas as pd

from ...tables.table import clean_text
from ..uploads.box_score import completed
from ..uploads.layouts import layout_of
from ..uploads.trades import COMBINED_TEAM
from .league import KEY
from .statistics import ADVANCED, COUNTING, SHOOTING

# Later files hold two tables, one below the other, and give totals.
BEFORE_EACH_HEADER = re.compile(rb"^(?=Rk,Player,)", re.MULTILINE)
FIRST_SEASON_OF_TOTALS = 2011
WHO = ["player", "player_id", "team", "position", "age", "games", "starts"]


def read_players(files: Mapping[str, bytes]) -> pd.DataFrame:
    """`files` are named for their seasons, as 1980/players.csv or 2011.csv."""
    tables = [
        pd.read_csv(io.BytesIO(table)).assign(season=int(name[:4]))
        for name, content in sorted(files.items())
        for table in BEFORE_EACH_HEADER.split(content)[1:]
    ]
    lines = _lines([table for table in tables if "PTS" in table])
    advanced = _lines([table for table in tables if "PTS" not in table])

    # A traded player's combined line comes first, then one for each of his teams.
    stints = lines[~lines["team"].str.fullmatch(COMBINED_TEAM)]
    stints = stints.assign(stints=stints["team"] + ":" + stints["games"].astype(str) + " ")
    teams = stints.groupby(KEY).agg(team=("team", "first"), stints=("stints", "sum"))
    players = lines.drop_duplicates(KEY, ignore_index=True).drop(columns="team").join(teams, on=KEY)
    players = players.assign(
        player=players["player"].map(
            {name: clean_text(name) for name in players["player"].unique()}
        ),
        position=players["position"].str.partition("-")[0],
    )

    games = players["games"].where(players["season"] >= FIRST_SEASON_OF_TOTALS, 1)
    box_score = completed(players[list(COUNTING)].div(games, axis=0).join(players[list(SHOOTING)]))
    rates = advanced.drop_duplicates(KEY).set_index(KEY)[list(ADVANCED)]
    return (
        players[WHO]
        .astype({"age": float, "games": float, "starts": float})
        .join(box_score)
        .assign(stints=players["stints"].str.rstrip(), season=players["season"])
        .join(rates, on=KEY)
    )


def _lines(tables: list[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat(tables, ignore_index=True)
    layout = layout_of(list(tables[0].columns))
    names = {name: meaning.column for name in rows if (meaning := layout.meaning(name))}
    rows = rows[list(names)].rename(columns=names).assign(season=rows["season"])
    # The league's average has no games.
    return rows[rows["games"] > 0].astype({"games": int})
