"""NBA.com's figures for 21 January, worked out from the game logs for the seasons after its own."""

import pandas as pd

from ...formats import season_name
from ...nba.lines import lines_on
from ...nba.logs import season_logs, team_box_scores
from ...progress import Progress
from .league import LAST_JANUARY_SEASON

SEASONS = range(2021, LAST_JANUARY_SEASON + 1)
AVERAGES = ["points", "rebounds", "assists", "steals", "blocks", "turnovers", "threes"]
# The share of free throws that end a possession.
FREE_THROW_WEIGHT = 0.44
# NBA.com counts the plays while he was on the floor. To 2015 that gave this share of the estimate.
USAGE_SCALE = 0.983
# Defensive win shares need the points allowed while he was on the floor, which the logs lack.
# These are least-squares weights against NBA.com's own figure, for regulars in seasons to 2015.
DEFENCE_BASE = 0.00188
DEFENCE_WEIGHTS = {"points_saved": 0.01004, "net_plus_minus": 0.00543}


def later_lines(progress: Progress) -> pd.DataFrame:
    """Only one season's logs are in memory at a time."""
    seasons = []
    for done, season in enumerate(SEASONS):
        progress(done / len(SEASONS), f"Adding up {season_name(season)} to 21 January")
        seasons.append(lines_in_january(season_logs(season), team_box_scores(season), season))
    return pd.concat(seasons, ignore_index=True)


def lines_in_january(logs: pd.DataFrame, teams: pd.DataFrame, season: int) -> pd.DataFrame:
    """From a season's player logs and team box scores, rounded as NBA.com's file is."""
    day = pd.Timestamp(season, 1, 21)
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
    # Teams with the same record are parted by their scoring margin, as the file has no ties.
    table = lines.drop_duplicates("team").set_index("team")
    table = table.sort_values(["team_win_pct", "team_strength"], ascending=False)
    return (
        lines[["season", "player", "team", "games", "team_games"]]
        .join([lines[AVERAGES].round(1), rates])
        .assign(
            team_rank=lines["team"].map(table.groupby("conference").cumcount() + 1),
            league_pace=round(48 * teams["possessions"].sum() / (teams["minutes"].sum() / 5), 1),
        )
        .reset_index()
    )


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
    rows = logs.join(shares).assign(
        # His rebounds are taken to split as his team's did.
        events=_events(logs, logs["rebounds"] * game["offensive_share"]),
        net_plus_minus=logs["plus_minus"] - on_floor * logs["margin"],
        won=logs["margin"] > 0,
    )
    return rows.groupby("player_id").sum(numeric_only=True).astype(float)


def _defence(totals: pd.DataFrame) -> pd.DataFrame:
    """A minute: points his team allowed below the average, and his margin above his team's."""
    return pd.DataFrame({name: _ratio(totals[name], totals["minutes"]) for name in DEFENCE_WEIGHTS})
