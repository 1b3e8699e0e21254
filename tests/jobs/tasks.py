"""Jobs for the queue's tests. The worker process imports them from here."""

import os
import time

from threadpoolctl import threadpool_info

from core.errors import LabError


def echo(value, progress):
    progress(0.5, "halfway")
    return value


def wait_for(path, progress):
    deadline = time.monotonic() + 600
    while not path.exists() and time.monotonic() < deadline:
        progress(0.1, "waiting")
        time.sleep(0.01)
    return path.exists()


def refuse(progress):
    raise LabError("No.")


def die(progress):
    os._exit(1)


def wait_in_silence(path, progress):
    """Like one long fit, which reports nothing until it ends."""
    progress(0.1, "waiting")
    return wait_for(path, lambda *step: None)


def most_threads(progress):
    return max(library["num_threads"] for library in threadpool_info())


def wait_with(dataset, path, progress):
    wait_for(path, progress)
    return dataset["rows"]["x"].sum()


def steps(count, name, *datasets, progress):
    for _ in range(count):
        progress(0.1, "waiting")
        time.sleep(0.01)
    return name
