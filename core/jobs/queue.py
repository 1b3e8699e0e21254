"""One queue for all: equal requests share a job, short jobs go first, and clients alternate."""

import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from .. import malloc
from ..errors import LabError
from .capacity import most_workers
from .job import Job, Request
from .results import Results, shelf
from .worker import CancelledError, Worker

MOST_WAITING = 60
# A whole class may share one address.
MOST_FROM_ONE_CLIENT = 40
# A page that reruns lets go of its job for a moment; that must not cost it its place.
GRACE_SECONDS = 1.5
SPARE_WORKER_IDLE_SECONDS = 60


class JobQueue:
    def __init__(
        self,
        results: Results,
        workers: int | None = None,
        most_waiting: int = MOST_WAITING,
        most_from_one: int = MOST_FROM_ONE_CLIENT,
        grace_seconds: float = GRACE_SECONDS,
    ) -> None:
        """`workers` is the most at once; by default, what the machine allows."""
        self.started = self._turn = 0
        self._results, self._most_workers = results, workers
        self._most_waiting, self._most_from_one = most_waiting, most_from_one
        self._grace_seconds = grace_seconds
        self._jobs: dict[Request, Job] = {}
        # Each worker, and whether it is free.
        self._workers: dict[Worker, bool] = {}
        self._changed = threading.Condition()

    def warm_up(self) -> None:
        """Start the first worker before it is needed: its imports take as long as a run."""
        with self._changed:
            if not self._workers:
                self._add_worker()

    def cached(self, function: Callable[..., Any], *arguments: Hashable) -> Any:
        """The result if it is at hand, else None. Starts nothing."""
        return self._results.get((function, arguments))

    @contextmanager
    def watch(
        self,
        function: Callable[..., Any],
        *arguments: Hashable,
        client: str = "",
        is_long: bool = False,
    ) -> Iterator[Job]:
        """Run `function(*arguments, progress=...)`, for as long as anyone is watching."""
        request = (function, arguments)
        with self._changed:
            job = self._jobs.get(request) or self._admit(Job(request, client, is_long))
            job.watchers += 1
            self._staff()
            self._changed.notify_all()
        try:
            yield job
        finally:
            with self._changed:
                job.watchers -= 1
                job.unwatched_since = time.monotonic()

    def place(self, job: Job) -> int:
        """1 for the next to start; 0 if it has started, or a worker is free for it."""
        with self._changed:
            unserved = self._unserved()
            return unserved.index(job) + 1 if job in unserved else 0

    def _admit(self, job: Job) -> Job:
        job.value = self._results.get(job.request)
        if job.value is not None:
            job.finished.set()
            return job
        waiting = self._waiting()
        turns = [other.turn for other in waiting if other.client == job.client]
        if len(waiting) >= self._most_waiting or len(turns) >= self._most_from_one:
            raise LabError(
                f"The queue is full, with {len(waiting)} runs waiting. Try again in a minute."
            )
        job.turn = max(turns, default=self._turn) + 1
        self._jobs[job.request] = job
        return job

    def _is_wanted(self, job: Job) -> bool:
        return job.watchers > 0 or time.monotonic() - job.unwatched_since < self._grace_seconds

    def _waiting(self) -> list[Job]:
        self._jobs = {
            request: job
            for request, job in self._jobs.items()
            if job.is_running or self._is_wanted(job)
        }
        waiting = [job for job in self._jobs.values() if not job.is_running]
        return sorted(waiting, key=lambda job: (job.is_long, job.turn))

    def _unserved(self) -> list[Job]:
        return self._waiting()[sum(self._workers.values()) :]

    def _staff(self) -> None:
        while self._unserved() and len(self._workers) < (self._most_workers or most_workers()):
            self._add_worker()

    def _add_worker(self) -> None:
        worker, is_spare = Worker(), bool(self._workers)
        self._workers[worker] = True
        threading.Thread(target=self._work, args=(worker, is_spare), daemon=True).start()

    def _work(self, worker: Worker, is_spare: bool) -> None:
        worker.start()
        patience = SPARE_WORKER_IDLE_SECONDS if is_spare else None
        while True:
            with self._changed:
                if not (waiting := self._changed.wait_for(self._waiting, patience)):
                    del self._workers[worker]
                    break
                self._workers[worker] = False
                job = self._start(waiting[0])
            self._run(job, worker)
            del job, waiting
            malloc.release()
        worker.stop()

    def _start(self, job: Job) -> Job:
        job.is_running = True
        self.started += 1
        self._turn = max(self._turn, job.turn)
        return job

    def _let_short_jobs_through(self, host: Job, worker: Worker) -> None:
        """A long job stands still between two of its steps, while its worker runs short ones."""
        while self._is_wanted(host):
            with self._changed:
                short = [job for job in self._unserved() if not job.is_long]
                if not short:
                    return
                guest = self._start(short[0])
            host.step = (host.step[0], "Letting a shorter run go first")
            self._run(guest, worker, is_guest=True)

    def _run(self, job: Job, worker: Worker, *, is_guest: bool = False) -> None:
        function, arguments = job.request
        private, is_cancelled = job.private, False

        def report(*step: Any) -> bool:
            if job.is_long:
                self._let_short_jobs_through(job, worker)
            job.step = step
            return self._is_wanted(job)

        try:
            if private:
                job.value = pickle.loads(worker.run(function, private.arguments, report))
            else:
                fits = shelf("fits") if self._results.on_disk else None
                pickled = worker.run(function, arguments, report, fits)
                job.value = self._results.put(job.request, pickled)
        except CancelledError:
            is_cancelled = True
        except Exception as error:
            job.error = error
        with self._changed:
            self._workers[worker] = not is_guest
            if is_cancelled:
                # Someone may have asked again meanwhile; if not, the queue drops it.
                job.is_running = False
            else:
                del self._jobs[job.request]
                job.finished.set()
