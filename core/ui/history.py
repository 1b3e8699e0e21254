"""The runs that a visitor has seen on a page, and those that the newest is compared with."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import pandas as pd

from ..disk import digest
from ..jobs.results import Results
from ..runs.comparison import Comparison, OperatingPoint, compared, what_is_held_out
from ..runs.run import Run

MOST_RUNS = 20
MOST_PRIVATE_ROWS = 300_000
SCORE = "Average precision"
# A session holds only its runs' keys. The runs are shared, and mostly on disk.
_SEEN = Results(memory_bytes=6_000_000, on_disk=True)


@dataclass(frozen=True)
class Entry:
    """A run as it was first seen. It is small, and is enough for the run's row in the table."""

    number: int
    title: str
    # Runs can be compared only if this is the same.
    held_out: tuple[object, ...]
    leading_model: str
    # Each model's name on screen, and its average precision.
    scores: dict[str, tuple[str, float]]
    # The key of the run that was on screen before it.
    earlier: str
    come_back: Callable[[], None]

    def score(self, model: str | None) -> tuple[str, float]:
        """None, or a model that this run lacks, stands for its leading model."""
        return self.scores.get(model or "", self.scores[self.leading_model])


@dataclass
class History:
    # By key, from the first run to the newest.
    entries: dict[str, Entry] = field(default_factory=dict)
    # Runs made from an upload, which must stay out of the shared cache.
    private: dict[str, Run] = field(default_factory=dict)
    shown: str = ""
    previous: str = ""
    # The run that the visitor wants every other compared with.
    chosen: str = ""
    # Which of the visitor's arrivals on the page saw the run in `shown`.
    arrival: int = 0
    comparisons: dict[tuple[str, str, str | None], Comparison] = field(default_factory=dict)

    def add(self, run: Run, come_back: Callable[[], None], arrival: int) -> None:
        key = key_of(run)
        if key != self.shown:
            # A run that a visitor finds on arrival, as in a lesson, is no change that he made.
            self.previous = self.shown if arrival == self.arrival else ""
        if self.run(key) is None:
            self._keep(key, run)
        self.shown, self.arrival = key, arrival
        if key not in self.entries:
            number = max((entry.number for entry in self.entries.values()), default=0) + 1
            self.entries[key] = _entry(run, number, self.previous, come_back)
            self._make_room()

    def follow(self, older: "History") -> None:
        """After a reload: put the older runs before ours."""
        ours, self.entries = self.entries, dict(older.entries)
        for key, entry in ours.items():
            number = max((entry.number for entry in self.entries.values()), default=0) + 1
            self.entries.setdefault(key, replace(entry, number=number))
        self.chosen = self.chosen or older.chosen
        if not self.shown:
            self.shown, self.arrival = older.shown, 0
        if self.shown == older.shown:
            self.previous = self.previous or older.previous
        self._make_room()

    @property
    def against(self) -> str:
        """The key of the run that the one on screen is compared with. Blank if there is none."""
        return self.chosen if self.chosen not in ("", self.shown) else self.previous

    def first_like(self, key: str) -> str:
        """The first run that was tested on the same data as this one."""
        held_out = self.entries[key].held_out
        return next(first for first, entry in self.entries.items() if entry.held_out == held_out)

    def compare(self, before: str, after: str, now: OperatingPoint) -> Comparison | None:
        """For the model on screen. None if the cache no longer has one of the runs."""
        question = before, after, _model_of(now)
        if question not in self.comparisons:
            one, other = self.run(before), self.run(after)
            if not (one and other):
                return None
            self.comparisons[question] = compared(now.of(one), now.of(other))
        return self.comparisons[question]

    def table(self, now: OperatingPoint) -> pd.DataFrame:
        """A row for each run, by its key, from the best down. Other tests' runs come last."""

        def place(key: str) -> tuple[bool, float]:
            entry = self.entries[key]
            is_other_test = entry.held_out != self.entries[self.shown].held_out
            return is_other_test, -entry.score(_model_of(now))[1]

        keys = sorted(self.entries, key=place)
        columns = ["Run", "Model", SCORE, "Against", "What changed", "Change", "Verdict"]
        return pd.DataFrame([self._row(key, now) for key in keys], keys, columns)

    def _row(self, key: str, now: OperatingPoint) -> dict[str, object]:
        entry = self.entries[key]
        name, score = entry.score(_model_of(now))
        number = f"{entry.number} (now)" if key == self.shown else f"{entry.number}"
        row = {"Run": number, "Model": name, SCORE: score, "What changed": f"Opened {entry.title}"}
        against = self.chosen or entry.earlier
        if against in ("", key) or not (comparison := self.compare(against, key, now)):
            return row
        row["Against"] = f"Run {self.entries[against].number}"
        row["What changed"] = comparison.what_changed
        if verdict := comparison.verdict:
            row |= {"Change": str(verdict.interval), "Verdict": verdict.word.capitalize()}
        return row

    def run(self, key: str) -> Run | None:
        run: Run | None = self.private.get(key) or (_SEEN.get((Run, (key,))) if key else None)
        return run

    def _keep(self, key: str, run: Run) -> None:
        # A copy of the predictions, without what they have worked out and remembered since.
        plain = replace(run.without_models(), predictions=replace(run.predictions))
        if run.recipe:
            _SEEN.put((Run, (key,)), pickle.dumps(plain))
        else:
            self.private[key] = plain

    def _needed(self) -> set[str]:
        """The first runs, the best ones, and those that are being compared."""
        held_out = self.entries[self.shown].held_out
        alike = {key: entry for key, entry in self.entries.items() if entry.held_out == held_out}
        best = {
            max(entries, key=lambda key: entries[key].score(model)[1])
            for entries in (self.entries, alike)
            for model in (None, *self.entries[self.shown].scores)
        }
        first = {next(iter(self.entries)), next(iter(alike))}
        return first | best | {self.shown, self.previous, self.chosen}

    def _make_room(self) -> None:
        """The oldest runs go first."""
        needed = self._needed()
        for key in [key for key in self.entries if key not in needed]:
            private_rows = sum(map(_rows, self.private.values()))
            if len(self.entries) > MOST_RUNS or private_rows > MOST_PRIVATE_ROWS:
                self._drop(key)

    def _drop(self, key: str) -> None:
        dropped = self.entries.pop(key)
        self.private.pop(key, None)
        self.comparisons = {keys: c for keys, c in self.comparisons.items() if key not in keys}
        for later, entry in self.entries.items():
            if entry.earlier == key:
                self.entries[later] = replace(entry, earlier=dropped.earlier)


def _entry(run: Run, number: int, earlier: str, come_back: Callable[[], None]) -> Entry:
    predictions = run.predictions
    scores = {
        model: (name, predictions.largest_test_of(model).average_precision(model))
        for model, name in predictions.models.items()
    }
    held_out = what_is_held_out(run)
    return Entry(number, run.title, held_out, predictions.headline, scores, earlier, come_back)


def _model_of(now: OperatingPoint) -> str | None:
    return None if now.model == now.run.predictions.headline else now.model


def key_of(run: Run) -> str:
    predictions = run.predictions
    about = repr([run.title, run.settings, list(predictions.models)]).encode()
    return digest(about, predictions.scores(predictions.headline).tobytes())


def _rows(run: Run) -> int:
    training = run.predictions.training
    return len(run.predictions.table) + (0 if training is None else len(training))
