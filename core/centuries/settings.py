"""The settings of a centuries run, and those that change only what is shown."""

from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

from ..settings import Settings, StudySettings, setting
from ..views import View, threshold_setting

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

    milestone: int = setting(
        50,
        "Milestone",
        10,
        90,
        help="The prediction is made when the batter reaches this many runs.",
    )
    first_date: date = setting(EARLIEST, "From", date(1970, 1, 1), LATEST)
    last_date: date = setting(LATEST, "To", date(1970, 1, 1), date(2100, 12, 31))
    test_teams: bool = setting(
        True,
        "Both teams play Tests",
        help=(
            "This keeps only matches between the strongest countries, which also play five-day "
            "Test matches."
        ),
    )
    enough_balls: bool = setting(
        True,
        "Enough balls remain",
        help="This keeps only batters who still have enough balls left to reach 100.",
    )
    target_allows: bool = setting(
        True,
        "The target allows it",
        help=(
            "A team that bats second stops when it has won. This keeps only batters who could "
            "reach 100 before that."
        ),
    )


def _typed(default: int, label: str, meaning: str | None = None) -> Any:
    """Wide enough to hold a wrong number, so that the calculator can say what is wrong with it."""
    return setting(default, label, -9999, 9999, help=meaning)


@dataclass(frozen=True)
class Situation(Settings):
    """A moment that the user types in."""

    prefix: ClassVar[str] = "situation."

    runs: int = _typed(50, "Batter's runs")
    balls_faced: int = _typed(58, "Balls faced")
    boundary_runs: int = _typed(
        22,
        "Runs in boundaries",
        "A hit to the edge of the field is a boundary. It is worth four or six runs.",
    )
    team_runs: int = _typed(130, "Team's runs")
    wickets: int = _typed(
        2,
        "Wickets down",
        "This many of his team's batters are out already. At ten, the innings ends.",
    )
    balls_left: int = _typed(150, "Balls remaining")
    target: int = _typed(
        0,
        "Target (0 when batting first)",
        "The team that bats second wins when it reaches this many runs.",
    )
    career_average: int = _typed(
        38, "Career average", "His runs in earlier matches, divided by the times that he was out."
    )
    career_strike_rate: int = _typed(
        85, "Career strike rate", "His runs for each 100 balls in earlier matches."
    )
    on_strike: bool = setting(
        True,
        "He is on strike",
        help="The batter on strike faces the next ball. It matters near the end of an innings.",
    )


@dataclass(frozen=True)
class CenturiesView(View):
    prefix: ClassVar[str] = "centuries."

    # About one fifty in four becomes a hundred, so 0.5 would pick almost nobody.
    threshold: float = threshold_setting(0.25)
    knock: str = setting("", "Knock")
    ball: int = setting(0, "Balls faced", 0, 400)
