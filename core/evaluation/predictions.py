"""The table of held-out predictions in which every study ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ..disk import digest
from ..errors import quote
from ..formats import counted
from .intervals import Interval, bootstrap, mean_interval, ratio_interval
from .metrics import Counts, Goal, Ranking, best_cuts, best_of, case_losses, count, f_beta_goal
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
    # Intervals resample these groups or, where there are not several, single cases.
    group_column: str = ""
    # Out-of-fold probabilities on the training data, in the same columns.
    training: pd.DataFrame | None = None
    # Each model's average precision on cases that it trained on, where that was measured.
    training_precision: Mapping[str, float] | None = None
    # Real positives that never reached a model, such as All-Stars a filter removed.
    unscored: tuple[str, ...] = ()
    # Models that a user brought. Their names stay out of links, and are never read as Markdown.
    brought: tuple[str, ...] = ()
    # Two runs' cases can be paired only if this is equal, as it is for one uploaded table.
    population: str = ""

    @cached_property
    def truth(self) -> np.ndarray:
        return np.asarray(self.table[self.truth_column], dtype=bool)

    @cached_property
    def groups(self) -> np.ndarray:
        if self.group_column and self.table[self.group_column].nunique() > 1:
            return np.asarray(pd.factorize(self.table[self.group_column])[0])
        return np.arange(len(self.table))

    @cached_property
    def _intervals(self) -> dict[tuple[str, str, str | None], Interval]:
        return {}

    def scores(self, model: str) -> np.ndarray:
        return np.asarray(self.table[model], dtype=float)

    @cached_property
    def _scales(self) -> dict[str, Scale]:
        return {model: scale_of(self.scores(model)) for model in self.brought}

    def scale(self, model: str) -> Scale:
        return self._scales.get(model, PROBABILITY)

    def alike(self, model: str) -> Self:
        """With only the models that one threshold means the same for."""
        if not self.scale(model).is_probability:
            return replace(self, models={model: self.models[model]})
        kept = {key: name for key, name in self.models.items() if self.scale(key).is_probability}
        return replace(self, models=kept)

    def safe_name(self, model: str) -> str:
        return quote(self.models[model]) if model in self.brought else self.models[model]

    def link_name(self, model: str) -> str:
        """It stays the same when other models come and go."""
        return f"own-{digest(model.encode())[:6]}" if model in self.brought else model

    def counts(self, model: str, threshold: float | np.ndarray) -> Counts:
        return count(self.truth, self.scores(model), threshold)

    def about_the_unscored(self, model: str, threshold: float) -> str:
        """For wherever they count as misses, which they do not in the confusion matrix."""
        if not self.unscored:
            return ""
        return (
            f"The misses here are the {self.counts(model, threshold).misses:,} below the "
            f"threshold, plus {counted(len(self.unscored), self.words.positive)} "
            f"{self.words.unscored}."
        )

    def suggested_threshold(self, model: str, beta: float) -> float | None:
        """The threshold with the best F-beta, as `best_thresholds` chooses it."""
        found = self.best_thresholds(model, [f_beta_goal(beta)])
        return found[0] if found else None

    def best_thresholds(self, model: str, goals: Sequence[Goal]) -> list[float] | None:
        """One for each goal, chosen on the training data. None if there is none to choose on.

        Scores that a user brought come without training data, so theirs are chosen in hindsight.
        """
        if model in self.brought:
            return best_cuts(self.truth, self.scores(model), goals, self.scale(model).high)
        if self.training is None or model not in self.training:
            return None
        # Round steps are fine enough here, except where the scores are crowded at an end.
        thresholds = scale_of(self.training[model].to_numpy()).thresholds
        counts = count(self.training[self.truth_column], self.training[model], thresholds)
        return [best_of(thresholds, goal(counts)) for goal in goals]

    def thresholds_chosen_in(self, model: str) -> str:
        return "hindsight" if model in self.brought else "training"

    def f_beta_interval(self, model: str, threshold: float, beta: float) -> Interval:
        picked = self.scores(model) >= threshold
        return ratio_interval(
            (1 + beta**2) * (picked & self.truth), beta**2 * self.truth + picked, self.groups
        )

    def interval(self, score: str, model: str, minus: str | None = None) -> Interval:
        """One of SCORE_NAMES for a model, or its paired difference from another's."""
        key = (score, model, minus)
        if key not in self._intervals:
            self._intervals[key] = self._resample(score, model, minus)
        return self._intervals[key]

    def _resample(self, score: str, model: str, minus: str | None) -> Interval:
        signs = [(1, model), (-1, minus)] if minus else [(1, model)]
        if score in ("auc", "average_precision"):
            terms = [
                (sign, getattr(Ranking(self.truth, self.scores(name)), score))
                for sign, name in signs
            ]
            return bootstrap(lambda weights: sum(s * f(weights) for s, f in terms), self.groups)
        losses = [sign * case_losses(self.truth, self.scores(name))[score] for sign, name in signs]
        return mean_interval(np.sum(losses, axis=0), self.groups)

    def scoreboard(self, *scores: str, digits: int = 3) -> pd.DataFrame:
        """Each model's scores with their intervals, as text."""
        return pd.DataFrame(
            {"Model": name}
            | {SCORE_NAMES[score]: self.interval(score, model).text(digits) for score in scores}
            for model, name in self.models.items()
        )

    def __repr__(self) -> str:
        cases = counted(len(self.table), self.words.case)
        return f"<Predictions for {cases} by {', '.join(self.models)}>"
