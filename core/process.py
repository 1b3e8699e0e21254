"""Fit a small host: how many workers it can have, and how to keep each process small."""

import ctypes
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

# glibc's numbers for its options, from malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8

# The server and its first worker, with every page open.
BASE_BYTES = 700_000_000
WORKER_BYTES = 300_000_000
MOST_WORKERS = 4
CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def _ask_glibc(name: str, *arguments: int) -> None:
    """Only glibc needs asking, and only it can be asked."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def release() -> None:
    """Return freed memory to the system."""
    _ask_glibc("malloc_trim", 0)


def keep_small() -> None:
    """For the app and its workers, which stay. It slows work on large arrays by up to half."""
    # Arrow's own allocator would keep about 100 MB that the tables no longer use.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Each thread would get a heap of its own, which `release` cannot shrink.
    _ask_glibc("mallopt", M_ARENA_MAX, 1)
    # An array of this size gets pages of its own, so it leaves no hole when it goes.
    _ask_glibc("mallopt", M_MMAP_THRESHOLD, 256_000)
    _ask_glibc("mallopt", M_TRIM_THRESHOLD, 2_000_000)


def use_one_thread() -> None:
    """For the app, the commands and their workers. It must come before NumPy is imported."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"


def workers_for(cores: int, memory_bytes: int) -> int:
    """A run uses one core."""
    return max(1, min(MOST_WORKERS, cores, 1 + (memory_bytes - BASE_BYTES) // WORKER_BYTES))


@cache
def most_workers() -> int:
    if chosen := os.environ.get("ALLSTAR_LAB_WORKERS"):
        return max(1, int(chosen))
    # Only now, because they would delay the first page's frame.
    import joblib
    import psutil

    # Half of a whole machine, which has other work too; all of a container's share.
    limits = [psutil.virtual_memory().total // 2]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return workers_for(joblib.cpu_count(), min(limits))
