"""Invented players for the simulated league, who miss games and are missed."""

import numpy as np
import pandas as pd

from ..nba.logs import STATISTICS, as_game_lines

# Usual minutes, from the star to the end of the bench.
ROLES = np.array([37, 35, 32, 29, 26, 22, 19, 16, 12, 8, 6])
# Points that the team loses without each of them.
WORTH = np.array([7, 4, 2.5, 1.5, 1, 0.5, 0, 0, 0, 0, 0])
HURT_A_GAME, BACK_A_GAME = 0.03, 0.25
TEAM_MINUTES = 240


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
