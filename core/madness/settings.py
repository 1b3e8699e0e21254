"""Everything that decides a March Madness run."""

from dataclasses import dataclass
from typing import ClassVar

from ..settings import StudySettings, setting


@dataclass(frozen=True)
class MadnessSettings(StudySettings):
    prefix: ClassVar[str] = "madness."

    season: int = setting(2019, "Held-out tournament", 2003, 2100)
    earlier_only: bool = setting(
        False,
        "Train on earlier tournaments only",
        help="A real forecast can only learn from the past.",
    )
    epochs: int = setting(256, "MadNet: epochs", 1, 512)
    dropout: float = setting(0.1, "MadNet: dropout", 0.0, 0.8, step=0.05)
    l2: float = setting(0.0001, "MadNet: L2", 0.0, 0.01, step=0.0001)
