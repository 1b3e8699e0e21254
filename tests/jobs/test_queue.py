import pickle
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pandas as pd
import pytest

from core.allstars import study
from core.errors import LabError
from core.jobs import results
from core.jobs.job import Private
from core.jobs.queue import MOST_JOBS_A_WORKER, JobQueue
from core.jobs.results import Results
from core.process import workers_for
from core.sources.cache import Dataset
from core.sources.set_aside import SetAside
from tests.jobs import tasks
from tests.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.subprocess


@pytest.fixture
def queue():
    return JobQueue(Results(1000), workers=1, most_waiting=2, grace_seconds=0, turn_seconds=600)


def result(queue, *request):
    with queue.watch(*request) as job:
        assert job.finished.wait(PATIENCE)
        return job.result()


def until_running(job):
    wait_until(lambda: job.step[1] == "waiting")


def test_equal_requests_run_once(queue, tmp_path):
    request = (tasks.wait_for, tmp_path / "go")
    with queue.watch(*request) as first, queue.watch(*request) as second:
        (tmp_path / "go").touch()
        assert first.result() and second.result()
    assert result(queue, *request)
    assert queue.started == 1


def test_places_refusal_and_leaving(queue, tmp_path):
    with queue.watch(tasks.wait_for, tmp_path / "go") as running:
        until_running(running)
        leaver = queue.watch(tasks.echo, "leaves")
        leaver.__enter__()
        with queue.watch(tasks.echo, "stays") as stayer:
            assert (queue.place(running), queue.place(stayer)) == (0, 2)
            with pytest.raises(LabError, match="queue is full"):
                result(queue, tasks.echo, "one too many")
            leaver.__exit__(None, None, None)
            assert queue.place(stayer) == 1
            (tmp_path / "go").touch()
            assert stayer.result() == "stays"
    assert queue.started == 2


def test_a_running_job_stops_when_nobody_waits(queue, tmp_path):
    with queue.watch(tasks.wait_for, tmp_path / "never") as abandoned:
        until_running(abandoned)
    assert result(queue, tasks.echo, 1) == 1
    assert not abandoned.finished.is_set()


def test_the_cache_is_bounded(queue):
    texts = [letter * 400 for letter in "abc"] + ["d" * 5000]
    assert [result(queue, tasks.echo, text) for text in texts] == texts
    kept = [queue.cached(tasks.echo, text) is not None for text in texts]
    assert kept == [False, True, True, False]


@pytest.mark.parametrize(("task", "message"), [(tasks.refuse, "No."), (tasks.die, "unexpectedly")])
def test_a_failure_is_reported_and_the_queue_goes_on(queue, task, message):
    with pytest.raises(LabError, match=message):
        result(queue, task)
    assert result(queue, tasks.echo, 2) == 2


def test_a_private_result_is_never_kept(queue):
    request = (tasks.echo, Private("one visitor", (["a table"],)))
    assert result(queue, *request) == ["a table"] and queue.cached(*request) is None


@pytest.mark.parametrize("task", [tasks.wait_for, tasks.wait_in_silence])
def test_a_short_job_does_not_wait_for_a_long_one(tmp_path, task):
    queue = JobQueue(Results(), workers=1, turn_seconds=0.2)
    with queue.watch(task, tmp_path / "go") as long:
        until_running(long)
        assert result(queue, tasks.echo, "short") == "short"
        with pytest.raises(LabError, match="No"):
            result(queue, tasks.refuse)
        assert not long.finished.is_set()
        (tmp_path / "go").touch()
        assert long.result()
    assert queue.started == 3


def test_no_number_of_long_jobs_blocks_a_short_one_and_each_still_ends(tmp_path):
    queue = JobQueue(Results(), workers=1, turn_seconds=0.1)
    with ExitStack() as tabs:
        long = [tabs.enter_context(queue.watch(tasks.wait_for, tmp_path / n)) for n in "abcd"]
        assert result(queue, tasks.echo, "short") == "short"
        assert sum(job.is_running for job in long) <= MOST_JOBS_A_WORKER
        for name in "abcd":
            (tmp_path / name).touch()
        assert all(job.result() for job in long)


def test_two_large_jobs_never_share_a_worker_and_the_long_one_gives_way(tmp_path):
    large = Dataset("large", "1", SetAside({"rows": pd.DataFrame({"x": [1, 2]})}))
    queue = JobQueue(Results(), workers=1, turn_seconds=0.1)
    with queue.watch(tasks.wait_with, large, tmp_path / "long") as long:
        until_running(long)
        with queue.watch(tasks.wait_with, large, tmp_path / "short") as short:
            until_running(short)
            assert not long.is_running
            (tmp_path / "short").touch()
            assert short.result() == 3
        (tmp_path / "long").touch()
        assert long.result() == 3
    assert queue.started == 3


@pytest.mark.parametrize("is_large", [False, True])
def test_a_long_job_ends_under_an_endless_stream_of_short_ones(is_large):
    data = [Dataset("large", "1", SetAside({"rows": pd.DataFrame({"x": [1]})}))] * is_large
    queue, numbers = JobQueue(Results(), workers=1, turn_seconds=0.1), count()
    with queue.watch(tasks.steps, 120, "long", *data) as long, ThreadPoolExecutor(3) as visitors:

        def keep_asking():
            while not long.finished.is_set() and (number := next(numbers)) < 600:
                result(queue, tasks.steps, 2, number, *data)

        until_running(long)
        for visitor in [visitors.submit(keep_asking) for _ in range(3)]:
            visitor.result()
        assert long.finished.is_set() and 3 < next(numbers) < 600


def test_a_worker_that_cannot_start_is_reported_and_tried_again(queue, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", "/no/such/python")
        queue.warm_up()
        with pytest.raises(LabError, match="could not start"):
            result(queue, tasks.echo, 1)
    assert result(queue, tasks.echo, 1) == 1


def test_every_job_has_one_thread(queue):
    assert result(queue, tasks.most_threads) == 1


def test_a_second_worker_starts_when_there_is_a_queue(tmp_path):
    queue = JobQueue(Results(), workers=2, grace_seconds=0)
    with queue.watch(tasks.wait_for, tmp_path / "never") as first:
        assert queue.place(first) == 0
        until_running(first)
        assert result(queue, tasks.echo, 1) == 1


@pytest.mark.parametrize(
    ("cores", "megabytes", "workers"), [(2, 690, 1), (2, 2700, 2), (1, 8000, 1), (64, 1350, 3)]
)
def test_workers_fit_the_machine(cores, megabytes, workers):
    assert workers_for(cores, megabytes * 10**6) == workers


def after_a_restart(*request):
    return Results(on_disk=True).get((request[0], request[1:]))


def test_results_outlast_a_restart_but_not_damage_or_new_code(empty_machine, monkeypatch):
    result(JobQueue(Results(on_disk=True)), tasks.echo, "kept")
    assert after_a_restart(tasks.echo, "kept") == "kept"
    assert after_a_restart(tasks.echo, "other") is None
    with monkeypatch.context() as patch:
        patch.setattr("core.disk_cache.code_version", lambda: "next")
        assert after_a_restart(tasks.echo, "kept") is None
    (path,) = empty_machine.rglob("*.kept")
    path.write_bytes(path.read_bytes().replace(b"kept", b"lost"))
    assert after_a_restart(tasks.echo, "kept") is None


def test_large_results_are_bounded_and_never_push_out_small_ones(empty_machine, monkeypatch):
    monkeypatch.setitem(results.FOLDER_BYTES, "large", 3_000_000)
    kept = Results(on_disk=True)
    kept.put((tasks.echo, ("a season",)), pickle.dumps("small"))
    for run in range(20):
        kept.put((tasks.echo, (run,)), pickle.dumps(bytes(600_000)))
    assert after_a_restart(tasks.echo, "a season") == "small"
    assert sum(path.stat().st_size for path in empty_machine.rglob("*.kept")) < 3_000_000


def test_a_run_is_kept_on_disk_but_never_one_from_an_upload(empty_machine, demo_seasons, quick):
    queue = JobQueue(Results(on_disk=True))
    result(queue, study.run, Private("one visitor", (demo_seasons, quick())))
    assert not list(empty_machine.rglob("*.kept"))
    shared = result(queue, study.run, demo_seasons, quick(trees=6))
    assert len(list(empty_machine.rglob("*.kept"))) == 1
    afresh = study.run(demo_seasons, quick(trees=6))
    assert shared.predictions.table.equals(afresh.predictions.table)


def test_a_visitors_next_change_stops_his_last_job_at_once_unless_another_wants_it(tmp_path):
    queue = JobQueue(Results(), workers=1, grace_seconds=600, turn_seconds=600)
    first, second = ((tasks.wait_for, tmp_path / name) for name in ("never", "go"))
    (tmp_path / "go").touch()
    with queue.watch(*first, visitor="ann") as job, queue.watch(*first, visitor="bo"):
        until_running(job)
    assert not queue.change_of_mind(*first, visitor="ann")
    assert queue.change_of_mind(*second, visitor="ann")
    with queue.watch(*second, visitor="ann") as next_job:
        assert queue.place(next_job) == 1
        queue.change_of_mind(*second, visitor="bo")
        assert next_job.finished.wait(PATIENCE) and not job.finished.is_set()


def test_an_idle_queue_works_ahead_and_gives_way_at_once(queue, tmp_path):
    slow, quick = (tasks.wait_for, (tmp_path / "go",)), (tasks.echo, ("ahead",))
    queue.run_when_idle([slow, quick], visitor="Ann")
    # With one worker and endless turns, this would wait for ever behind an ordinary job.
    assert result(queue, tasks.echo, "asked for") == "asked for"
    assert queue.cached(tasks.echo, "ahead") is None
    (tmp_path / "go").touch()
    wait_until(lambda: queue.cached(tasks.echo, "ahead"))
    assert queue.cached(tasks.wait_for, tmp_path / "go") and queue.started == 1


def test_a_suggestion_that_is_asked_for_is_an_ordinary_job(queue, tmp_path):
    queue.run_when_idle([(tasks.wait_for, (tmp_path / "go",))], visitor="Ann")
    with queue.watch(tasks.wait_for, tmp_path / "go") as job:
        until_running(job)
        with queue.watch(tasks.echo, "later") as later:
            assert queue.place(later) == 1
            (tmp_path / "go").touch()
            assert job.result() and later.result()


def test_a_slow_host_restarts_no_short_job():
    queue = JobQueue(Results(), workers=1, turn_seconds=0.05)
    with ExitStack() as tabs:
        jobs = [tabs.enter_context(queue.watch(tasks.on_a_slow_host, name)) for name in "abcde"]
        assert [job.result() for job in jobs] == list("abcde")
    assert queue.started == 5


def test_a_job_is_tried_once_more_when_its_worker_dies(queue, tmp_path):
    assert result(queue, tasks.die_once, tmp_path / "died") == "second try"
    with pytest.raises(LabError, match="stopped unexpectedly"):
        result(queue, tasks.die)
    assert queue.started == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_result_arrives_whole_from_a_worker_that_a_host_keeps_pausing(queue, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    result(queue, tasks.echo, "started")
    (worker,) = queue._workers
    with queue.watch(tasks.zeros, 100_000_000) as job:
        for _ in range(5000):
            if job.finished.wait(0.002):
                break
            worker._process.send_signal(signal.SIGSTOP)
            worker._process.send_signal(signal.SIGCONT)
        assert job.finished.wait(30) and len(job.result()) == 100_000_000 and queue.started == 2
