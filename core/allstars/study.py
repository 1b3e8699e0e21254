"""Hold out a season, train on the others, and predict it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd
from sklearn.base import BaseEstimator

from ..errors import LabError, quote
from ..evaluation.fitting import training_conditions
from ..evaluation.metrics import average_precisions, count
from ..evaluation.predictions import Predictions, Words
from ..evaluation.summary import found_text
from ..formats import season_name
from ..progress import Progress, part, silent
from ..runs.run import Run
from ..sources.cache import Dataset
from .building.league import full_seasons, labelled_seasons
from .building.reputation import add_reputation
from .features import FEATURE_NAMES, offered_features
from .models.baseline import Baseline, fit_baseline
from .models.best import Best, fit_best
from .models.estimators import BASELINE, MODEL_NAMES
from .models.hybrid import Hybrid, Predict, fit_hybrid
from .models.scorer import Scorer
from .settings import OTHER_MODELS, PAPER_MODELS, AllStarSettings

WORDS = Words(case="player", positive="All-Star", negative="other player")
DESCRIPTION = ["season", "player_id", "player", "team", "conference", "position", "points"]
FEWEST_TRAINING_SEASONS = 3
PAPER_PICKS = 40
SEEN_SEASONS_APART = 5


@dataclass(frozen=True, eq=False, repr=False)
class AllStarRun(Run):
    settings: AllStarSettings
    recipe: str = field(default="lab.allstars.run(**settings)", kw_only=True)
    hybrid: Hybrid
    # Only under the Best preset.
    best: Best | None
    baseline: Baseline
    # The holdout season with every feature, players whom the filters removed included.
    season_rows: pd.DataFrame

    @property
    def leader(self) -> Scorer:
        return self.best or self.hybrid

    def scorer_of(self, model: str) -> Scorer:
        """The fitted model that gives this column of the predictions."""
        if self.best and model in ("best", *self.best.parts):
            return self.best
        return self.baseline if model == BASELINE else self.hybrid

    @property
    def scored_rows(self) -> pd.DataFrame:
        return self.season_rows.loc[self.predictions.table.index]


def passes_filters(players: pd.DataFrame, settings: AllStarSettings) -> pd.Series:
    """An unknown figure is not zero, so it passes."""
    minimums = pd.Series(settings.minimums(), dtype=float)
    return ~(players.reindex(columns=minimums.index) < minimums).any(axis=1)


def unscored_all_stars(dataset: Dataset, scored: pd.DataFrame, season: int) -> tuple[str, ...]:
    lines = full_seasons(dataset)
    stars = lines[(lines["season"] == season) & (lines["all_star"] == 1)]
    return tuple(stars.loc[~stars["player_id"].isin(scored["player_id"]), "player"])


def on_training_side(rows: pd.DataFrame, settings: AllStarSettings) -> pd.Series:
    season = rows["season"]
    is_other = season < settings.holdout if settings.earlier_only else season != settings.holdout
    return is_other & (season <= settings.last_season) & rows["all_star"].notna()


def training_rows(rows: pd.DataFrame, settings: AllStarSettings) -> pd.DataFrame:
    if not settings.features:
        raise LabError("Choose at least one feature.")
    for name in settings.features:
        if name not in offered_features(settings.data):
            raise LabError(f"This data set has no feature “{FEATURE_NAMES[name]}”.")
    others = rows[on_training_side(rows, settings)]
    _check_enough_seasons(labelled_seasons(rows), others["season"].nunique(), settings)
    training = others[passes_filters(others, settings)]
    usable = int((training.groupby("season")["all_star"].nunique() == 2).sum())
    # With a majority usable, the inner folds have both kinds of player to learn from.
    needed = max(FEWEST_TRAINING_SEASONS, training["season"].nunique() // 2 + 1)
    if usable < needed:
        raise LabError(
            f"The filters leave both All-Stars and other players in only {usable} of the "
            f"{others['season'].nunique()} training seasons, and {needed} are needed. Loosen them."
        )
    return training


def _check_enough_seasons(seasons: list[int], available: int, settings: AllStarSettings) -> None:
    if available >= FEWEST_TRAINING_SEASONS:
        return
    need = f"Training needs {FEWEST_TRAINING_SEASONS} seasons, and the data has"
    if not settings.earlier_only or len(seasons) <= FEWEST_TRAINING_SEASONS:
        raise LabError(f"{need} {available or 'none'} to train on.")
    raise LabError(
        f"{need} {available or 'none'} before {season_name(settings.holdout)}. "
        f"Choose {season_name(seasons[FEWEST_TRAINING_SEASONS])} or later, "
        "or switch off “Train on earlier seasons only”."
    )


def with_reputations(dataset: Dataset, settings: AllStarSettings) -> pd.DataFrame:
    """Every season with every feature, and no trace of the holdout in later reputations."""
    seasons = labelled_seasons(dataset["players"])
    if settings.holdout not in seasons:
        reason = f"The data covers {season_name(seasons[0])} to {season_name(seasons[-1])}."
        if seasons[0] < settings.holdout < seasons[-1]:
            reason = "That season had no All-Star game."
        raise LabError(f"There are no All-Stars for {season_name(settings.holdout)}. {reason}")
    return add_reputation(dataset["players"], dataset, hidden=[settings.holdout])


def split(dataset: Dataset, settings: AllStarSettings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The filtered training side, and the whole holdout season."""
    rows, name = with_reputations(dataset, settings), season_name(settings.holdout)
    season_rows = rows[rows["season"] == settings.holdout]
    left = season_rows[passes_filters(season_rows, settings)]
    if left.empty:
        raise LabError(f"The filters leave no players in {name}. Loosen them.")
    if not left["all_star"].any():
        raise LabError(f"The filters leave no All-Stars in {name}. Loosen them.")
    return training_rows(rows, settings), season_rows


def _check_names(extra_models: Mapping[str, BaseEstimator]) -> None:
    taken = {*MODEL_NAMES, *DESCRIPTION, "all_star"} - {*PAPER_MODELS, *OTHER_MODELS}
    for name, model in extra_models.items():
        if name in taken:
            raise LabError(f"{quote(name)} is already a column of the predictions. Rename it.")
        if not hasattr(model, "get_params") or isinstance(model, type):
            raise LabError(f"{quote(name)} must be a scikit-learn classifier, such as SVC().")


@dataclass(eq=False)
class _LiveResults:
    """Progress that carries a line on each base model that has finished, for a page to show."""

    progress: Progress
    held_out: pd.DataFrame
    unscored: int
    lines: list[str] = field(default_factory=list)

    def __call__(self, fraction: float, message: str, preview: object = None) -> None:
        self.progress(fraction, message, self.lines)

    def add(self, name: str, predict: Predict) -> None:
        if self.progress is not silent:
            counts = count(self.held_out["all_star"], predict(self.held_out), 0.5)
            self.lines.append(found_text(MODEL_NAMES.get(name, name), counts, self.unscored, WORDS))


@training_conditions()
def run(
    dataset: Dataset,
    settings: AllStarSettings,
    progress: Progress = silent,
    extra_models: Mapping[str, BaseEstimator] | None = None,
) -> AllStarRun:
    _check_names(extra_models or {})
    training, season_rows = split(dataset, settings)
    scored = season_rows[passes_filters(season_rows, settings)]
    unscored = unscored_all_stars(dataset, scored, settings.holdout)
    live = _LiveResults(progress, scored, len(unscored))
    share = 0.65 if settings.preset == "best" else 1
    hybrid, out_of_fold = fit_hybrid(
        training, settings, part(live, 0, share), extra_models, live.add
    )
    best = None
    if settings.preset == "best":
        best, its_out_of_fold = fit_best(training, settings, part(live, share, 1))
        out_of_fold = out_of_fold.join(its_out_of_fold)
    baseline, naive = fit_baseline(training)
    out_of_fold = out_of_fold.join(naive)

    # Some training seasons are scored too, to show how far each model overfits.
    seen = training[training["season"].isin(training["season"].unique()[::SEEN_SEASONS_APART])]
    both = pd.concat([scored, seen])
    outputs = pd.concat(
        [model.predict(both) for model in (hybrid, best, baseline) if model], axis=1
    )
    scores = outputs.loc[scored.index]
    table = scored[DESCRIPTION].assign(all_star=scored["all_star"].astype(int)).join(scores)
    predictions = Predictions(
        table,
        truth_column="all_star",
        models={name: MODEL_NAMES.get(name, name) for name in scores},
        headline=(best or hybrid).name,
        baseline=BASELINE,
        labels=table["player"],
        words=WORDS,
        group_column="season",
        training=out_of_fold.join(training[["season", "all_star"]]),
        training_precision=average_precisions(seen["all_star"], outputs.loc[seen.index]),
        unscored=unscored,
    )
    title = f"{season_name(settings.holdout)} All-Stars"
    return AllStarRun(
        "allstars",
        title,
        settings,
        dataset.is_demo,
        predictions,
        hybrid,
        best,
        baseline,
        season_rows,
    )
