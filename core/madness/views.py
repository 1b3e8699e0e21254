"""Settings that change what is shown, never what is trained."""

from dataclasses import dataclass
from typing import ClassVar

from ..settings import setting
from ..views import View


@dataclass(frozen=True)
class MadnessView(View):
    prefix: ClassVar[str] = "madness."

    picker: str = setting("", "Picks by")
    forced: str = setting("", "Forced picks")
    team: str = setting("", "Force a pick")
    stage: str = setting("", "To reach")
    pooled: bool = setting(False, "Use every tournament")
    field_size: str = setting(
        "64",
        "Teams in the blank field",
        choices={"64": "64", "68": "68", "76": "76"},
        help="The 2027 field is reported to have 76 teams. The extra teams start in play-in games. "
        "You can change which regions and seeds have those games.",
    )
