"""Hold out a season, train on the others, and predict it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ..evaluation.cases import Cases
from ..evaluation.learning_curve import Learner
from ..evaluation.predictions import Predictions, Words
from ..formats import season_name
from ..guide.candidates import Candidates
from ..guide.hints import hints_for
from ..guide.search import selection_bias
from ..models.conditions import training_conditions
from ..models.cross_fitting import group_splits
from ..nba.finding import find_player
from ..progress import Progress, part, silent
from ..runs.run import Run
from ..sources.cache import Dataset
from ..study import Page, Study
from .building.league import KEY, full_seasons
from .data import load
from .extras import ExtraFeatures, check_model_names, with_extra_features
from .features import FEATURE_NAMES, offered_features
from .models import (
    BASELINE,
    MODEL_NAMES,
    Baseline,
    Best,
    Hybrid,
    Scorer,
    fit_baseline,
    fit_best,
    fit_hybrid,
)
from .reasons.season_model import SeasonModel
from .settings import (
    AllStarSettings,
    BrowseView,
    ModelsView,
    PaperView,
    PlayerView,
    RaceView,
    SeasonsView,
)
from .splitting import (
    cap_if_barely_played,
    on_training_side,
    passes_filters,
    split,
    training_rows,
    with_reputations,
)

WORDS = Words(case="player", positive="All-Star", negative="other player")
DESCRIPTION = ["season", "player_id", "player", "team", "conference", "position", "points"]
PAPER_PICKS = 40
SEEN_SEASONS_APART = 5
TEAM_KINDS = {True: "Losing team", False: "Any other team"}
GROUP_NAMES = {"losing_team": "Losing team or not"} | {
    name: name.capitalize() for name in ("position", "conference", "team", "season")
}


@dataclass(frozen=True, eq=False, repr=False)
class AllStarRun(Run):
    settings: AllStarSettings
    recipe: str = field(default="lab.allstars.run(**settings)", kw_only=True)
    hybrid: Hybrid
    # Our own model, which only the preset `best` trains.
    best: Best | None
    baseline: Baseline
    # The holdout season with every feature, players whom the filters removed included.
    season_rows: pd.DataFrame
    # The most that someone who barely played is given.
    cap_if_barely_played: float
    extra_features: ExtraFeatures

    @property
    def features(self) -> tuple[str, ...]:
        return (*self.settings.features, *self.extra_features)

    @cached_property
    def season_model(self) -> SeasonModel:
        return SeasonModel(self.settings, self.leader, self.season_rows, self.cap_if_barely_played)

    def explain(self, player: str) -> pd.DataFrame:
        """Why the leading model gave a player his probability. Give his name or his id.

        There is a row for each theme. Its `effect` is what it adds to a typical contender's
        probability, and `log_odds` is the same on that scale.
        """
        explainer = self.season_model.explainer
        best_known = explainer.players.sort_values(["all_star", "points"], ascending=False)
        return explainer.table(find_player(player, best_known).name)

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

    @training_conditions()
    def training_precision(self, dataset: Dataset, progress: Progress = silent) -> dict[str, float]:
        """Each model's average precision on some training seasons, to show how far it overfits."""
        training, _ = split(dataset, self.settings)
        training = with_extra_features(training, self.extra_features)
        some_seasons = training["season"].unique()[::SEEN_SEASONS_APART]
        seen = training[training["season"].isin(some_seasons)]
        scores = _scores(seen, self.hybrid, self.best, self.baseline)
        unscored = removed_all_stars(dataset, seen, seen["season"].unique())
        on_seen = _predictions(seen, scores, unscored)
        return {model: on_seen.ranking(model).average_precision() for model in scores}


def _scores(rows: pd.DataFrame, *models: Scorer | None) -> pd.DataFrame:
    return pd.concat([model.predict(rows) for model in models if model], axis=1)


def _lines_of_the_removed(
    dataset: Dataset, kept: pd.DataFrame, seasons: Iterable[int]
) -> pd.DataFrame:
    lines = full_seasons(dataset)
    is_star = lines["season"].isin(seasons) & (lines["all_star"] == 1)
    stars = lines.loc[is_star, [*KEY, "player"]]
    kept_stars = pd.MultiIndex.from_frame(kept.loc[kept["all_star"] == 1, KEY])
    is_kept = pd.MultiIndex.from_frame(stars[KEY]).isin(kept_stars)
    return stars[~is_kept]


def removed_all_stars(dataset: Dataset, kept: pd.DataFrame, seasons: Iterable[int]) -> pd.Series:
    """The All-Stars of these seasons who are not in `kept`: each one's season, by his name."""
    return _lines_of_the_removed(dataset, kept, seasons).set_index("player")["season"]


def with_removed_all_stars(dataset: Dataset, table: pd.DataFrame) -> pd.DataFrame:
    """A table of predictions, and a row with no scores for each All-Star whom a filter removed."""
    removed = _lines_of_the_removed(dataset, table, table["season"].unique())
    parts = [table.assign(filtered_out=0), removed.assign(all_star=1, filtered_out=1)]
    return pd.concat(parts, ignore_index=True)


@training_conditions()
def run(
    dataset: Dataset,
    settings: AllStarSettings,
    progress: Progress = silent,
    extra_models: Mapping[str, BaseEstimator] | None = None,
    extra_features: ExtraFeatures | None = None,
    *,
    with_hints: bool = True,
) -> AllStarRun:
    """Hold out one season, train on the others, and predict its All-Stars."""
    extra = dict(extra_features or {})
    check_model_names(extra_models or {}, taken=[*DESCRIPTION, "all_star"])

    # 1. Hide one season. The filters decide which of its players get a score.
    training, season_rows = split(dataset, settings)
    training = with_extra_features(training, extra)
    season_rows = with_extra_features(season_rows, extra)
    scored = season_rows[passes_filters(season_rows, settings)]
    unscored = removed_all_stars(dataset, scored, [settings.holdout])

    # 2. Train on the other seasons. Each model also gives its out-of-fold probabilities.
    hybrid_share = 0.65 if settings.preset == "best" else 1
    step = part(progress, 0, hybrid_share)
    hybrid, out_of_fold = fit_hybrid(training, settings, step, extra_models, list(extra))
    best = None
    if settings.preset == "best":
        step = part(progress, hybrid_share, 1)
        best, best_out_of_fold = fit_best(training, settings, step, list(extra))
        out_of_fold = out_of_fold.join(best_out_of_fold)
    baseline, baseline_scores = fit_baseline(training)
    out_of_fold = out_of_fold.join(baseline_scores)

    # 3. Predict the hidden season. The verdict and the hints use only the training side.
    held_out_scores = _scores(scored, hybrid, best, baseline)
    removed = _removed_from_training(dataset, settings, training)
    offer = _candidates(training, removed, settings, extra)
    predictions = replace(
        _predictions(scored, held_out_scores, unscored),
        training=out_of_fold.join(training[["season", "all_star"]]),
        training_unscored=removed,
        selection_bias=selection_bias(offer) if with_hints else 0.0,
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
        cap_if_barely_played(dataset, settings),
        extra,
        notes=list(dataset.missing),
        cases=partial(cases, models=extra_models, extra=extra) if extra_models or extra else cases,
        hints=hints_for(offer, single="points") if with_hints else None,
        candidates=partial(candidates, extra=extra) if extra else candidates,
    )


def _removed_from_training(
    dataset: Dataset, settings: AllStarSettings, training: pd.DataFrame
) -> pd.Series:
    players = dataset["players"][["season", "all_star"]]
    seasons = players["season"][on_training_side(players, settings)].unique()
    return removed_all_stars(dataset, training, seasons)


def _candidates(
    training: pd.DataFrame, removed: pd.Series, settings: AllStarSettings, extra: ExtraFeatures
) -> Candidates:
    return Candidates(
        training[[*offered_features(settings.data), *extra]],
        training["all_star"],
        training["season"],
        group_splits(training["season"], settings.folds),
        in_use=[*settings.features, *extra],
        names=FEATURE_NAMES,
        unscored=len(removed),
    )


def candidates(settings: AllStarSettings, extra: ExtraFeatures | None = None) -> Candidates:
    """The training players with every feature on offer, for the search."""
    dataset = load(settings.data)
    training = with_extra_features(split(dataset, settings)[0], extra or {})
    removed = _removed_from_training(dataset, settings, training)
    return _candidates(training, removed, settings, extra or {})


def cases(
    settings: AllStarSettings,
    models: Mapping[str, BaseEstimator] | None = None,
    extra: ExtraFeatures | None = None,
) -> Cases:
    """Every player's row, for scores by group and for the learning curve."""
    dataset = load(settings.data)
    rows = with_extra_features(with_reputations(dataset, settings), extra or {})
    training = training_rows(rows, settings)

    def score(seen: np.ndarray, scored: np.ndarray) -> pd.DataFrame:
        features = list(extra or {})
        hybrid, _ = fit_hybrid(training.iloc[seen], settings, silent, models, features)
        return hybrid.predict(training.iloc[scored])

    in_the_curve = ("hybrid", *settings.models, *(models or {}))
    shown = {name: MODEL_NAMES.get(name, name) for name in in_the_curve}
    record = rows["team_win_pct" if "team_win_pct" in rows else "win_pct_playing"]
    # An All-Star whom a filter removed is known by his name. In a pool, his season follows it.
    unscored = {}
    for key, season, name in rows.query("all_star == 1")[["season", "player"]].itertuples():
        unscored[season, name] = key
        unscored[season, f"{name} {season_name(season)}"] = key
    return Cases(
        rows.assign(losing_team=record.lt(0.5).map(TEAM_KINDS).where(record.notna())),
        GROUP_NAMES | FEATURE_NAMES,
        Learner(training["all_star"], training["season"], score, shown),
        unscored,
    )


@training_conditions()
def best_alone(dataset: Dataset, settings: AllStarSettings, progress: Progress) -> Predictions:
    """Our model and the baseline as a run gives them, without the hybrid, which takes longer."""
    training, season_rows = split(dataset, settings)
    scored = season_rows[passes_filters(season_rows, settings)]
    best, _ = fit_best(training, settings, progress)
    baseline, _ = fit_baseline(training)
    unscored = removed_all_stars(dataset, scored, [settings.holdout])
    return _predictions(scored, _scores(scored, best, baseline), unscored)


def _predictions(scored: pd.DataFrame, scores: pd.DataFrame, unscored: pd.Series) -> Predictions:
    table = scored[DESCRIPTION].assign(all_star=scored["all_star"].astype(int)).join(scores)
    return Predictions(
        table,
        truth_column="all_star",
        models={name: MODEL_NAMES.get(name, name) for name in scores},
        headline=Best.name if Best.name in scores else Hybrid.name,
        baseline=BASELINE,
        labels=table["player"],
        words=WORDS,
        group_column="season",
        unscored=tuple(unscored.index),
        unscored_groups=tuple(unscored),
        parts=("logistic", "boosting") if Best.name in scores else (),
    )


MORE = "More on All-Stars"
STUDY = Study(
    "allstars",
    AllStarSettings,
    load,
    run,
    pages=(
        Page("app.py", "Explorer", ""),
        Page("pages/models.py", "Models", ""),
        Page("pages/race.py", "Race", ""),
        Page("pages/seasons.py", "Seasons", MORE),
        Page("pages/player.py", "Player", MORE),
        Page("pages/paper.py", "Paper", MORE),
    ),
    first_setting="holdout",
    views=(SeasonsView, PaperView, PlayerView, BrowseView, ModelsView, RaceView),
    sources=("allstars", "allstars-2026", "allstars-january", "player-ids", "game-logs", "games"),
    commands=("allstars", "race", "forecast", "snubs", "paper", "groups"),
)
