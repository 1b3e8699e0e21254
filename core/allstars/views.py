"""Settings that change what is shown, never what is trained."""

from dataclasses import dataclass
from typing import ClassVar

from ..formats import season_name
from ..settings import Settings, setting
from ..views import MapsView


@dataclass(frozen=True)
class SeasonsView(Settings):
    prefix: ClassVar[str] = "seasons."

    since: int = setting(1980, "First season", 1980, 2100, text=season_name)
    # Until it is set, the page stops at the data's last built-in season.
    until: int = setting(2100, "Last season", 1980, 2100, text=season_name)
    every_model: bool = setting(False, "Also train the hybrid and its three models")
    section: str = setting("", "Section")


@dataclass(frozen=True)
class PaperView(Settings):
    prefix: ClassVar[str] = "paper."

    section: str = setting("", "Section")


@dataclass(frozen=True)
class PlayerView(Settings):
    prefix: ClassVar[str] = "player."

    id: str = setting("", "Player")
    other: str = setting("", "Compare him with")
    log_odds: bool = setting(
        False,
        "Show the effects as log-odds",
        help="Log-odds stretch the ends of the scale, so that small chances can be told apart.",
    )
    edits: str = setting("", "What if")
    # Whose line the edits change, as "id:season:data". Blank means the line that the link opens.
    edits_for: str = setting("", "What if, for")
    section: str = setting("", "Section")


@dataclass(frozen=True)
class BrowseView(Settings):
    prefix: ClassVar[str] = "browse."

    search: str = setting("", "Search by name or team")
    statistic: str = setting("", "Statistic")
    holdout_only: bool = setting(False, "Holdout season only")
    order: str = setting("", "Sort by")
    page: int = setting(1, "Page", 1, 1000)


@dataclass(frozen=True)
class RaceView(Settings):
    prefix: ClassVar[str] = "race."

    source: str = setting(
        "feed", "Games from", choices={"feed": "The daily feed", "table": "Your own table"}
    )
    table_season: int = setting(0, "Season", 0, 2100, text=season_name)
    # 0 and blank follow the data: the newest season, and its last day.
    season: int = setting(0, "Season", 0, 2100, text=season_name)
    date: str = setting("", "Date")
    injured: str = setting("", "Out injured")
    player: str = setting("", "Player")
    other: str = setting("", "Compare him with")
    lines: str = setting("", "Whose lines to show")
    edits: str = setting("", "What if")
    section: str = setting("", "Section")


@dataclass(frozen=True)
class ModelsView(MapsView):
    prefix: ClassVar[str] = "models."

    x: str = setting("", "Feature across")
    y: str = setting("", "Feature upwards")
