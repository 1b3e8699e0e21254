"""Game logs for the demo league's last seasons, drawn around each player's season line."""

import numpy as np
import pandas as pd

from ...nba.logs import STATISTICS, as_game_lines
from ...sources.cache import Dataset
from ..building.statistics import SHOOTING

SEASONS = (2003, 2004, 2005)
ROUNDS = 50


def simulate(seasons: Dataset, season: int) -> pd.DataFrame:
    generator = np.random.default_rng(season)
    players = seasons["players"].query("season == @season")
    strength = seasons["teams"].query("season == @season").set_index("team")["strength"]
    rounds = []
    for number in range(ROUNDS):
        teams = strength.iloc[generator.permutation(len(strength))]
        margins = generator.normal(teams.to_numpy()[0::2] - teams.to_numpy()[1::2], 12) // 1 + 0.5
        rounds.append(
            pd.DataFrame(
                {
                    "team": teams.index,
                    "game_id": [f"demo{number}-{place // 2}" for place in range(len(teams))],
                    "date": pd.Timestamp(season - 1, 11, 1) + pd.Timedelta(days=2 * number),
                    "margin": np.column_stack([margins, -margins]).ravel(),
                }
            )
        )
    lines = pd.concat(rounds).merge(players, on="team")
    lines = lines[generator.random(len(lines)) < lines["games"] / 82]
    drawn = {name: generator.poisson(lines[name]) for name in STATISTICS if name != "plus_minus"}
    for _, made, attempted in SHOOTING.values():
        if made in drawn:
            drawn[made] = np.minimum(drawn[made], drawn[attempted])
    return as_game_lines(lines.assign(**drawn, plus_minus=0, source_id=lines["player_id"]))
