"""Settings that change what is shown, never what is trained."""

from dataclasses import dataclass
from typing import ClassVar

from ..settings import setting
from ..views import View


@dataclass(frozen=True)
class GamesView(View):
    prefix: ClassVar[str] = "games."

    experiment: str = setting("", "Experiment")
    home: str = setting("", "Home team")
    away: str = setting("", "Visitors")
    date: str = setting("", "Date")
    live: bool = setting(False, "The season in progress")
    game: str = setting("", "Game")
    # Ticks belong to one morning, which `switched_in` names.
    switched: str = setting("", "Players ticked or unticked")
    switched_in: str = setting("", "The date of those ticks")
