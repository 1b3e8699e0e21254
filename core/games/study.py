"""Train on earlier seasons, and predict every game of a later one."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..errors import LabError
from ..evaluation.cases import Cases
from ..evaluation.learning_curve import Learner
from ..evaluation.metrics import case_losses
from ..evaluation.predictions import Predictions, Words
from ..evaluation.summary import Section
from ..formats import season_name, season_span
from ..guide.candidates import Candidates
from ..guide.hints import hints_for
from ..guide.search import selection_bias
from ..models.conditions import training_conditions
from ..models.cross_fitting import group_splits, out_of_fold
from ..progress import Progress, silent
from ..runs.run import Run
from ..sources.cache import Dataset
from ..sources.catalog import published
from ..study import Page, Study, hold_out_each, pooled
from .data import load
from .features import FEATURE_NAMES, recent_record
from .models import (
    BEST_COLUMNS,
    BEST_MODEL_SEASONS,
    FORECASTS,
    MODEL_NAMES,
    PEERS,
    TWO_FORECASTS,
    as_probability,
    fit_best,
    fitted_rows,
    paper_scores,
)
from .settings import GameSettings, GamesView

WORDS = Words(case="game", positive="home win", negative="away win", group="day")
DESCRIPTION = ["season", "date", "game_id", "home", "away", "home_won"]
FIRST_POOLED_SEASON = 1998
FOLDS, BLOCK_DAYS = 3, 14
# The paper's other models take too long to fit again for each fold.
QUICK_MODELS = ("logistic", "naive_bayes")


@dataclass(frozen=True, eq=False, repr=False)
class GameRun(Run):
    settings: GameSettings
    recipe: str = field(default="lab.games.run(**settings)", kw_only=True)
    training_accuracy: dict[str, float]
    training_seasons: list[int]
    best_seasons: list[int]

    @property
    def is_the_papers_split(self) -> bool:
        settings = self.settings
        split = (settings.train_from, settings.train_to, settings.season)
        return split == (1992, 1997, 1998) and not self.is_demo


def seasons(dataset: Dataset) -> list[int]:
    return sorted(map(int, dataset.columns("games", ["season"])["season"].unique()))


def split(dataset: Dataset, settings: GameSettings) -> tuple[pd.DataFrame, np.ndarray]:
    """The training and test games together, and which are for training."""
    games, name = dataset["games"], season_name(settings.season)
    if settings.season not in seasons(dataset):
        raise LabError(f"The data has no games in {name}.")
    last = min(settings.train_to, settings.season - 1)
    games = games[
        games["season"].between(settings.train_from, last) | (games["season"] == settings.season)
    ]
    is_training = (games["season"] != settings.season).to_numpy()
    if not is_training.any():
        raise LabError(f"That leaves nothing to train on: choose training seasons before {name}.")
    return games.assign(recent_record=recent_record(games, settings.window)), is_training


@training_conditions()
def run(
    dataset: Dataset,
    settings: GameSettings,
    progress: Progress = silent,
    *,
    cross_validate: bool = True,
) -> GameRun:
    """Train on earlier seasons, and predict every game of a later one."""
    if not settings.features:
        raise LabError("Choose at least one feature.")
    games, is_training = split(dataset, settings)
    features, truth = games[list(settings.features)].to_numpy(), games["home_won"].to_numpy()
    scores = pd.DataFrame(index=games.index)
    for done, name in enumerate(settings.models):
        progress(done / len(settings.models), f"Training: {MODEL_NAMES[name]}")
        scores[name] = paper_scores(name, settings, features, truth, is_training)
    best = fit_best(dataset["games"], settings.season)
    for name in FORECASTS:
        scores[name] = best.chances(games, name)
    for name in ("point_differential", "record"):
        scores[name] = as_probability(games[name].to_numpy(), truth, is_training)
    scores = scores.assign(home_team_wins=max(truth[is_training].mean(), 0.5), elo=games["elo"])

    table = games[DESCRIPTION].join(scores)[~is_training]
    training, hints, bias = None, None, 0.0
    if cross_validate:
        training = _cross_validate(dataset["games"], games[is_training], settings)
        offer = _candidates(games[is_training], settings)
        hints, bias = hints_for(offer), selection_bias(offer)
    leader = "best" if settings.preset == "best" else next(iter(scores))
    predictions = Predictions(
        table.join(games.filter(["fivethirtyeight", "market"])),
        truth_column="home_won",
        models={name: MODEL_NAMES[name] for name in scores},
        headline=leader,
        baseline="point_differential",
        labels=_labels(table),
        words=WORDS,
        group_column="date",
        training=training,
        selection_bias=bias,
    )
    training_accuracy = {}
    for name in scores:
        is_right = case_losses(truth, scores[name])["accuracy"]
        training_accuracy[name] = float(is_right[fitted_rows(name, is_training)].mean())
    title = f"{season_name(settings.season)} games"
    earlier = [season for season in seasons(dataset) if season < settings.season]
    return GameRun(
        "games",
        title,
        settings,
        dataset.is_demo,
        predictions,
        training_accuracy,
        training_seasons=games.loc[is_training, "season"].unique().tolist(),
        best_seasons=earlier[-BEST_MODEL_SEASONS:],
        notes=list(dataset.missing),
        cases=cases,
        hints=hints,
        candidates=candidates,
    )


def _candidates(training: pd.DataFrame, settings: GameSettings) -> Candidates:
    return Candidates(
        training[list(FEATURE_NAMES)],
        training["home_won"],
        training["date"],
        group_splits(fold_groups(training), FOLDS),
        in_use=settings.features,
        names=FEATURE_NAMES,
    )


def candidates(settings: GameSettings) -> Candidates:
    """The training games with every feature that the paper's models can take, for the search."""
    games, is_training = split(load(settings.data), settings)
    return _candidates(games[is_training], settings)


def cases(settings: GameSettings) -> Cases:
    """The games' rows, for scores by group, and the paper's models, for the learning curve."""
    games, is_training = split(load(settings.data), settings)
    training = games[is_training]
    features, truth = training[list(settings.features)].to_numpy(), training["home_won"].to_numpy()
    models = {name: MODEL_NAMES[name] for name in settings.models or ["logistic"]}

    def score(seen: np.ndarray, scored: np.ndarray) -> pd.DataFrame:
        is_seen = np.isin(np.arange(len(training)), seen)
        return pd.DataFrame(
            {
                name: paper_scores(name, settings, features, truth, is_seen)[scored]
                for name in models
            }
        )

    names = {"home": "Home team", "away": "Away team", "season": "Season", "date": "Date"}
    weeks = training["date"].dt.to_period("W").astype("int64")
    return Cases(games, names | FEATURE_NAMES, Learner(truth, weeks, score, models))


def _labels(table: pd.DataFrame) -> pd.Series:
    return table["away"] + " at " + table["home"] + ", " + table["date"].dt.strftime("%Y-%m-%d")


def _cross_validate(
    all_games: pd.DataFrame, training: pd.DataFrame, settings: GameSettings
) -> pd.DataFrame:
    """Our model learns from more seasons than `training` holds, so it needs `all_games`."""
    features, truth = training[list(settings.features)].to_numpy(), training["home_won"].to_numpy()
    all_games = all_games.filter(BEST_COLUMNS)

    def score(fold: int, seen: np.ndarray, unseen: np.ndarray) -> pd.DataFrame:
        is_seen = np.isin(np.arange(len(training)), seen)
        best = fit_best(all_games.drop(training.index[unseen]), settings.season)
        scores = {name: best.chances(training, name) for name in FORECASTS}
        for name in (name for name in QUICK_MODELS if name in settings.models):
            scores[name] = paper_scores(name, settings, features, truth, is_seen)
        for name in ("point_differential", "record"):
            scores[name] = as_probability(training[name].to_numpy(), truth, is_seen)
        # Elo fits nothing: each of its forecasts was made before the game.
        return training[["date", "home_won", "elo"]].assign(**scores).iloc[unseen]

    return out_of_fold(score, group_splits(fold_groups(training), FOLDS))


def fold_groups(training: pd.DataFrame) -> pd.Series:
    """Whole seasons or, when there is only one, blocks of days."""
    if training["season"].nunique() > 1:
        return training["season"]
    return (training["date"] - training["date"].min()).dt.days // BLOCK_DAYS


def every_season(dataset: Dataset, settings: GameSettings, progress: Progress = silent) -> Run:
    """Each season from 1997-98 on, predicted from those before it: by default, the last six."""

    def predict(one: GameSettings, step: Progress) -> Predictions:
        return run(dataset, one, step, cross_validate=False).predictions

    first = 0 if settings.follows("train_from") else settings.train_from + 1
    if not (wanted := [s for s in seasons(dataset) if s >= max(first, FIRST_POOLED_SEASON)]):
        raise LabError(f"The data has no season after {season_name(settings.train_from)}.")
    predictions = pooled(hold_out_each(predict, settings, "season", wanted, progress))
    title = f"Games, {season_span(wanted)}"
    return Run(
        "games",
        title,
        settings,
        dataset.is_demo,
        predictions,
        recipe="lab.games.every_season(**settings)",
        notes=list(dataset.missing),
    )


def accuracy_table(run: GameRun, figures: str = "accuracy") -> Section:
    """`figures` names the published table that stands beside ours, on the paper's own split."""
    predictions, paper = run.predictions, published("games")
    theirs = paper[figures] | {name: [None, value] for name, value in paper["benchmarks"].items()}
    table = pd.DataFrame(
        {
            "Model": name,
            "Training": run.training_accuracy[model],
            "Test": str(predictions.interval("accuracy", model)),
            "Lead over point differential": str(
                predictions.interval("accuracy", model, minus=predictions.baseline)
            ),
            "Published training": theirs.get(model, [None, None])[0],
            "Published test": theirs.get(model, [None, None])[1],
        }
        for model, name in predictions.models.items()
    )
    note = (
        "In a team's opening game nothing is known yet, so the teams count as equal. A simple "
        f"rule then picks the home team. {TWO_FORECASTS}"
    )
    if run.is_the_papers_split:
        note += (
            f" The paper also quotes {paper['experts_accuracy']:.2f} for experts. They may skip "
            "the closest games, so theirs is an easier test."
        )
    return Section("Training and test accuracy", table, note).published_if(run.is_the_papers_split)


def against_peers(predictions: Predictions) -> list[Section]:
    """Each comparison is on the games that all of its forecasters covered."""
    table, sections = predictions.table, []
    for peers in (["elo"], ["elo", "market"], list(PEERS)):
        if not set(peers) <= set(table) or (shared := table.dropna(subset=peers)).empty:
            continue
        names = {name: MODEL_NAMES[name] for name in (*FORECASTS, *peers, predictions.baseline)}
        same = replace(predictions, table=shared, models=names)
        scores = same.scoreboard("accuracy", "brier", digits=4)
        scores["Brier minus ours"] = [
            "" if name == "best" else same.interval("brier", name, minus="best").text(4)
            for name in names
        ]
        span = season_span(shared["season"].unique())
        sections.append(Section(f"{len(shared):,} games of {span}", scores))
    return sections[::-1]


STUDY = Study(
    "games",
    GameSettings,
    load,
    run,
    pages=(Page("pages/games.py", "Games"),),
    first_setting="season",
    views=(GamesView,),
    sources=("games", "games-peers", "game-logs", "player-ids"),
    commands=("games",),
)
