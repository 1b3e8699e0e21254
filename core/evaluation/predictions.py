"""The table of held-out predictions in which every study ends."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from ..errors import quote
from ..formats import counted
from ..memo import once_for_each
from .intervals import Interval, interval_by_groups, mean_interval, ratio_interval
from .metrics import (
    NEVER_PICKED,
    Counts,
    Goal,
    Ranking,
    average_precision,
    best_cuts,
    best_of,
    between,
    case_losses,
    count,
    f_beta_goal,
)
from .scale import PROBABILITY, Scale, scale_of

SCORE_NAMES = {
    "auc": "ROC AUC",
    "average_precision": "Average precision",
    "accuracy": "Accuracy at 0.5",
    "brier": "Brier score",
    "log_loss": "Log loss",
}


@dataclass(frozen=True)
class Words:
    """What a study calls things, in the singular: "player", "All-Star"."""

    case: str
    positive: str
    negative: str
    # Why some real positives have no row.
    unscored: str = "removed by the filters"
    # What the group column holds.
    group: str = "season"


@dataclass(frozen=True, eq=False)
class Predictions:
    """One row a case, with the truth and a probability column for each model."""

    table: pd.DataFrame
    truth_column: str
    # Column to name on screen, baselines included.
    models: Mapping[str, str]
    headline: str
    baseline: str
    labels: pd.Series
    words: Words
    # Intervals leave out these groups in turn or, where there are not several, single cases.
    group_column: str = ""
    # Out-of-fold probabilities on the training data, with the same truth and group columns.
    training: pd.DataFrame | None = None
    # Each model's average precision on cases that it trained on, where that was measured.
    training_precision: Mapping[str, float] | None = None
    # Real positives that never reached a model, such as All-Stars a filter removed, and the group
    # of each. They count as misses in every score, so that a harsher filter cannot look better.
    unscored: tuple[str, ...] = ()
    unscored_groups: tuple[object, ...] = ()
    # Those of the training data: their groups, by name.
    training_unscored: pd.Series = field(default_factory=pd.Series)
    # How much the out-of-fold scores are flattered, if a search chose the features on those cases.
    selection_bias: float = 0.0
    # Models that are only parts of another, which a first view leaves out.
    parts: tuple[str, ...] = ()
    # Models that a user brought. Their names stay out of links, and are never read as Markdown.
    user_models: tuple[str, ...] = ()
    # Where a title cannot show that two runs hold out the same cases, this is equal if they do.
    population: str = ""
    # Where the index does not say which of the study's rows a case is, this column does.
    key_column: str = ""

    @cached_property
    def truth(self) -> np.ndarray:
        return np.asarray(self.table[self.truth_column], dtype=bool)

    @cached_property
    def has_groups(self) -> bool:
        return bool(self.group_column) and self.table[self.group_column].nunique() > 1

    @cached_property
    def _group_of_each(self) -> pd.Index:
        """For each row, and then each unscored positive. Without groups, it is the case's name."""
        if self.has_groups:
            return pd.Index([*self.table[self.group_column], *self.unscored_groups])
        return pd.Index([*self.labels, *self.unscored])

    @cached_property
    def group_names(self) -> pd.Index:
        return self._group_of_each.unique()

    @cached_property
    def group_numbers(self) -> np.ndarray:
        """The place in `group_names` of each row, and then of each unscored positive."""
        return np.asarray(self.group_names.get_indexer(self._group_of_each))

    @cached_property
    def groups(self) -> np.ndarray:
        """Those numbers, except that two cases with one name are not one group."""
        return self.group_numbers if self.has_groups else np.arange(len(self._group_of_each))

    @cached_property
    def cross_validated(self) -> "Predictions | None":
        """The training cases, each predicted by models that did not train on it."""
        if self.training is None:
            return None
        return replace(
            self,
            table=self.training,
            models={model: name for model, name in self.models.items() if model in self.training},
            labels=self.training.index.to_series(),
            unscored=tuple(self.training_unscored.index),
            unscored_groups=tuple(self.training_unscored),
            training=None,
        )

    def has_folds_for(self, model: str) -> bool:
        """Whether this model was cross-validated."""
        return self.training is not None and model in self.training and model in self.models

    def largest_test_of(self, model: str) -> "Predictions":
        """The cross-validated cases, if this model has any. Otherwise the held-out ones."""
        return self.cross_validated if self.cross_validated and self.has_folds_for(model) else self

    @cached_property
    def keys(self) -> tuple[tuple[Hashable, ...], tuple[tuple[object, str], ...]]:
        """What finds each row among the study's own, and what finds each unscored positive."""
        keys = self.table[self.key_column] if self.key_column else self.table.index
        groups = self.unscored_groups or (None,) * len(self.unscored)
        return tuple(keys), tuple(zip(groups, self.unscored, strict=True))

    @once_for_each
    def scores(self, model: str) -> np.ndarray:
        return np.asarray(self.table[model], dtype=float)

    def everyone(self, model: str) -> tuple[np.ndarray, np.ndarray]:
        """The truth and the scores, with the unscored positives at the end."""
        missing = len(self.unscored)
        truth = np.append(self.truth, np.ones(missing, dtype=bool))
        return truth, np.append(self.scores(model), np.full(missing, NEVER_PICKED))

    def scored_only(self) -> Self:
        """Counted as the All-Star paper counts: whoever a filter removed is no miss."""
        return replace(self, unscored=(), unscored_groups=(), training_unscored=pd.Series())

    def ranking(self, model: str) -> Ranking:
        return Ranking(*self.everyone(model))

    @once_for_each
    def average_precision(self, model: str) -> float:
        return average_precision(*self.everyone(model))

    @once_for_each
    def without(self, *models: str) -> Self:
        kept = {model: name for model, name in self.models.items() if model not in models}
        return replace(self, models=kept)

    @once_for_each
    def scale(self, model: str) -> Scale:
        return scale_of(self.scores(model)) if model in self.user_models else PROBABILITY

    @once_for_each
    def alike(self, model: str) -> Self:
        """With only the models that one threshold means the same for."""
        if not self.scale(model).is_probability:
            return replace(self, models={model: self.models[model]})
        kept = {key: name for key, name in self.models.items() if self.scale(key).is_probability}
        return replace(self, models=kept)

    def safe_name(self, model: str) -> str:
        return quote(self.models[model]) if model in self.user_models else self.models[model]

    def counts(self, model: str, threshold: float | np.ndarray) -> Counts:
        return count(*self.everyone(model), threshold)

    def threshold_for(self, model: str, picks: int) -> float:
        """A threshold with few digits that makes so many picks, or fewer if scores are tied."""
        scores, scale = np.sort(self.scores(model)), self.scale(model)
        if picks >= len(scores):
            return scale.low
        highest_left_out = scores[-picks - 1]
        lowest_picked = scores[scores > highest_left_out].min(initial=scale.high)
        return between(highest_left_out, lowest_picked)

    def suggested_threshold(self, model: str, beta: float) -> float | None:
        """The threshold with the best F-beta, as `best_thresholds` chooses it."""
        found = self.best_thresholds(model, [f_beta_goal(beta)])
        return found[0] if found else None

    def best_thresholds(self, model: str, goals: Sequence[Goal]) -> list[float] | None:
        """One for each goal, chosen on the training data. None if there is none to choose on.

        Scores that a user brought come without training data, so theirs are chosen in hindsight.
        """
        if model in self.user_models:
            return best_cuts(*self.everyone(model), goals, self.scale(model).high)
        if (training := self.cross_validated) is None or model not in training.models:
            return None
        # Round steps are fine enough here, except where the scores are crowded at an end.
        thresholds = scale_of(training.scores(model)).thresholds
        counts = training.counts(model, thresholds)
        return [best_of(thresholds, goal(counts)) for goal in goals]

    def thresholds_chosen_in(self, model: str) -> str:
        return "hindsight" if model in self.user_models else "training"

    def f_beta_interval(self, model: str, threshold: float, beta: float) -> Interval:
        truth, scores = self.everyone(model)
        picked = scores >= threshold
        # F-beta is a ratio of two sums over the cases.
        numerators = (1 + beta**2) * (picked & truth)
        denominators = beta**2 * truth + picked
        return ratio_interval(numerators, denominators, self.groups).within(0, 1)

    @once_for_each
    def interval(self, score: str, model: str, minus: str | None = None) -> Interval:
        """One of SCORE_NAMES for a model, or its paired difference from another's."""
        highest = np.inf if score == "log_loss" else 1
        if score in ("auc", "average_precision"):
            ours = getattr(self.ranking(model), score)
            theirs = getattr(self.ranking(minus), score) if minus else None

            def statistic(weights: np.ndarray) -> float:
                return float(ours(weights) - (theirs(weights) if theirs else 0))

            found = interval_by_groups(statistic, self.groups)
        else:
            losses = case_losses(*self.everyone(model))[score]
            other_losses = case_losses(*self.everyone(minus))[score] if minus else 0
            found = mean_interval(losses - other_losses, self.groups)
        return found.within(-highest if minus else 0, highest)

    def scoreboard(self, *scores: str, digits: int = 3) -> pd.DataFrame:
        """Each model's scores with their intervals, as text."""
        return pd.DataFrame(
            {"Model": name}
            | {SCORE_NAMES[score]: self.interval(score, model).text(digits) for score in scores}
            for model, name in self.models.items()
        )

    def __getstate__(self) -> dict[str, Any]:
        """A copy for another process leaves behind what has been worked out and remembered."""
        return {item.name: getattr(self, item.name) for item in fields(self)}

    def __repr__(self) -> str:
        cases = counted(len(self.table), self.words.case)
        return f"<Predictions for {cases} by {', '.join(self.models)}>"
