"""The settings of a game-winners run, and those that change only what is shown."""

from dataclasses import dataclass
from typing import Any, ClassVar

from ..formats import season_name
from ..settings import StudySettings, setting
from ..sources.catalog import published
from ..views import View
from .features import FEATURE_NAMES

PAPER_MODELS = {
    "logistic": "Logistic regression",
    "svm": "SVM",
    "adaboost": "AdaBoost",
    "random_forest": "Random forest",
    "naive_bayes": "Naive Bayes",
}
TRAINING_SEASONS = 6

# In place of a game's id: an imagined game between `home` and `away`.
ANY_TEAMS = "any"


@dataclass(frozen=True)
class GameSettings(StudySettings):
    prefix: ClassVar[str] = "games."

    preset: str = setting(
        "paper",
        "Preset",
        choices={"paper": "2014 paper", "best": "Strongest"},
        help="“2014 paper” shows the models of Lin, Short and Sundaresan first. “Strongest” shows "
        "our own model, which uses team ratings that carry on from season to season.",
    )
    season: int = setting(
        1998,
        "Test season",
        1986,
        2100,
        text=season_name,
        help="The models are tested on the games of this season.",
    )
    train_from: int = setting(1992, "Train from", 1900, 2100, is_implied=True, text=season_name)
    train_to: int = setting(1997, "Train to", 1900, 2100, is_implied=True, text=season_name)
    models: tuple[str, ...] = setting(
        tuple(PAPER_MODELS),
        "Models",
        choices=PAPER_MODELS,
        is_implied=True,
        help="These are the paper's five models. Fewer of them train sooner.",
    )
    features: tuple[str, ...] = setting(
        tuple(published("games")["selected"]["backward"]), "Features", choices=FEATURE_NAMES
    )
    window: int = setting(
        10,
        "Recent record: games",
        1,
        20,
        help="A team's recent record counts this many of its latest games.",
    )
    cost: float = setting(
        10.0,
        "SVM: cost",
        0.1,
        30.0,
        step=0.1,
        help="A higher cost makes the SVM follow the training data more closely.",
    )
    rounds: int = setting(
        65,
        "AdaBoost: rounds",
        5,
        200,
        help="Each round adds one small tree, which works on the mistakes of the earlier ones.",
    )
    trees: int = setting(
        500,
        "Random forest: trees",
        10,
        500,
        help="More trees give a steadier average, and take longer.",
    )
    depth: int = setting(
        11,
        "Random forest: depth",
        1,
        12,
        help="A tree may ask at most this many questions about a game.",
    )

    def implied(self) -> dict[str, Any]:
        seasons = {"train_from": self.season - TRAINING_SEASONS, "train_to": self.season - 1}
        return seasons | {"models": ("logistic",)} if self.preset == "best" else seasons


@dataclass(frozen=True)
class GamesView(View):
    prefix: ClassVar[str] = "games."

    experiment: str = setting("", "Experiment")
    home: str = setting("", "Home team")
    away: str = setting("", "Visitors")
    day: str = setting("", "Day")
    game: str = setting("", "Game")
    # As "id:1" for a player who plays, and "id:0" for one who does not.
    switched: tuple[str, ...] = setting((), "Players ticked or unticked")
