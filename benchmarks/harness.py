"""Timing, verdicts, and a real server on loopback."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Self

import psutil
import requests

from core import ROOT
from core.allstars import data, study
from core.allstars.models import seven_classifiers
from core.allstars.settings import PAPER_MODELS, AllStarSettings

START_SECONDS = 300


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def all_star_run_seconds(repeats: int = 5) -> float:
    """One default run of the paper preset on the real seasons."""
    dataset = data.load()
    return seconds(lambda: study.run(dataset, AllStarSettings()), repeats)


def full_size_run(settings: AllStarSettings) -> study.AllStarRun:
    """The yardstick: larger models and four folds, on every row, with the training scores."""
    dataset, sizes = data.load(), settings.changed(folds=4, trees=40, rounds=30, epochs=20)
    models = seven_classifiers(sizes, (1, 1))
    models["random_forest"].set_params(max_samples=0.25)
    models["adaboost"].set_params(estimator__max_depth=2)
    # Given as a user's own, the models take no shortcuts.
    run = study.run(dataset, sizes, extra_models={name: models[name] for name in PAPER_MODELS})
    run.training_precision(dataset)
    return run


def full_size_seconds(repeats: int = 5) -> float:
    return seconds(lambda: full_size_run(AllStarSettings()), repeats)


def in_all_star_runs(work: Callable[[], object], repeats: int = 7) -> float:
    """The median ratio, timed turn about, because a shared machine's speed drifts."""
    return median(seconds(work) / full_size_seconds(1) for _ in range(repeats))


class Verdicts:
    def __init__(self) -> None:
        self._missed = 0

    def check(self, claim: str, is_met: bool) -> None:
        print(f"{'met   ' if is_met else 'MISSED'} {claim}", flush=True)
        self._missed += not is_met

    def exit(self) -> None:
        raise SystemExit(1 if self._missed else 0)


def resident_megabytes(process: psutil.Process) -> float:
    """The proportional set size of the process and all its children, which Linux reports."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += member.memory_full_info().pss
    return total / 1e6


class PeakMemory:
    """Watches a process and its children for as long as the block lasts."""

    def __init__(self, process: psutil.Process) -> None:
        self.megabytes = 0.0
        self._process, self._done = process, threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _watch(self) -> None:
        while not self._done.wait(0.2):
            self.megabytes = max(self.megabytes, resident_megabytes(self._process))


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process

    @property
    def url(self) -> str:
        return f"http://localhost:{self.port}"


@contextmanager
def serve(
    command: Sequence[str] = (sys.executable, "-m", "core"), folder: Path = ROOT, **variables: str
) -> Iterator[Server]:
    """A freshly started, offline app."""
    with socket.socket() as probe:
        probe.bind(("localhost", 0))
        port = probe.getsockname()[1]
    environment = {"ALLSTAR_LAB_OFFLINE": "1", "STREAMLIT_SERVER_HEADLESS": "true"} | variables
    with subprocess.Popen(
        [*command, "app", "--port", str(port)],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
    ) as process:
        server = Server(port, psutil.Process(process.pid))
        try:
            _wait_until_up(server)
            yield server
        finally:
            process.kill()


def _wait_until_up(server: Server) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError, requests.Timeout):
            if requests.get(f"{server.url}/_stcore/health", timeout=5).ok:
                return
        time.sleep(0.05)
    raise TimeoutError("The server did not start.")
