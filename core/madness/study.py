"""Hold out a tournament, learn from the others, and predict its games."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from ..errors import LabError
from ..evaluation.cases import Cases
from ..evaluation.intervals import mean_interval
from ..evaluation.learning_curve import Learner
from ..evaluation.predictions import Predictions, Words
from ..evaluation.summary import Section
from ..models.conditions import training_conditions
from ..models.cross_fitting import group_splits, out_of_fold
from ..progress import Progress, silent
from ..runs.run import Run
from ..sources.cache import Dataset
from ..sources.catalog import published
from ..study import Page, Study, hold_out_each, pooled
from .bracket.odds import ROUNDS, pool_score
from .bracket.picks import pick_bracket
from .data import load
from .features import scaled
from .madnet import History
from .models import (
    MODEL_NAMES,
    GameModel,
    calibrated,
    classifiers,
    fit_simple_models,
    predicted_wins,
)
from .settings import MadnessSettings, MadnessView

WORDS = Words(case="game", positive="win for the first team", negative="loss", group="tournament")
UPSET_WORDS = Words(case="game", positive="upset", negative="expected result", group="tournament")
# One tournament in seven, near the article's 94 teams of 644.
VALIDATION_EVERY = 7
# With fewer, none would be left for validation.
FEWEST_TO_LEARN_FROM = VALIDATION_EVERY // 2 + 1
EPOCHS_BETWEEN_REPORTS = 8
FOLDS = 4


@dataclass(frozen=True, eq=False, repr=False)
class MadnessRun(Run):
    settings: MadnessSettings
    recipe: str = dataclasses.field(default="lab.madness.run(**settings)", kw_only=True)
    # The held-out field, play-in losers included.
    field: pd.DataFrame
    models: Mapping[str, GameModel]
    history: History
    accuracy: pd.DataFrame

    @property
    def class_accuracy(self) -> pd.DataFrame:
        """On Wins Above Seeding: a row a side, a column a model."""
        return self.accuracy.query("question == 'class'").set_index("side")


def seasons(dataset: Dataset) -> list[int]:
    return sorted(map(int, dataset["teams"]["season"].unique()))


def training_seasons(dataset: Dataset, held_out: int, earlier_only: bool) -> list[int]:
    if not earlier_only:
        return [season for season in seasons(dataset) if season != held_out]
    earlier = [season for season in seasons(dataset) if season < held_out]
    if len(earlier) < FEWEST_TO_LEARN_FROM:
        raise LabError(
            f"Training needs {FEWEST_TO_LEARN_FROM} tournaments before {held_out}. "
            "Choose a later one, or train on later tournaments too."
        )
    return earlier


def _holdouts(dataset: Dataset, earlier_only: bool, since: int) -> list[int]:
    possible = seasons(dataset)
    if earlier_only:
        possible = possible[FEWEST_TO_LEARN_FROM:]
    wanted = [season for season in possible if season >= since]
    if not wanted:
        raise LabError(f"The data has no tournament to hold out from {since} on.")
    return wanted


def _game_table(
    teams: pd.DataFrame, games: pd.DataFrame, models: Mapping[str, GameModel]
) -> pd.DataFrame:
    described = {
        f"{column}_{side}": games[side].map(teams[column])
        for column in ("team", "seed")
        for side in "ab"
    }
    scores = {name: model.chances(teams, games) for name, model in models.items()}
    return games[["season", "round"]].assign(**described, a_won=games["a_won"], **scores)


def _out_of_fold(teams: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """Each game scored by simple models that never saw its tournament."""

    def score(fold: int, seen: np.ndarray, unseen: np.ndarray) -> pd.DataFrame:
        is_seen = teams["season"].isin(games["season"].iloc[seen])
        models = fit_simple_models(teams[is_seen], games.iloc[seen])
        return _game_table(teams[~is_seen], games.iloc[unseen], models)

    return out_of_fold(score, group_splits(games["season"], FOLDS))


def _predictions(table: pd.DataFrame, training: pd.DataFrame | None = None) -> Predictions:
    first, second = (table[f"seed_{s}"].astype("str") + " " + table[f"team_{s}"] for s in "ab")
    return Predictions(
        table,
        truth_column="a_won",
        models={name: label for name, label in MODEL_NAMES.items() if name in table},
        headline="best",
        baseline="seeds",
        labels=first + " v " + second + ", " + table["season"].astype("str"),
        words=WORDS,
        group_column="season",
        training=training,
    )


def as_upsets(run: Run) -> Run:
    """The same games as "is this an upset?". Equal seeds cannot give one."""
    predictions = run.predictions

    def flip(table: pd.DataFrame) -> pd.DataFrame:
        table = table[table["seed_a"] != table["seed_b"]]
        flipped = 1 - table.filter(["a_won", *predictions.models])
        return table.assign(**flipped).rename(columns={"a_won": "upset"})

    table = flip(predictions.table)
    upsets = replace(
        predictions,
        table=table,
        truth_column="upset",
        labels=predictions.labels[table.index],
        words=UPSET_WORDS,
        training=None if predictions.training is None else flip(predictions.training),
    )
    return replace(
        run,
        title=f"{run.title}: upsets",
        predictions=upsets,
        recipe=f"lab.madness.as_upsets({run.recipe})",
    )


@training_conditions()
def run(dataset: Dataset, settings: MadnessSettings, progress: Progress = silent) -> MadnessRun:
    """Hold out one tournament, learn from the others, and predict its games."""
    if settings.season not in seasons(dataset):
        raise LabError(f"The data has no tournament in {settings.season}.")
    others = training_seasons(dataset, settings.season, settings.earlier_only)
    validation = others[VALIDATION_EVERY // 2 :: VALIDATION_EVERY]
    years = {
        "Training": [season for season in others if season not in validation],
        "Validation": validation,
        "Held out": [settings.season],
        "Not held out": others,
    }
    teams, games = (
        {side: table[table["season"].isin(chosen)] for side, chosen in years.items()}
        for table in (dataset["teams"], dataset["games"])
    )
    examples = {
        side: (scaled(rows).to_numpy(), rows["wins_above_seeding"]) for side, rows in teams.items()
    }

    def report(history: History) -> None:
        if len(history) % EPOCHS_BETWEEN_REPORTS == 0:
            message = f"MadNet: epoch {len(history)} of {settings.epochs}"
            progress(len(history) / settings.epochs, message, history)

    fitted, models = classifiers(settings), {}
    for name, classifier in fitted.items():
        extras = (
            {"validation": examples["Validation"], "on_epoch": report} if name == "madnet" else {}
        )
        classifier.fit(*examples["Training"], **extras)
        # They have memorised the training teams, so their odds are set on the validation games.
        strength = partial(predicted_wins, classifier)
        models[name] = calibrated(strength, teams["Validation"], games["Validation"])
    simple = fit_simple_models(teams["Not held out"], games["Not held out"])

    usual_class, rows = examples["Training"][1].mode().iloc[0], []
    for side in ("Training", "Validation", "Held out"):
        table = _game_table(teams[side], games[side], models | {"seeds": simple["seeds"]})
        # A pick between equals counts as half right.
        right = (
            np.sign(table[[*models, "seeds"]] - 0.5).mul(2 * table["a_won"] - 1, axis=0) + 1
        ) / 2
        on_classes = {name: model.score(*examples[side]) for name, model in fitted.items()}
        on_classes["seeds"] = (examples[side][1] == usual_class).mean()
        rows += [{"question": "class", "side": side} | on_classes]
        rows += [{"question": "game", "side": side} | dict(right.mean())]

    predictions = _predictions(
        _game_table(teams["Held out"], games["Held out"], models | simple),
        _out_of_fold(teams["Not held out"], games["Not held out"]),
    )
    return MadnessRun(
        "madness",
        f"The {settings.season} tournament",
        settings,
        dataset.is_demo,
        predictions,
        teams["Held out"],
        models | simple,
        fitted["madnet"].history_,
        pd.DataFrame(rows),
        notes=list(dataset.missing),
        cases=cases,
    )


def cases(settings: MadnessSettings) -> Cases:
    """The games' rows, for scores by group, and the quick models, for the learning curve."""
    dataset = load(settings.data)
    teams, games = dataset["teams"], dataset["games"]
    others = training_seasons(dataset, settings.season, settings.earlier_only)
    training = games[games["season"].isin(others)]

    # The positive class is an upset, as on the page.
    def score(seen: np.ndarray, scored: np.ndarray) -> pd.DataFrame:
        is_seen = teams["season"].isin(training["season"].iloc[seen])
        models = fit_simple_models(teams[is_seen], training.iloc[seen])
        return 1 - _game_table(teams, training.iloc[scored], models)[list(models)]

    names = {"round": "Round", "seed_a": "Better seed", "seed_b": "Worse seed", "season": "Year"}
    shown = {name: MODEL_NAMES[name] for name in ("best", "seeds")}
    learner = Learner(1 - training["a_won"], training["season"], score, shown)
    rows = _game_table(teams, games, {})
    return Cases(rows.assign(season=rows["season"].astype("str")), names, learner)


def accuracy_tables(run: MadnessRun) -> list[Section]:
    def table(question: str, baseline: str) -> pd.DataFrame:
        rows = run.accuracy[run.accuracy["question"] == question].drop(columns="question")
        return rows.rename(columns=MODEL_NAMES | {"side": "Tournaments", "seeds": baseline})

    paper = published("madness")
    note = "For each team, MadNet chooses one of eleven possible answers."
    if not run.is_demo:
        note += (
            f" The article that introduced MadNet publishes {paper['madnet_accuracy']:.0%}. That "
            "looks like a score on training data. The article compares it with "
            f"{paper['better_seed_accuracy']:.0%} for picking the better seed, but that is a score "
            "on games, which the next table shows."
        )
    return [
        Section(
            "Accuracy on Wins Above Seeding", table("class", "Always the commonest class"), note
        ),
        Section(
            "Accuracy on games",
            table("game", "The better seed"),
            "For each team, we add the wins that its seed promises to the model's prediction. The "
            "team with the larger sum is picked.",
        ),
    ]


def _every_tournament(
    dataset: Dataset,
    settings: MadnessSettings,
    predict: Callable[[MadnessSettings, Progress], Predictions],
    call: str,
    since: int,
    progress: Progress,
) -> Run:
    years = _holdouts(dataset, settings.earlier_only, since)
    title = f"Tournaments of {years[0]} to {years[-1]}"
    if settings.earlier_only:
        title += ", from earlier ones only"
    predictions = pooled(hold_out_each(predict, settings, "season", years, progress))
    recipe, notes = f"lab.madness.{call}(**settings)", list(dataset.missing)
    return Run("madness", title, settings, dataset.is_demo, predictions, recipe=recipe, notes=notes)


def every_season(
    dataset: Dataset, settings: MadnessSettings, progress: Progress = silent, *, since: int = 0
) -> Run:
    """Each tournament held out in turn, for every model."""

    def predict(one: MadnessSettings, step: Progress) -> Predictions:
        return run(dataset, one, step).predictions

    return _every_tournament(dataset, settings, predict, "every_season", since, progress)


@training_conditions()
def every_pool(
    dataset: Dataset, progress: Progress = silent, *, earlier_only: bool = False, since: int = 0
) -> tuple[Run, pd.DataFrame]:
    """Each tournament held out for the quick models alone: their games and their pool scores."""
    teams, games, scores = dataset["teams"], dataset["games"], []

    def predict(one: MadnessSettings, step: Progress) -> Predictions:
        step(0, "Holding it out")
        seen = training_seasons(dataset, one.season, earlier_only)
        models = fit_simple_models(
            teams[teams["season"].isin(seen)], games[games["season"].isin(seen)]
        )
        field = teams[teams["season"] == one.season]
        picks = {name: pick_bracket(field, name, models[name])[1] for name in models}
        wins = field.loc[field["in_main_draw"], "wins"].to_numpy()
        scores.append(
            {"Season": one.season} | {MODEL_NAMES[n]: pool_score(p, wins) for n, p in picks.items()}
        )
        return _predictions(_game_table(field, games[games["season"] == one.season], models))

    settings = MadnessSettings(data=dataset.name, earlier_only=earlier_only)
    every_game = _every_tournament(dataset, settings, predict, "every_pool", since, progress)
    return every_game, pd.DataFrame(scores)


def pools_of(
    dataset: Dataset, earlier_only: bool, progress: Progress = silent
) -> tuple[Run, pd.DataFrame]:
    """`every_pool` in the form that the queue calls."""
    return every_pool(dataset, progress, earlier_only=earlier_only)


def describe_pools(scores: pd.DataFrame) -> str:
    best, seeds = scores["Our model"], scores["Seeds alone"]
    lead = mean_interval(best - seeds)
    doubt = " That could be chance." if lead.low <= 0 <= lead.high else ""
    return (
        f"A perfect bracket scores {320 * ROUNDS:,} points. Our model averaged "
        f"{best.mean():.0f}. Always picking the better seed averaged {seeds.mean():.0f}. The "
        f"difference, with its 95% interval, is {lead.text(0)}.{doubt}"
    )


STUDY = Study(
    "madness",
    MadnessSettings,
    load,
    run,
    pages=(Page("pages/madness.py", "Madness"),),
    first_setting="season",
    views=(MadnessView,),
    sources=("madness", "madness-poll"),
    commands=("madness",),
)
