"""Everything that decides a centuries run."""

from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from ..settings import Settings, StudySettings, setting

EARLIEST, LATEST = date(2000, 1, 1), date(2050, 12, 31)
# Setting: the snapshot column that it filters on.
FILTERS = {
    "test_teams": "between_test_nations",
    "enough_balls": "has_balls",
    "target_allows": "has_runs",
}


@dataclass(frozen=True)
class CenturySettings(StudySettings):
    prefix: ClassVar[str] = "centuries."

    milestone: int = setting(50, "Milestone", 10, 90, help="The score at which the call is made.")
    first_date: date = setting(EARLIEST, "From", date(1970, 1, 1), LATEST)
    last_date: date = setting(LATEST, "To", date(1970, 1, 1), date(2100, 12, 31))
    test_teams: bool = setting(True, "Both teams play Tests")
    enough_balls: bool = setting(True, "Enough balls remain")
    target_allows: bool = setting(True, "The target allows it")


@dataclass(frozen=True)
class Situation(Settings):
    """A moment that the user types in."""

    prefix: ClassVar[str] = "situation."

    runs: int = setting(50, "Batter's runs", 0, 99)
    balls_faced: int = setting(58, "Balls faced", 1, 300)
    boundary_runs: int = setting(22, "Runs in boundaries", 0, 99)
    team_runs: int = setting(130, "Team's runs", 0, 500)
    wickets: int = setting(2, "Wickets down", 0, 9)
    balls_left: int = setting(150, "Balls remaining", 0, 299)
    target: int = setting(0, "Target (0 when batting first)", 0, 500)
    career_average: int = setting(38, "Career average", 5, 65)
    career_strike_rate: int = setting(85, "Career strike rate", 40, 130)
