"""The settings of an All-Star run, and those that change only what is shown."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..formats import season_name
from ..models.imbalance import IMBALANCE_REMEDIES
from ..settings import Settings, StudySettings, setting
from ..views import MapsView
from .building.league import LAST_USUAL_SEASON, last_usual_season
from .features import FEATURE_NAMES, PAPER_FEATURES, preset_features

DATA_SETS = {"season": "Full seasons", "january": "On 21 January", "demo": "Demo"}
PRESETS = {"paper": "2022 paper", "best": "Strongest"}
# Statistic: (the setting that switches its filter, the setting that holds its minimum).
FILTERS = {
    "games": ("games_filter", "min_games"),
    "starts": ("starts_filter", "min_starts"),
    "minutes": ("minutes_filter", "min_minutes"),
}
SET_BY_PRESET = ("features", *(name for pair in FILTERS.values() for name in pair))
PAPER_MODELS = {"random_forest": "Random forest", "adaboost": "AdaBoost", "mlp": "MLP"}
# The paper tried these too, and left them out of its hybrid.
OTHER_MODELS = {
    "svm": "SVM",
    "nearest_neighbours": "Nearest neighbours",
    "decision_tree": "Decision tree",
    "gaussian_process": "Gaussian process",
}


@dataclass(frozen=True)
class AllStarSettings(StudySettings):
    data: str = setting(
        "season",
        "Data set",
        choices=DATA_SETS,
        help=(
            "Full seasons include the games after the vote. The January data has only what the "
            "voters could see."
        ),
    )
    preset: str = setting(
        "paper",
        "Preset",
        choices=PRESETS,
        help="“2022 paper” has the features and filters of Arteta Albert and others. “Strongest” "
        "adds more features, loosens the filters, and trains our own model.",
    )
    holdout: int = setting(
        1998,
        "Holdout season",
        1980,
        2100,
        text=season_name,
        help="This season is hidden in training, and then used to test the models.",
    )
    earlier_only: bool = setting(
        False,
        "Train on earlier seasons only",
        help="If this is off, the model trains on every season except the held-out one.",
    )
    last_season: int = setting(
        LAST_USUAL_SEASON,
        "Train on seasons up to",
        1980,
        2100,
        is_implied=True,
        text=season_name,
        help="Newer seasons are used only when asked for, so a link keeps its result.",
    )
    games_filter: bool = setting(True, "Filter by games")
    min_games: int = setting(50, "Minimum games", 0, 82, is_implied=True)
    starts_filter: bool = setting(True, "Filter by starts")
    min_starts: int = setting(
        25,
        "Minimum starts",
        0,
        82,
        is_implied=True,
        help="A start is a game in which he was one of the first five players on the court.",
    )
    minutes_filter: bool = setting(True, "Filter by minutes")
    min_minutes: int = setting(15, "Minimum minutes a game", 0, 48, is_implied=True)
    features: tuple[str, ...] = setting(
        PAPER_FEATURES, "Features", choices=FEATURE_NAMES, is_implied=True
    )
    models: tuple[str, ...] = setting(
        tuple(PAPER_MODELS),
        "Models inside the hybrid",
        choices=PAPER_MODELS | OTHER_MODELS,
        help="The 2022 paper tried all seven models, and kept the first three.",
    )
    imbalance: str = setting(
        "none",
        "Class imbalance",
        choices=IMBALANCE_REMEDIES,
        help=(
            "All-Stars are rare. Class weights make each of them count for more in training. "
            "Undersampling leaves out most other players. Both raise the recall."
        ),
    )
    as_published: bool = setting(
        False,
        "Untuned, as the paper describes them",
        help=(
            "The forest grows its trees fully, AdaBoost's trees ask one question, there are six "
            "folds, and no player is left out of training to save time. This is slower."
        ),
    )
    folds: int = setting(
        3,
        "Inner folds",
        2,
        6,
        is_implied=True,
        help="The training data is cut into this many parts, each of whole seasons.",
    )
    trees: int = setting(
        20,
        "Random forest: trees a fold",
        5,
        150,
        is_implied=True,
        help="More trees give a steadier average, and take longer.",
    )
    leaf_size: int = setting(
        4,
        "Random forest: smallest leaf",
        1,
        50,
        is_implied=True,
        help="Each leaf must hold at least this many players. Small leaves let a tree memorise.",
    )
    rounds: int = setting(
        20,
        "AdaBoost: rounds",
        5,
        150,
        is_implied=True,
        help="Each round adds one small tree, which works on the mistakes of the earlier ones.",
    )
    neurons: int = setting(
        16,
        "MLP: hidden neurons",
        2,
        64,
        help="More neurons let the network learn a more complicated pattern.",
    )
    epochs: int = setting(
        20, "MLP: epochs", 2, 100, help="An epoch is one pass through all the training data."
    )
    boosting_rounds: int = setting(
        80,
        "Gradient boosting: rounds",
        10,
        300,
        help="Each round adds one small tree to our own model.",
    )
    competition: bool = setting(
        True,
        "Our model: allow for competition",
        help="This lowers a player's chance when his conference has many stars at his position.",
    )

    def implied(self) -> dict[str, Any]:
        values: dict[str, Any] = {"features": preset_features(self.preset, self.data)}
        values["last_season"] = max(self.holdout, last_usual_season(self.data))
        if self.preset == "best":
            values |= {"min_games": 0, "min_starts": 0, "min_minutes": 20, "folds": 4}
        elif self.data == "january":
            values |= {"min_games": 10}
        if self.as_published:
            values |= {"folds": 6, "leaf_size": 1, "trees": 40, "rounds": 30}
        return values

    def minimums(self) -> dict[str, int]:
        """The filters in force."""
        return {
            statistic: getattr(self, minimum)
            for statistic, (switch, minimum) in FILTERS.items()
            if getattr(self, switch) and getattr(self, minimum)
        }


@dataclass(frozen=True)
class SeasonsView(Settings):
    prefix: ClassVar[str] = "seasons."

    since: int = setting(1980, "First season", 1980, 2100, text=season_name)
    until: int = setting(2100, "Last season", 1980, 2100, text=season_name)
    one_by_one: bool = setting(False, "Train for each season")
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
