"""A simulated league of invented teams and players."""

from functools import lru_cache

import numpy as np
import pandas as pd

from ...nba.logs import STATISTICS, as_game_lines
from ...sources.invented import invented_people, invented_words

SEASONS = range(1990, 2002)
# As in the real data, the first seasons have no player logs.
LOGGED_SEASONS = SEASONS[4:]
TEAMS = 14
DAYS = 90
GAMES_A_DAY = 3
HOME_EDGE = 3.0

# Usual minutes, from the star to the end of the bench.
ROLES = np.array([37, 35, 32, 29, 26, 22, 19, 16, 12, 8, 6])
# Points that the team loses without each of them.
WORTH = np.array([7, 4, 2.5, 1.5, 1, 0.5, 0, 0, 0, 0, 0])
HURT_A_GAME, BACK_A_GAME = 0.03, 0.25
TEAM_MINUTES = 240


def opening_night(season: int) -> pd.Timestamp:
    return pd.Timestamp(season - 1, 11, 1)


def simulate(seed: int = 0) -> pd.DataFrame:
    return _league(seed)[0]


def season_logs(season: int, seed: int = 0) -> pd.DataFrame:
    games, is_fit = _league(seed)
    people = invented_people(TEAMS * len(ROLES), np.random.default_rng([seed, 0]))
    names, generator = np.reshape(people, (TEAMS, -1)), np.random.default_rng([seed, season])
    rows = (games["season"] == season).to_numpy()
    lines = pd.concat(
        player_lines(games[rows], side, is_fit[rows, number], names, generator)
        for number, side in enumerate(("home", "away"))
    )
    return lines.sort_values(["date", "game_id"], kind="stable", ignore_index=True)


@lru_cache(maxsize=1)
def _league(seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    """The games, and who was fit for each: by game, side and place on the roster."""
    generator = np.random.default_rng(seed)
    names, strength = np.array(invented_words(TEAMS, generator)), generator.normal(0, 4, TEAMS)
    seasons, fitness = [], []
    for season in SEASONS:
        strength = 0.7 * strength + generator.normal(0, 3, TEAMS)
        draws = [generator.permutation(TEAMS)[: 2 * GAMES_A_DAY] for _ in range(DAYS)]
        home, away = np.reshape(draws, (-1, 2)).T
        is_fit = attendance(np.ravel(draws), generator).reshape(len(home), 2, -1)
        fitness.append(is_fit)
        home_worth, away_worth = (is_fit @ WORTH).T
        edge = strength[home] - strength[away] + home_worth - away_worth + HOME_EDGE
        days = pd.date_range(opening_night(season), periods=DAYS).repeat(GAMES_A_DAY)
        schedule = pd.DataFrame(
            {"season": season, "date": days, "home_team": home, "away_team": away}
        )
        boxes = [
            _box_score(edge / 2, generator).add_prefix("home_"),
            _box_score(-edge / 2, generator).add_prefix("away_"),
        ]
        seasons.append(schedule.assign(home=names[home], away=names[away]).join(boxes))
    games = pd.concat(seasons, ignore_index=True)
    games.loc[
        games["home_points"] == games["away_points"], ["home_points", "home_free_throws"]
    ] += 1
    games = games.assign(
        game_id=[f"demo{number:05d}" for number in games.index],
        home_won=(games["home_points"] > games["away_points"]).astype(int),
        neutral=False,
    )
    return games, np.concatenate(fitness)


def _box_score(edge: np.ndarray, generator: np.random.Generator) -> pd.DataFrame:
    def around(usual: float, slope: float = 0) -> np.ndarray:
        return generator.poisson(usual + slope * edge)

    two_attempts, three_attempts, free_throw_attempts = (
        generator.binomial(n, 0.8, len(edge)) for n in (85, 17, 30)
    )
    twos = generator.binomial(two_attempts, 0.47 + edge / 136)
    threes = generator.binomial(three_attempts, 0.35)
    free_throws = generator.binomial(free_throw_attempts, 0.75)
    return pd.DataFrame(
        {
            "points": 2 * twos + 3 * threes + free_throws,
            "field_goals": twos + threes,
            "field_goal_attempts": two_attempts + three_attempts,
            "threes": threes,
            "three_attempts": three_attempts,
            "free_throws": free_throws,
            "free_throw_attempts": free_throw_attempts,
            "offensive_rebounds": around(13),
            "defensive_rebounds": around(29, 0.4),
            "assists": around(22, 0.4),
            "turnovers": around(15, -0.2),
            "steals": around(8, 0.1),
            "blocks": around(5, 0.1),
            "fouls": around(22),
        },
        dtype=float,
    )


def attendance(teams: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """Who is fit: a row for each entry of `teams`, which are in date order."""
    is_fit, rows = np.ones((teams.max() + 1, len(ROLES)), dtype=bool), []
    for team, luck in zip(teams, generator.random((len(teams), len(ROLES))), strict=True):
        is_fit[team] = np.where(is_fit[team], luck > HURT_A_GAME, luck < BACK_A_GAME)
        rows.append(is_fit[team].copy())
    return np.array(rows)


def player_lines(
    games: pd.DataFrame,
    side: str,
    is_fit: np.ndarray,
    names: np.ndarray,
    generator: np.random.Generator,
) -> pd.DataFrame:
    """Deals one side's box scores out among its fit players. `names` has a row a team."""
    minutes = is_fit * ROLES * generator.uniform(0.85, 1.15, is_fit.shape)
    minutes *= TEAM_MINUTES / minutes.sum(axis=1, keepdims=True)
    shares = minutes * (1 + WORTH / 8)
    shares /= shares.sum(axis=1, keepdims=True)
    game, place = np.nonzero(is_fit)
    team = games[f"{side}_team"].to_numpy()[game]
    margin = (games["home_points"] - games["away_points"]) * (1 if side == "home" else -1)
    lines = games[["game_id", "date"]].assign(team=games[side], margin=margin).iloc[game]
    lines = lines.assign(player=names[team, place], minutes=minutes[is_fit].round())
    lines["player_id"] = lines["source_id"] = (100 * (team + 1) + place).astype(str)
    lines["plus_minus"] = (lines["margin"] * lines["minutes"] / 48).round()
    box = games.filter(like=f"{side}_").rename(columns=lambda name: name.removeprefix(f"{side}_"))
    box["rebounds"] = box["offensive_rebounds"] + box["defensive_rebounds"]
    for name in STATISTICS:
        if name in box:
            lines[name] = generator.multinomial(box[name].to_numpy(int), shares)[is_fit]
    return as_game_lines(lines)
