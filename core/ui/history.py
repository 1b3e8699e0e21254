"""The runs that a visitor has seen on a page, and the one that the newest is compared with."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import pandas as pd

from ..disk import digest
from ..evaluation.intervals import Interval
from ..jobs.results import Results
from ..runs.comparison import OperatingPoint, comparison_row
from ..runs.run import Run
from . import address
from .visitors import belongings

MOST_RUNS = 20
MOST_PRIVATE_ROWS = 300_000
# A session holds only its runs' keys. The runs are shared, and mostly on disk.
_SEEN = Results(memory_bytes=6_000_000, on_disk=True)


@dataclass(frozen=True)
class Visit:
    """A run as it was first seen."""

    number: int
    # The key of the run that was on screen before it.
    earlier: str
    come_back: Callable[[], None]


@dataclass
class History:
    # By key, from the first run to the newest.
    visits: dict[str, Visit] = field(default_factory=dict)
    # Runs made from an upload, which must stay out of the shared cache.
    private: dict[str, Run] = field(default_factory=dict)
    shown: str = ""
    previous: str = ""
    # The run that the visitor wants every other compared with.
    chosen: str = ""
    arrival: int = 0

    def earlier(self, now: OperatingPoint, run: Run) -> tuple[OperatingPoint | None, str]:
        """What `run`, which is about to be drawn, is compared with. A chosen run is named."""
        key = _key(run)
        is_chosen = self.chosen in self.visits and self.chosen != key
        other = self._run(self.chosen if is_chosen else self._before(key))
        name = f"Against run {self.visits[self.chosen].number}" if is_chosen else ""
        return now.of(other) if other else None, name

    def _before(self, key: str) -> str:
        """A run that a visitor finds on arrival, as in a lesson, is no change that he made."""
        if key == self.shown:
            return self.previous
        return self.shown if self.arrival == address.arrivals() else ""

    def add(self, run: Run, come_back: Callable[[], None]) -> None:
        """Called once the run is drawn. A quicker click may stop the page before that."""
        key = _key(run)
        self.previous, self.shown, self.arrival = self._before(key), key, address.arrivals()
        if key not in self.visits or self._run(key) is None:
            self._keep(key, run)
            number = max((visit.number for visit in self.visits.values()), default=0) + 1
            self.visits.setdefault(key, Visit(number, self.previous, come_back))
        while len(self.visits) > MOST_RUNS:
            del self.visits[next(iter(self.visits))]

    def table(self, now: OperatingPoint) -> pd.DataFrame:
        """A row for each run, by its key, with every score at the threshold on screen."""
        rows = {}
        for key, visit in list(self.visits.items()):
            if run := self._run(key):
                against = self.chosen or visit.earlier
                earlier = self._run(against) if against != key and against in self.visits else None
                row = comparison_row(now.of(earlier or run), now.of(run))
                rows[key] = {
                    "Run": f"{visit.number} (now)" if key == self.shown else f"{visit.number}",
                    "Against": f"Run {self.visits[against].number}" if earlier else "",
                    "What changed": row["changed"] if earlier else run.title,
                    "Found": row["hits"],
                    "Wrong picks": row["wrong_picks"],
                    **{"Precision": row["precision"], "Recall": row["recall"]},
                    "F-beta": row["f_beta"],
                }
                if earlier and row["verdict"]:
                    change = Interval(row["change"], row["low"], row["high"])
                    rows[key] |= {"Change": str(change), "Verdict": row["verdict"].capitalize()}
        table = pd.DataFrame.from_dict(rows, orient="index")
        return table.reindex(columns=[*dict.fromkeys([*table, "Change", "Verdict"])])

    def _keep(self, key: str, run: Run) -> None:
        # A copy of the predictions, without what they have worked out and remembered since.
        plain = replace(run.without_models(), predictions=replace(run.predictions))
        if run.recipe:
            _SEEN.put((Run, (key,)), pickle.dumps(plain))
            return
        self.private[key] = plain
        while len(self.private) > 2 and sum(map(_rows, self.private.values())) > MOST_PRIVATE_ROWS:
            del self.private[next(iter(self.private))]

    def _run(self, key: str) -> Run | None:
        run: Run | None = self.private.get(key) or (_SEEN.get((Run, (key,))) if key else None)
        return run


def _key(run: Run) -> str:
    predictions = run.predictions
    about = repr([run.title, run.settings, list(predictions.models)]).encode()
    return digest(about, predictions.scores(predictions.headline).tobytes())


def _rows(run: Run) -> int:
    training = run.predictions.training
    return len(run.predictions.table) + (0 if training is None else len(training))


def history_of(name: str) -> History:
    """It is kept with the visitor's files, and so goes when he leaves."""
    history: History = belongings().results.setdefault(f"history:{name}", History())
    return history


def forget_history(name: str) -> None:
    belongings().results.pop(f"history:{name}", None)
