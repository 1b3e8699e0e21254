"""Settings that change what is shown, never what is trained."""

from dataclasses import dataclass
from typing import ClassVar

from ..settings import setting
from ..views import View

# In place of a game's id: an imagined game between `home` and `away`.
ANY_TEAMS = "any"


@dataclass(frozen=True)
class GamesView(View):
    prefix: ClassVar[str] = "games."

    experiment: str = setting("", "Experiment")
    home: str = setting("", "Home team")
    away: str = setting("", "Visitors")
    day: str = setting("", "Day")
    game: str = setting("", "Game")
    # Ticks belong to one morning, which `switched_in` names.
    switched: str = setting("", "Players ticked or unticked")
    switched_in: str = setting("", "The date of those ticks")
    # Only links to the former tabs, Match-up and Rest of the season, set these.
    date: str = setting("", "Date")
    live: bool = setting(False, "The season in progress")
    replay: bool = setting(False, "The demo's last season, played to its end")
