"""Simulated tournaments among invented schools."""

import numpy as np
import pandas as pd

from ..sources.invented import invented_words
from .bracket.odds import ROUNDS, SEED_ORDER
from .features import STATISTICS

SEASONS = range(2011, 2020)
TEAMS = 64


def simulate(seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The teams, and the result of every slot."""
    generator = np.random.default_rng(seed)
    schools, fields, slots = np.array(invented_words(150, generator)), [], []
    seeds = np.tile(SEED_ORDER, 4)
    for season in SEASONS:
        strength = 22 - 1.3 * seeds + generator.normal(0, 3.5, TEAMS)
        links = np.linspace(0.15, 0, len(STATISTICS))
        statistics = 50 + strength[:, None] * links + generator.normal(size=(TEAMS, len(links)))
        fields.append(
            pd.DataFrame(statistics.round(2), columns=list(STATISTICS)).assign(
                srs=(strength + generator.normal(0, 1.5, TEAMS)).round(2),
                season=season,
                team_id=range(TEAMS),
                team=generator.choice(schools, TEAMS, replace=False),
                region=np.repeat(list("WXYZ"), 16),
                seed=seeds,
            )
        )
        alive = np.arange(TEAMS)
        for round_number in range(1, ROUNDS + 1):
            top, bottom = alive[0::2], alive[1::2]
            margin = generator.normal(strength[top] - strength[bottom], 11)
            alive, losers = np.where(margin > 0, [top, bottom], [bottom, top])
            results = {"winner": alive, "loser": losers, "margin": np.ceil(np.abs(margin))}
            slots.append(pd.DataFrame({"season": season, "round": round_number} | results))
    teams = pd.concat(fields, ignore_index=True)
    teams["poll"] = (
        (110 * (teams["srs"] + generator.normal(-12, 4, len(teams)))).clip(0, 1600).round()
    )
    return teams, pd.concat(slots, ignore_index=True)
