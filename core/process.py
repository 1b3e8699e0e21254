"""Keep a process small and polite on a host that has little memory and few cores."""

import ctypes
import os
import sys

# glibc's numbers for its options, from malloc.h.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def _ask_glibc(name: str, *arguments: int) -> None:
    """Only glibc needs asking, and only it can be asked."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def release() -> None:
    """Return freed memory to the system."""
    _ask_glibc("malloc_trim", 0)


def keep_small() -> None:
    """For the app, the commands and their workers. A notebook's process is not ours."""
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
