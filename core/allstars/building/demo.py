"""A simulated league of invented players, for when there is no download and for tests."""

import numpy as np
import pandas as pd
from scipy.special import expit

from ...nba.teams import teams_of
from ...sources.cache import Tables
from ...sources.invented import invented_people
from .statistics import completed

SEASONS = range(1992, 2006)
CANCELLED_GAME = 1999
TEAMS = 26
ROSTER = 12
CAREER_YEARS = 9
ALL_STARS = 24
POSITIONS = np.array(["PG", "SG", "SF", "PF", "C"])


def simulate(seed: int = 0) -> Tables:
    generator = np.random.default_rng(seed)
    lines = _box_scores(_careers(generator), generator)
    by_team = lines.groupby(["season", "team"], as_index=False)["form"].mean()
    strength = 16 * (by_team["form"] - by_team["form"].mean()) + generator.normal(
        0, 2, len(by_team)
    )
    wins = generator.binomial(82, expit(strength / 8))
    teams = by_team[["season", "team"]].assign(wins=wins, losses=82 - wins, strength=strength)

    appeal = lines["form"] + 0.3 * lines["talent"] + 0.004 * lines["games"]
    appeal += generator.normal(0, 0.3, len(lines))
    place = appeal.groupby(lines["season"]).rank(ascending=False)
    honours = lines[["season", "player_id", "player"]].assign(
        all_star=((place <= ALL_STARS) & (lines["season"] != CANCELLED_GAME)).astype(float),
        all_nba=np.maximum(3 - (place - 1) // 5, 0),
        mvp_share=(1 / place**2).where(place <= 10, 0),
    )
    draft = lines.drop_duplicates("player_id").assign(
        season=lambda rows: rows["debut"] - 1,
        overall_pick=lambda rows: rows.groupby("debut")["talent"].rank(ascending=False),
    )
    return {
        "players": lines.drop(columns=["talent", "form", "size", "debut"]),
        "honours": honours[place <= ALL_STARS],
        "draft": draft[["season", "player_id", "player", "overall_pick"]],
        "teams": teams,
    }


def _careers(generator: np.random.Generator) -> pd.DataFrame:
    """Each roster place passes to a newcomer when a career ends."""
    places = TEAMS * ROSTER
    season = np.repeat(SEASONS, places)
    place = np.tile(np.arange(places), len(SEASONS))
    generation, year = np.divmod(season - SEASONS[0] + place % CAREER_YEARS, CAREER_YEARS)
    person = generation * places + place
    people = person.max() + 1
    talent = generator.normal(size=people)[person]
    size = generator.integers(5, size=people)[person]
    return pd.DataFrame(
        {
            "season": season,
            "player": np.array(invented_people(people, generator))[person],
            "player_id": [f"demo{number:04d}" for number in person],
            "team": [teams_of(s).index[p // ROSTER] for s, p in zip(season, place, strict=True)],
            "position": POSITIONS[size],
            "age": 22.0 + year,
            "debut": season - year,
            "size": size,
            "talent": talent,
            "form": talent - 0.03 * (year - 5) ** 2 + generator.normal(0.2, 0.3, len(season)),
        }
    )


def _box_scores(careers: pd.DataFrame, generator: np.random.Generator) -> pd.DataFrame:
    def noise(spread: float) -> np.ndarray:
        return generator.lognormal(0, spread, len(careers))

    form, size = careers["form"], careers["size"]
    minutes = (42 * expit(1.1 * form + 0.2) * noise(0.06)).clip(3, 44)
    games = np.ceil(82 * generator.beta(5, 1, len(careers)))
    shots = minutes * (0.33 + 0.05 * form).clip(0.1) * noise(0.15)
    three_attempts = shots * (0.3 - 0.07 * size)
    free_throw_attempts = 0.3 * shots * noise(0.25)
    lines = careers.assign(
        games=games,
        starts=np.round(games * expit(3 * form - 0.5)),
        stints=careers["team"] + ":" + games.astype(int).astype(str),
        minutes=minutes,
        twos=(shots - three_attempts) * (0.47 + 0.015 * form) * noise(0.06),
        two_attempts=shots - three_attempts,
        threes=three_attempts * 0.34 * noise(0.15),
        three_attempts=three_attempts,
        free_throws=free_throw_attempts * (0.75 * noise(0.07)).clip(max=0.95),
        free_throw_attempts=free_throw_attempts,
        offensive_rebounds=minutes * (0.02 + 0.015 * size) * noise(0.25),
        defensive_rebounds=minutes * (0.07 + 0.03 * size) * noise(0.2),
        assists=minutes * (0.18 - 0.035 * size) * noise(0.25),
        steals=minutes * 0.03 * noise(0.3),
        blocks=minutes * (0.005 + 0.01 * size) * noise(0.4),
        turnovers=minutes * 0.06 * noise(0.2),
        fouls=minutes * 0.08 * noise(0.15),
    )
    lines["points"] = 2 * lines["twos"] + 3 * lines["threes"] + lines["free_throws"]
    lines = lines.assign(**completed(lines))
    plus_minus = 2.2 * form + generator.normal(0, 1.2, len(lines))
    win_shares = (0.1 + 0.018 * plus_minus) * minutes * games / 48
    return lines.assign(
        efficiency=14 + 1.5 * plus_minus,
        true_shooting=lines["points"] / (2 * (shots + 0.44 * free_throw_attempts)),
        usage=58 * shots / minutes,
        assist_rate=150 * lines["assists"] / minutes,
        rebound_rate=55 * lines["rebounds"] / minutes,
        offensive_win_shares=0.55 * win_shares,
        defensive_win_shares=0.45 * win_shares,
        win_shares=win_shares,
        win_shares_48=0.1 + 0.018 * plus_minus,
        offensive_plus_minus=0.7 * plus_minus,
        plus_minus=plus_minus,
        vorp=(plus_minus + 2) * minutes * games / (48 * 82),
    ).round(3)
