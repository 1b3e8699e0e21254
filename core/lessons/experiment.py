"""A lesson's experiment, run with the very settings that its link and its task give."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from ..allstars import study
from ..allstars.analysis.two_features import watch_players
from ..allstars.settings import AllStarSettings, ModelsView
from ..charts.design import Picture
from ..evaluation.metrics import Counts
from ..evaluation.predictions import Predictions
from ..evaluation.training_steps import TrainingSteps
from ..sources.cache import Dataset
from ..views import Complexity, View
from .course import Lesson


@dataclass(frozen=True)
class Answer:
    # In Markdown, with no more than bold and paragraphs.
    text: str
    # A chart, or a drawing in SVG for a dark or a light page.
    picture: Picture | Callable[[bool], str]
    # It stands under the picture. The printed key has neither.
    what_to_notice: str = ""


@dataclass(frozen=True)
class Experiment:
    lesson: Lesson
    dataset: Dataset
    # Calls a function with its arguments. The app does so through its queue.
    compute: Callable[..., Any]

    def after(self) -> Self:
        """Once the student has done the task."""
        lesson = self.lesson
        return replace(self, lesson=replace(lesson, start={**lesson.start, **lesson.then}))

    @property
    def _query(self) -> Mapping[str, str]:
        return self.lesson.query | {"data": self.dataset.name}

    @property
    def settings(self) -> AllStarSettings:
        return AllStarSettings.from_query(self._query)

    @property
    def view(self) -> View:
        return View.from_query(self._query)

    @property
    def maps(self) -> ModelsView:
        return ModelsView.from_query(self._query)

    def run(self, settings: AllStarSettings | None = None) -> study.AllStarRun:
        run: study.AllStarRun = self.compute(study.run, self.dataset, settings or self.settings)
        return run

    def predictions(self) -> Predictions:
        return self.run().predictions

    def counts(self) -> Counts:
        return self.predictions().counts("hybrid", self.view.threshold)

    def on_the_maps(self, work: Callable[..., Any]) -> Any:
        x, y = self.maps.x or "points", self.maps.y or "team_win_pct"
        return self.compute(work, self.dataset, x, y, Complexity.among(vars(self.maps)))

    def trained(self) -> TrainingSteps:
        trained: TrainingSteps = self.on_the_maps(watch_players)
        return trained

    def two_scores(self, model: str) -> tuple[float, float]:
        """Its average precision in training, and held out."""
        training, held_out = self.trained().precisions[model][self.maps.step - 1]
        return training, held_out
