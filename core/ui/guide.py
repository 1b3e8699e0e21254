"""The guide on the page: hints beside the features, ideas above the dots, and the search."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..formats import counted
from ..guide.hints import Hints
from ..guide.ideas import Idea, ideas_from
from ..guide.search import Search, best_features
from ..runs.comparison import OperatingPoint
from ..runs.run import Run
from ..sources.cache import Dataset
from . import address
from .browser import Large
from .state import Form
from .training import compute_about, train_ahead

HINT_MEANING = "A number is an estimate of how a click would change the average precision."
NO_HINTS = "We estimate that no single click would change the score much."


@dataclass(frozen=True)
class FeatureChoice:
    """How a page reads and changes the features in use."""

    in_use: Callable[[], Sequence[str]]
    use: Callable[[Sequence[str]], None]
    # The call that trains on other features. An upload has none, since its runs are never kept.
    training: Callable[[Sequence[str]], tuple[Any, ...]] | None = None

    def follow(self, idea: Idea) -> None:
        self.use(idea.applied_to(self.in_use()))


def features_in_the_link(
    study: Callable[..., Run], dataset: Dataset, form: Form[Any]
) -> FeatureChoice:
    return FeatureChoice(
        in_use=lambda: form.value.features,
        use=lambda features: form.set(features=features),
        training=lambda features: (study, dataset, form.value.changed(features=features)),
    )


def gain_text(gain: float) -> str:
    return f"{gain:+.2f}".replace("-", "\N{MINUS SIGN}")


def send_hints(hints: Hints) -> None:
    """To the picker, which was drawn before the run was ready."""
    gains = {feature: gain_text(gain) for feature, gain in hints.worth_showing.items()}
    key = HINT_MEANING if gains else NO_HINTS
    data = {"page": address.page(), "inUse": hints.in_use, "gains": gains, "key": key}
    Large("hints", data).sent()


@dataclass(frozen=True)
class Guide:
    hints: Hints
    choice: FeatureChoice
    # Only while the visitor has it open.
    search: Search | None

    @property
    def ideas(self) -> list[Idea]:
        return ideas_from(self.hints)

    def step(self, search: Search, count: int) -> Idea:
        """The idea of using the search's first features."""
        features = list(search.table["feature"][:count])
        return Idea(self.hints.names[features[-1]], "only", features)

    def for_the_panel(self, point: OperatingPoint) -> dict[str, Any]:
        search = self.search and self._search_data(self.search, point)
        return {"ideas": [asdict(idea) for idea in self.ideas], "search": search}

    def _search_data(self, search: Search, point: OperatingPoint) -> dict[str, Any]:
        predictions = point.run.predictions
        now = predictions.largest_test_of(point.model).average_precision(point.model)
        rows = search.table.drop(columns="feature").fillna(0).to_dict("records")
        for count, row in enumerate(rows, start=1):
            row["idea"] = asdict(self.step(search, count))
        features = counted(len(self.hints.in_use), "feature")
        return {
            "answer": _answer(search, now),
            "steps": rows,
            "enough": search.enough,
            "now": {"label": f"{predictions.models[point.model]} now, {features}", "score": now},
            "guessing": {"label": "Guessing", "score": search.guessing},
        }

    def train_the_ideas_ahead(self, run: Run) -> None:
        if not self.choice.training:
            return
        ideas = self.ideas
        if self.search and self.search.enough:
            ideas = [self.step(self.search, self.search.enough), *ideas]
        calls = [self.choice.training(idea.applied_to(self.hints.in_use)) for idea in ideas]
        train_ahead([*calls, (best_features, run.candidates, run.settings)])


def _answer(search: Search, now: float) -> str:
    if not search.enough:
        return "The search found no features that do clearly better than guessing."
    score = search.table["score"][search.enough - 1]
    found = f"With {counted(search.enough, 'feature')}, the search scores {score:.2f}."
    verb = "already scores" if now >= score else "scores"
    return f"{found} Your model {verb} {now:.2f}."


def guide_for(run: Run, choice: FeatureChoice | None, *, is_searching: bool) -> Guide | None:
    if not (choice and run.hints):
        return None
    search = None
    if is_searching:
        search = compute_about(run, best_features, run.candidates, run.settings)
    return Guide(run.hints, choice, search)
