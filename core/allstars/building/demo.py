"""A simulated league of invented players: the demo data, and each homework's rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from ...nba.teams import teams_of
from ...sources.cache import Tables
from ...sources.invented import invented_people
from .statistics import completed

CANCELLED_GAME = 1999
TEAMS = 26
ROSTER = 12
CAREER_YEARS = 9
ALL_STARS = 24
POSITIONS = np.array(["PG", "SG", "SF", "PF", "C"])
# A habit multiplies a player's usual figure. Its logarithm has a typical value, a spread, and a
# weight for each of: form, size, playing far from the basket, and having the ball. They were
# fitted to the real columns' means, spreads and correlations.
HABITS = {
    "playing": (0.06, 0.08, -0.04, -0.03, 0.05, -0.08),
    "shooting": (-0.08, 0.24, 0.06, -0.04, -0.08, 0.02),
    "range": (0.02, 1.1, -0.22, 0.05, 0.76, -0.07),
    "finishing": (0.05, 0.11, -0.03, 0.03, 0.02, 0.11),
    "long_aim": (-0.06, 0.76, -0.04, -0.42, 1.09, -0.29),
    "free_aim": (-0.03, 0.15, 0.06, -0.05, 0.03, 0.01),
    "drawing_fouls": (-0.17, 0.22, 0.21, 0.1, 0.03, 0.14),
    "rebounding": (-0.05, 0.05, 0.05, 0.04, 0.09, -0.07),
    "passing": (-0.31, 0.4, 0.27, 0.06, -0.18, 0.16),
    "stealing": (-0.02, 0.31, 0.07, -0.08, -0.03, 0.06),
    "blocking": (-0.3, 0.6, -0.03, 0.07, 0.09, -0.01),
    "losing_the_ball": (-0.17, 0.09, 0.28, -0.01, -0.13, 0.12),
    "fouling": (0.18, 0.2, -0.23, 0.11, -0.13, 0.06),
    "starting": (0.81, 1.96, 0.82, -0.19, 0.1, -0.03),
}


@dataclass(frozen=True)
class League:
    seasons: range
    # At 0, players of one size and form are much alike. At 1, they differ as real players do.
    variety: float
    # The spread of whatever sways the vote and is in no statistic.
    luck: float


DEMO = League(range(1992, 2006), variety=0, luck=0.3)


def simulate(seed: int = 0, league: League = DEMO) -> Tables:
    generator = np.random.default_rng(seed)
    careers = _careers(league.seasons, generator)
    lines = _box_scores(_with_habits(careers, league.variety, generator.spawn(1)[0]), generator)
    by_team = lines.groupby(["season", "team"], as_index=False)["form"].mean()
    strength = 16 * (by_team["form"] - by_team["form"].mean()) + generator.normal(
        0, 2, len(by_team)
    )
    wins = generator.binomial(82, expit(strength / 8))
    teams = by_team[["season", "team"]].assign(wins=wins, losses=82 - wins, strength=strength)

    appeal = lines["form"] + 0.3 * lines["talent"] + 0.004 * lines["games"]
    # Where the box scores vary, the voters notice.
    appeal += league.variety * 0.1 * (lines["points"] + lines["assists"] + 0.7 * lines["rebounds"])
    appeal += generator.normal(0, league.luck, len(lines))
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
        "players": lines.drop(columns=["talent", "form", "size", "debut", *HABITS]),
        "honours": honours[place <= ALL_STARS],
        "draft": draft[["season", "player_id", "player", "overall_pick"]],
        "teams": teams,
    }


def _careers(seasons: range, generator: np.random.Generator) -> pd.DataFrame:
    """Each roster place passes to a newcomer when a career ends."""
    places = TEAMS * ROSTER
    season = np.repeat(seasons, places)
    place = np.tile(np.arange(places), len(seasons))
    generation, year = np.divmod(season - seasons[0] + place % CAREER_YEARS, CAREER_YEARS)
    person = generation * places + place
    people = person.max() + 1
    talent = generator.normal(size=people)[person]
    size = generator.integers(5, size=people)[person]
    return pd.DataFrame(
        {
            "season": season,
            "player": np.resize(invented_people(people, generator), people)[person],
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


def _with_habits(
    careers: pd.DataFrame, variety: float, generator: np.random.Generator
) -> pd.DataFrame:
    """Drawn afresh each season, so that nobody can follow a player by his habits."""
    # Bounded, or the best players would set impossible records.
    form = careers["form"].clip(upper=1.5)
    outside, on_ball = generator.uniform(-1, 1, (2, len(careers)))
    habits = {}
    for name, (typical, spread, *weights) in HABITS.items():
        expected = typical + np.dot(weights, [form, careers["size"] - 2, outside, on_ball])
        habits[name] = np.exp(variety * (expected + spread * generator.uniform(-1, 1, len(form))))
    years_older = np.round(variety * generator.gamma(4, 1.5, len(careers)) - variety * 5.5)
    return careers.assign(**habits, age=(careers["age"] + years_older).clip(19, 41))


def _box_scores(careers: pd.DataFrame, generator: np.random.Generator) -> pd.DataFrame:
    def noise(spread: float) -> np.ndarray:
        return generator.lognormal(0, spread, len(careers))

    form, size = careers["form"], careers["size"]
    minutes = (42 * expit(1.1 * form + 0.2) * noise(0.06) * careers["playing"]).clip(3, 44)
    games = np.ceil(82 * generator.beta(5, 1, len(careers)))
    shots = minutes * (0.33 + 0.05 * form).clip(0.1) * noise(0.15) * careers["shooting"]
    three_attempts = shots * ((0.3 - 0.07 * size) * careers["range"]).clip(upper=0.7)
    free_throw_attempts = 0.3 * shots * noise(0.25) * careers["drawing_fouls"]
    lines = careers.assign(
        games=games,
        starts=np.round(games * expit(3 * form - 0.5 + np.log(careers["starting"]))),
        stints=careers["team"] + ":" + games.astype(int).astype(str),
        minutes=minutes,
        twos=(shots - three_attempts) * (0.47 + 0.015 * form) * noise(0.06) * careers["finishing"],
        two_attempts=shots - three_attempts,
        threes=three_attempts * 0.34 * noise(0.15) * careers["long_aim"].clip(upper=1.15),
        three_attempts=three_attempts,
        free_throws=free_throw_attempts
        * (0.75 * noise(0.07) * careers["free_aim"]).clip(upper=0.95),
        free_throw_attempts=free_throw_attempts,
        offensive_rebounds=minutes * (0.02 + 0.015 * size) * noise(0.25) * careers["rebounding"],
        defensive_rebounds=minutes * (0.07 + 0.03 * size) * noise(0.2) * careers["rebounding"],
        assists=minutes * (0.18 - 0.035 * size) * noise(0.25) * careers["passing"],
        steals=minutes * 0.03 * noise(0.3) * careers["stealing"],
        blocks=minutes * (0.005 + 0.01 * size) * noise(0.4) * careers["blocking"],
        turnovers=minutes * 0.06 * noise(0.2) * careers["losing_the_ball"],
        fouls=minutes * 0.08 * noise(0.15) * careers["fouling"],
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
