"""One line for all. The job at its front has a turn, and goes to the back if it is not done.

A newcomer joins at the back too, so only those who came during a job's last turn can pass it.
Equal requests share a job. While nobody is waiting, the queue works on what may be asked for next.
"""

import math
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from .. import process
from ..errors import LabError
from ..process import most_workers
from .job import Job, Request
from .results import Results
from .worker import CancelledError, CrashError, Worker

MOST_WAITING = 60
# A page that reruns lets go of its job for a moment; that must not cost it its place.
GRACE_SECONDS = 1.5
SPARE_WORKER_IDLE_SECONDS = 60
# Long enough for a default run, even beside another job's fit that cannot stop.
TURN_SECONDS = 1.0
# A job that stands still keeps its memory, so a worker holds only so many, and one large one.
MOST_JOBS_A_WORKER = 3
# After so many turns' work, a job that keeps a newcomer out stops and starts again. That happens
# once. Work is counted in processor time, so that a busy host does not make every run look long.
TURNS_BEFORE_RESTART, TURNS_BEFORE_A_LARGE_RESTART = 2, 10
TICK_SECONDS = 0.1
MOST_SUGGESTIONS = 12
# It stands for the watcher of a job that nobody has asked for yet.
WHILE_IDLE = (object(), None)


def _in_the_way(jobs: list[Job], newcomer: Job) -> list[Job]:
    """Those of a worker's jobs of which one must end before the newcomer has room."""
    if newcomer.is_large and (large := [job for job in jobs if job.is_large]):
        return large
    if len(jobs) >= MOST_JOBS_A_WORKER:
        return jobs
    # The last place is kept for a job that can still be asked to give it up.
    staying = [job for job in jobs if job.has_given_way]
    return staying if newcomer.has_given_way and len(staying) >= MOST_JOBS_A_WORKER - 1 else []


def _place_in_line(job: Job) -> float:
    return math.inf if job.suggested_to else job.in_line_since


def _asked_for(jobs: list[Job]) -> list[Job]:
    """A suggested job stops as soon as another comes, so it is in nobody's way."""
    return [job for job in jobs if not job.suggested_to]


class JobQueue:
    def __init__(
        self,
        results: Results,
        workers: int | None = None,
        most_waiting: int = MOST_WAITING,
        grace_seconds: float = GRACE_SECONDS,
        turn_seconds: float = TURN_SECONDS,
    ) -> None:
        """`workers` is the most at once; by default, what the machine allows."""
        self.started = 0
        self._results, self._most_workers, self._most_waiting = results, workers, most_waiting
        self._grace_seconds, self._turn_seconds = grace_seconds, turn_seconds
        self._jobs: dict[Request, Job] = {}
        # Each with its visitor. The next to start is on the right.
        self._suggestions: deque[tuple[Hashable, Request]] = deque(maxlen=MOST_SUGGESTIONS)
        # Each worker, and the jobs that it has started.
        self._workers: dict[Worker, list[Job]] = {}
        self._last_busy = time.monotonic()
        self._changed = threading.Condition()
        threading.Thread(target=self._keep_time, daemon=True).start()

    def warm_up(self) -> None:
        """Start the first worker before it is needed: its imports take as long as a run."""
        with self._changed, suppress(LabError):
            if not self._workers:
                self._add_worker().start()

    def cached(self, function: Callable[..., Any], *arguments: Hashable) -> Any:
        """The result if it is at hand, else None. Starts nothing."""
        return self._results.get((function, arguments))

    @contextmanager
    def watch(
        self, function: Callable[..., Any], *arguments: Hashable, visitor: Hashable = None
    ) -> Iterator[Job]:
        """Run `function(*arguments, progress=...)`, for as long as anyone is watching."""
        request, watcher = (function, arguments), (visitor, object())
        with self._changed:
            job = self._jobs.get(request) or self._admit(Job(request))
            self._put_suggestions_aside(but=job)
            job.wanted_until[watcher] = math.inf
            self._dispatch()
        try:
            yield job
        finally:
            with self._changed:
                if watcher in job.wanted_until:
                    job.wanted_until[watcher] = time.monotonic() + self._grace_seconds

    def run_when_idle(self, requests: Sequence[Request], visitor: Hashable) -> None:
        """Work on these in turn while no other job is wanted. They replace the visitor's last."""
        with self._changed:
            others = [entry for entry in self._suggestions if entry[0] != visitor]
            self._suggestions.clear()
            self._suggestions.extend([*others, *((visitor, one) for one in reversed(requests))])
            self._dispatch()

    def _put_suggestions_aside(self, but: Job) -> None:
        """Someone is now waiting for `but`, which may itself have started as a suggestion."""
        for job in self._jobs.values():
            if job.wanted_until.pop(WHILE_IDLE, None) and job is not but:
                self._suggestions.append((job.suggested_to, job.request))
        if but.suggested_to:
            but.suggested_to, but.in_line_since = None, time.monotonic()

    def _admit_a_suggestion(self) -> None:
        while self._suggestions and not self._jobs:
            visitor, request = self._suggestions.pop()
            self._admit(Job(request, suggested_to=visitor, wanted_until={WHILE_IDLE: math.inf}))

    def change_of_mind(
        self, function: Callable[..., Any], *arguments: Hashable, visitor: Hashable
    ) -> bool:
        """Give up at once what the visitor asked of this function before. True if there was any."""
        with self._changed:
            given_up = [
                job.wanted_until.pop(watcher)
                for request, job in self._jobs.items()
                if request[0] is function and request[1] != arguments
                for watcher in list(job.wanted_until)
                if watcher[0] == visitor
            ]
        return bool(given_up)

    def place(self, job: Job) -> int:
        """1 for the next to start; 0 if it has started."""
        with self._changed:
            waiting = self._waiting()
            return waiting.index(job) + 1 if job in waiting else 0

    def _admit(self, job: Job) -> Job:
        job.value = self._results.get(job.request)
        if job.value is not None:
            job.finished.set()
        elif (waiting := len(self._waiting())) >= self._most_waiting:
            raise LabError(
                f"The queue is full, with {waiting} runs waiting. Try again in a minute."
            )
        else:
            self._jobs[job.request] = job
        return job

    def _is_wanted(self, job: Job) -> bool:
        return time.monotonic() < max(job.wanted_until.values(), default=0)

    def _waiting(self) -> list[Job]:
        self._jobs = {
            request: job
            for request, job in self._jobs.items()
            if job.is_running or self._is_wanted(job)
        }
        waiting = [job for job in self._jobs.values() if not job.is_running]
        return sorted(waiting, key=_place_in_line)

    def _keep_time(self) -> None:
        """A turn can end while a job says nothing, so the queue looks at the clock by itself."""
        with self._changed:
            while True:
                self._changed.wait(TICK_SECONDS if self._jobs else SPARE_WORKER_IDLE_SECONDS / 4)
                self._dispatch()
                if self._jobs:
                    self._last_busy = time.monotonic()
                elif time.monotonic() - self._last_busy > SPARE_WORKER_IDLE_SECONDS:
                    for spare in list(self._workers)[1:]:
                        del self._workers[spare]
                        spare.stop()

    def _dispatch(self) -> None:
        self._admit_a_suggestion()
        waiting = self._waiting()
        for jobs in map(_asked_for, self._workers.values()):
            # A job that has had its worker to itself gets only half a turn, so it soon gives way.
            if jobs and (waiting or jobs[1:]):
                turn = self._turn_seconds if jobs[1:] else self._turn_seconds / 2
                min(jobs, key=_place_in_line).end_turn_after(turn)
        for job in waiting:
            if worker := self._worker_for(job):
                job.is_running, job.must_restart, job.started_at = True, False, time.monotonic()
                self._workers[worker].append(job)
                self.started += not job.suggested_to
                threading.Thread(target=self._run, args=(job, worker), daemon=True).start()
            elif not job.has_given_way:
                self._make_room_for(job)
        self._changed.notify_all()

    def _add_worker(self) -> Worker:
        self._workers[worker := Worker()] = []
        return worker

    def _worker_for(self, newcomer: Job) -> Worker | None:
        """A free worker, or a new one, or else one with room whose jobs are all behind it."""
        busy = [(worker, _asked_for(jobs)) for worker, jobs in self._workers.items()]
        least_busy_first = sorted(busy, key=lambda item: len(item[1]))
        if least_busy_first and not least_busy_first[0][1]:
            return least_busy_first[0][0]
        if len(self._workers) < (self._most_workers or most_workers()):
            return self._add_worker()
        for worker, jobs in least_busy_first:
            is_next = newcomer.in_line_since < min(map(_place_in_line, jobs))
            if is_next and not _in_the_way(jobs, newcomer):
                return worker
        return None

    def _make_room_for(self, newcomer: Job) -> None:
        """Stop the one job that has least to lose, unless one is stopping already."""
        busy = map(_asked_for, self._workers.values())
        blockers = [job for jobs in busy for job in _in_the_way(jobs, newcomer)]
        if any(job.must_restart for job in blockers):
            return
        if can_give_way := [job for job in blockers if not job.has_given_way]:
            latest = max(can_give_way, key=lambda job: job.started_at)
            turns = TURNS_BEFORE_A_LARGE_RESTART if latest.is_large else TURNS_BEFORE_RESTART
            if latest.work_seconds >= turns * self._turn_seconds:
                latest.must_restart = latest.has_given_way = True
                latest.end_turn_after(0)

    def _may_go_on(self, job: Job, worker: Worker) -> bool:
        """Between two of its steps, a job stands still for as long as another is ahead of it."""
        job.clock.stop()

        def must_stop() -> bool:
            return job.must_restart or not self._is_wanted(job)

        with self._changed:
            self._changed.notify_all()
            while not must_stop() and job is not min(self._workers[worker], key=_place_in_line):
                job.step = (job.step[0], "Taking turns with other runs")
                self._changed.wait(TICK_SECONDS)
            job.clock.start()
            return not must_stop()

    def _run(self, job: Job, worker: Worker) -> None:
        function, arguments = job.request
        private, starts_again = job.private, False

        def report(work_seconds: float, step: tuple[Any, ...]) -> bool:
            job.work_seconds = work_seconds
            goes_on, job.step = self._may_go_on(job, worker), step
            return goes_on

        try:
            if private:
                job.value = pickle.loads(worker.run(function, private.arguments, report))
            else:
                pickled = worker.run(function, arguments, report)
                job.value = self._results.put(job.request, pickled)
        except CancelledError:
            starts_again = True
        except CrashError as error:
            # Another job may have killed the worker, so each gets a second try.
            starts_again = not job.has_crashed
            job.has_crashed, job.error = True, None if starts_again else error
        except Exception as error:
            job.error = error
        job.clock.stop()
        with self._changed:
            self._workers[worker].remove(job)
            if starts_again:
                # If anyone still wants it, it starts again; if not, the queue drops it.
                job.is_running = False
            else:
                del self._jobs[job.request]
                job.finished.set()
            self._dispatch()
        process.release()
