"""Settings that every study's pages share."""

from dataclasses import dataclass
from typing import Any, ClassVar

from .settings import Settings, setting


def threshold_setting(default: float) -> Any:
    meaning = "A case is picked when its probability reaches this."
    return setting(default, "Threshold", 0.0, 1.0, step=0.001, help=meaning)


@dataclass(frozen=True)
class View(Settings):
    """The threshold panel. A study subclasses it to get its own place in the URL."""

    model: str = setting("", "Model")
    threshold: float = threshold_setting(0.5)
    beta: float = setting(
        1.0,
        "Beta",
        0.1,
        5.0,
        step=0.1,
        help="Above 1, F-beta cares more about recall. Below 1, it cares more about precision.",
    )
    miss_cost: float = setting(1.0, "Cost of a miss", 0.01, 1_000_000.0, step=1.0)
    wrong_pick_cost: float = setting(1.0, "Cost of a wrong pick", 0.01, 1_000_000.0, step=1.0)
    at_most: int = setting(
        0,
        "Most picks (0 is no limit)",
        0,
        1_000_000,
        help="This is how many picks you can follow up.",
    )
    split: str = setting("", "Split the cases by")
    # As "group:place", where the place is on the model's scale.
    own_thresholds: tuple[str, ...] = setting((), "Each group's threshold")
    case: str = setting("", "Follow one case through the network")
    every_curve: bool = setting(False, "Draw every model")
    search: bool = setting(False, "Find the best few features")
    tab: str = setting("", "Tab")
    section: str = setting("", "Section")


@dataclass(frozen=True)
class ProjectorView(Settings):
    present: bool = setting(False, "Present")


@dataclass(frozen=True)
class Complexity(Settings):
    """How the models on the maps are trained."""

    leaf_size: int = setting(
        20,
        "Random forest: smallest leaf",
        1,
        200,
        help="The fewest training cases that a leaf may hold. Smaller leaves follow the training "
        "data more closely.",
    )
    depth: int = setting(
        1, "AdaBoost: tree depth", 1, 8, help="How many questions in a row each tree may ask."
    )
    neurons: int = setting(
        16, "MLP: hidden neurons", 1, 64, help="Each neuron can add one more bend to the boundary."
    )
    rows: int = setting(
        1800,
        "Training cases, at most",
        100,
        1800,
        step=100,
        help="With fewer cases to learn from, every model overfits more easily.",
    )
    seed: int = setting(0, "Seed", 0, 999_999, help="The same seed gives the same models.")


@dataclass(frozen=True)
class MapsView(Complexity):
    """The maps. A study subclasses it to get its own place in the URL."""

    step: int = setting(40, "Training step", 1, 40)
    threshold: float = setting(0.5, "Threshold", 0.01, 0.99)
    dots: str = setting(
        "training", "Dots", choices={"training": "Training", "held-out": "Held out"}
    )
    case: str = setting("", "Highlight")
    tree: int = setting(1, "Tree number", 1, 40)
    section: str = setting("", "Section")


@dataclass(frozen=True)
class LessonsView(Settings):
    prefix: ClassVar[str] = "lessons."

    lesson: str = setting("", "Lesson")
    open: str = setting("", "The lesson whose experiment is open")
    answers: bool = setting(False, "Show the answer")
    key: bool = setting(False, "Work out the answer key, which trains several models")
    leak: str = setting(
        "honest",
        "Train the forest",
        choices={
            "honest": "Honestly",
            "awards": "With the awards that are decided later",
            "peek": "On the held-out season too",
        },
    )
