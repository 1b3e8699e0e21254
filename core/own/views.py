"""Settings that change what is shown. Nothing from an upload is among them."""

from dataclasses import dataclass
from typing import ClassVar

from ..settings import setting
from ..views import MapsView, View

# Each job, and each table, keeps its own.
ABOUT_ONE_RESULT = (
    "model",
    "threshold",
    "beta",
    "miss_cost",
    "wrong_pick_cost",
    "tab",
    "case",
    "show",
)


@dataclass(frozen=True)
class OwnView(View):
    prefix: ClassVar[str] = "own."

    show: str = setting(
        "scores", "Show", choices={"scores": "The scores", "maps": "The models as they learn"}
    )
    homework: bool = setting(False, "Homework: a simulated league, from a secret word")


@dataclass(frozen=True)
class OwnMapsView(MapsView):
    prefix: ClassVar[str] = "own.maps."
