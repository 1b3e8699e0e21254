"""What a study tells the app and the command line about itself, in its own `declaration.py`."""

from dataclasses import dataclass

from .settings import Settings


@dataclass(frozen=True)
class Page:
    script: str
    label: str
    # The navigation's menu that holds it. With none, it stands in the row itself.
    group: str = "Other studies"


@dataclass(frozen=True)
class Study:
    # Its place in the navigation and among the commands.
    order: int
    pages: tuple[Page, ...]
    # Every class whose values go into links.
    settings: tuple[type[Settings], ...]
    # The groups of data/sources.toml that `data` fetches for it.
    sources: tuple[str, ...]
    # Modules of core/commands.
    commands: tuple[str, ...]
