"""Why a typed situation could not happen in a one-day international, or never has."""

from dataclasses import dataclass
from math import ceil, floor

import pandas as pd

from ..building.scoring import FULL_INNINGS
from ..settings import Situation

# The laws put no limit on these, so each is set beyond what matches produce.
SPARE_EXTRAS, BALLS_AN_EXTRA = 15, 3
MOST_RUN_OUTS_OFF_HIS_BAT = 3
MOST_TEAM_RUNS = 600
# Setting: its lowest and highest value.
RANGES = {
    "runs": (0, MOST_TEAM_RUNS),
    "balls_faced": (0, FULL_INNINGS),
    "boundary_runs": (0, MOST_TEAM_RUNS),
    "team_runs": (0, MOST_TEAM_RUNS),
    "wickets": (0, 9),
    "balls_left": (0, FULL_INNINGS),
    "target": (0, MOST_TEAM_RUNS),
    "career_average": (1, 80),
    "career_strike_rate": (20, 160),
}


def contradiction(situation: Situation) -> str | None:
    """The first reason why it cannot be, if there is one."""
    if situation.wickets >= 10:
        return "The innings ends at ten wickets, so at most nine can be down while he bats."
    for name, (low, high) in RANGES.items():
        if not low <= getattr(situation, name) <= high:
            return f"{Situation.specs()[name].label} must be from {low} to {high}."
    return _against_the_batter(situation) or _against_the_team(situation)


def _against_the_batter(situation: Situation) -> str | None:
    runs, faced, boundary_runs = situation.runs, situation.balls_faced, situation.boundary_runs
    if runs > situation.team_runs:
        return "The batter has more runs than his team."
    if runs > 6 * faced:
        return "He has scored more than six runs a ball."
    if boundary_runs > runs:
        return "He has more runs in boundaries than in all."
    if boundary_runs % 2 == 1 or boundary_runs == 2:
        return f"No fours and sixes add up to {boundary_runs} runs in boundaries."
    if runs - boundary_runs > 4 * (faced - ceil(boundary_runs / 6)):
        return "Apart from boundaries, he would have had to run more than four runs a ball."
    return None


def _against_the_team(situation: Situation) -> str | None:
    bowled = FULL_INNINGS - situation.balls_left
    partners_balls = bowled - situation.balls_faced
    if partners_balls < 0:
        return f"He has faced more balls than were bowled ({bowled})."
    if situation.wickets > bowled:
        return f"More wickets have fallen than balls were bowled ({bowled})."
    if situation.wickets > partners_balls + MOST_RUN_OUTS_OFF_HIS_BAT:
        return f"His partners faced too few balls ({partners_balls}) to lose so many wickets."
    scoring_balls = max(partners_balls - situation.wickets, 0)
    extras = SPARE_EXTRAS + bowled // BALLS_AN_EXTRA
    if situation.team_runs - situation.runs > 6 * scoring_balls + extras:
        return (
            f"His partners faced too few balls ({partners_balls}) to make the rest of the "
            "team's runs, even with extras."
        )
    # Ends change every over, so keeping the strike takes a run, a wicket or a partner's ball.
    if (bowled - 1) // 6 > situation.team_runs + situation.wickets + partners_balls:
        return "He cannot have kept the strike for so many overs with so few runs."
    if 0 < situation.target <= situation.team_runs:
        return "The target has already been reached."
    return None


@dataclass(frozen=True, eq=False)
class Records:
    """The extremes of the data. Beyond them, the model could only guess."""

    # By setting: its lowest and highest value.
    ranges: dict[str, tuple[int, int]]
    # The most runs after each number of balls, for a batter and for a team.
    batters: pd.Series
    teams: pd.Series

    def outside_a_range(self, situation: Situation) -> str | None:
        for name, (low, high) in self.ranges.items():
            if not low <= (value := getattr(situation, name)) <= high:
                label = Situation.specs()[name].label
                return f"{label}: our data goes from {low} to {high}, so we cannot judge {value}."
        return None

    def broken_by(self, situation: Situation) -> str | None:
        if reason := self.outside_a_range(situation):
            return reason
        scores = {
            "batter": (self.batters, situation.runs, situation.balls_faced),
            "team": (self.teams, situation.team_runs, FULL_INNINGS - situation.balls_left),
        }
        for who, (most, runs, balls) in scores.items():
            if runs > most[balls]:
                return (
                    f"No {who} in our data had more than {most[balls]} runs after {balls} balls, "
                    "so we cannot judge this."
                )
        return None


def records_of(states: pd.DataFrame, knocks: pd.DataFrame) -> Records:
    def most(runs: str, balls: str) -> pd.Series:
        highest = states.groupby(balls)[runs].max().reindex(range(FULL_INNINGS + 1), fill_value=0)
        return highest.cummax()

    ranges = {
        name: (floor(knocks[name].min()), ceil(knocks[name].max()))
        for name in ("career_average", "career_strike_rate")
    }
    ranges["target"] = (0, int(knocks["target"].max()))
    ranges["balls_faced"] = (0, int(states["balls_faced"].max()))
    return Records(ranges, most("runs", "balls_faced"), most("team_runs", "balls_bowled"))
