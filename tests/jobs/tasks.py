"""Jobs for the queue's tests. The worker process imports them from here."""

import os
import time

from threadpoolctl import threadpool_info

from core.errors import LabError


def echo(value, progress):
    progress(0.5, "halfway")
    return value


def work(seconds):
    """Unlike a sleep, this counts as work done."""
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def wait_for(path, progress, pause=work):
    deadline = time.monotonic() + 600
    while not path.exists() and time.monotonic() < deadline:
        progress(0.1, "waiting")
        pause(0.01)
    return path.exists()


def refuse(progress):
    raise LabError("No.")


def die(progress):
    os._exit(1)


def wait_in_silence(path, progress):
    """Like one long fit, which reports nothing until it ends."""
    progress(0.1, "waiting")
    return wait_for(path, lambda *step: None, time.sleep)


def most_threads(progress):
    return max(library["num_threads"] for library in threadpool_info())


def wait_with(dataset, path, progress):
    wait_for(path, progress)
    return dataset["rows"]["x"].sum()


def steps(count, name, *datasets, progress):
    for _ in range(count):
        progress(0.1, "waiting")
        work(0.01)
    return name


def on_a_slow_host(name, progress):
    """Little work, which takes long."""
    for _ in range(30):
        progress(0.1, "waiting")
        time.sleep(0.01)
    return name


def die_once(path, progress):
    if not path.exists():
        path.touch()
        os._exit(1)
    return "second try"


def zeros(count, progress):
    return bytes(count)
