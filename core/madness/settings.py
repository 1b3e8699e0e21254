"""The settings of a March Madness run, and those that change only what is shown."""

from dataclasses import dataclass
from typing import ClassVar

from ..settings import StudySettings, setting
from ..views import View


@dataclass(frozen=True)
class MadnessSettings(StudySettings):
    prefix: ClassVar[str] = "madness."

    season: int = setting(
        2019,
        "Held-out tournament",
        2003,
        2100,
        help="This tournament is hidden in training, and then used to test the models.",
    )
    earlier_only: bool = setting(
        False,
        "Train on earlier tournaments only",
        help="A real forecast can only learn from the past.",
    )
    epochs: int = setting(
        256, "MadNet: epochs", 1, 512, help="An epoch is one pass through all the training data."
    )
    dropout: float = setting(
        0.1,
        "MadNet: dropout",
        0.0,
        0.8,
        step=0.05,
        help="This share of the neurons is switched off at random in each step of training.",
    )
    l2: float = setting(
        0.0001,
        "MadNet: L2",
        0.0,
        0.01,
        step=0.0001,
        help="This is a penalty on large weights. A higher value keeps the network simpler.",
    )


@dataclass(frozen=True)
class MadnessView(View):
    prefix: ClassVar[str] = "madness."

    picker: str = setting("", "Picks by")
    # As "team:wins".
    forced: tuple[str, ...] = setting((), "Forced picks")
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
