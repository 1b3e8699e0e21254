"""Settings that change what is shown. Nothing from an upload is among them."""

from dataclasses import dataclass
from typing import ClassVar

from ..views import View

# Each job, and each table, keeps its own.
ABOUT_ONE_RESULT = ("model", "threshold", "beta", "miss_cost", "wrong_pick_cost", "tab", "case")


@dataclass(frozen=True)
class OwnView(View):
    prefix: ClassVar[str] = "own."
