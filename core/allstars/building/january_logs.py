"""NBA.com's figures for 21 January, worked out from the game logs."""

import pandas as pd

from ...nba.lines import lines_on

AVERAGES = ["points", "rebounds", "assists", "steals", "blocks", "turnovers", "threes"]
# The share of free throws that end a possession.
FREE_THROW_WEIGHT = 0.44
# NBA.com counts the plays while he was on the floor. To 2015 that gave this share of the estimate.
USAGE_SCALE = 0.983
# Defensive win shares need the points allowed while he was on the floor, which the logs lack.
# These are least-squares weights against NBA.com's own figure, for regulars in seasons to 2015.
DEFENCE_BASE = 0.00188
DEFENCE_WEIGHTS = {"points_saved": 0.01004, "net_plus_minus": 0.00543}


def vote_day(season: int) -> pd.Timestamp:
    return pd.Timestamp(season, 1, 21)


def league_pace(teams: pd.DataFrame) -> float:
    """Possessions per 48 minutes, from a season's team box scores."""
    return float(48 * _with_opponents(teams)["possessions"].sum() / (teams["minutes"].sum() / 5))


def lines_in_january(logs: pd.DataFrame, teams: pd.DataFrame, season: int) -> pd.DataFrame:
    """From a season's player logs and team box scores, rounded as NBA.com's file is."""
    day = vote_day(season)
    logs, teams = logs[logs["date"] <= day], _with_opponents(teams[teams["date"] <= day])
    lines = lines_on(logs, day, season).set_index("player_id")
    totals = _totals(logs, teams)
    shots = totals["field_goal_attempts"] + FREE_THROW_WEIGHT * totals["free_throw_attempts"]
    defence = (_defence(totals) * pd.Series(DEFENCE_WEIGHTS)).sum(axis=1) + DEFENCE_BASE
    # NBA.com gives a rate of zero where there is nothing to divide by.
    rates = pd.DataFrame(
        {
            "true_shooting": _ratio(totals["points"], 2 * shots).round(3),
            "usage": (100 * USAGE_SCALE * _ratio(_plays(totals), totals["team_plays"])).round(1),
            "impact": (100 * _ratio(totals["events"], totals["game_events"])).round(1),
            "defensive_impact": defence.round(3),
            "win_pct_playing": totals["won"] / lines["games"],
        }
    )
    who = lines[["season", "player", "team", "games"]]
    return who.join([lines[AVERAGES].round(1), rates]).reset_index()


def _ratio(top: pd.Series, bottom: pd.Series) -> pd.Series:
    return (top / bottom.where(bottom > 0)).fillna(0)


def _plays(rows: pd.DataFrame) -> pd.Series:
    """Shots, trips to the line and turnovers."""
    trips = FREE_THROW_WEIGHT * rows["free_throw_attempts"]
    return rows["field_goal_attempts"] + trips + rows["turnovers"]


def _events(rows: pd.DataFrame, offensive_rebounds: pd.Series) -> pd.Series:
    """What the player impact estimate counts."""
    good = rows[["points", "field_goals", "free_throws", "rebounds", "assists", "steals"]]
    bad = rows[["field_goal_attempts", "free_throw_attempts", "fouls", "turnovers"]]
    return good.sum(axis=1) - bad.sum(axis=1) + (rows["blocks"] - offensive_rebounds) / 2


def _with_opponents(teams: pd.DataFrame) -> pd.DataFrame:
    """Adds the figures that need both sides of a game. Possessions are Basketball-Reference's."""

    def both(values: pd.Series) -> pd.Series:
        return values.groupby(teams["game_id"]).transform("sum")

    offensive = teams["offensive_rebounds"]
    defensive = teams["rebounds"] - offensive
    won_back = offensive / (offensive + both(defensive) - defensive)
    misses = teams["field_goal_attempts"] - teams["field_goals"]
    tries = teams["field_goal_attempts"] + 0.4 * teams["free_throw_attempts"] + teams["turnovers"]
    possessions = both(tries - 1.07 * won_back * misses) / 2
    allowed = teams["points"] - teams["margin"]
    return teams.assign(
        possessions=possessions,
        points_saved=possessions * allowed.sum() / possessions.sum() - allowed,
        team_plays=_plays(teams),
        game_events=both(_events(teams, offensive)),
        offensive_share=offensive / teams["rebounds"],
    )


def _totals(logs: pd.DataFrame, teams: pd.DataFrame) -> pd.DataFrame:
    """Each player's sums, with a share of each game's figures in proportion to his minutes."""
    game = logs[["game_id", "team"]].merge(teams, how="left").set_axis(logs.index)
    on_floor = logs["minutes"] / (game["minutes"] / 5)
    shares = game[["team_plays", "game_events", "points_saved"]].mul(on_floor, axis=0)
    # The oldest logs have no plus-minus, so there each player counts as his team's average.
    has_plus_minus = logs["plus_minus"].ne(0).groupby(logs["game_id"]).transform("any")
    rows = logs.join(shares).assign(
        # His rebounds are taken to split as his team's did.
        events=_events(logs, logs["rebounds"] * game["offensive_share"]),
        net_plus_minus=has_plus_minus * (logs["plus_minus"] - on_floor * logs["margin"]),
        won=logs["margin"] > 0,
    )
    return rows.groupby("player_id").sum(numeric_only=True).astype(float)


def _defence(totals: pd.DataFrame) -> pd.DataFrame:
    """A minute: points his team allowed below the average, and his margin above his team's."""
    return pd.DataFrame({name: _ratio(totals[name], totals["minutes"]) for name in DEFENCE_WEIGHTS})
