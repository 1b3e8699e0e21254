"""A small host counts the memory that a process has freed but not given back."""

import ctypes
import sys


def release() -> None:
    """Return freed memory to the system. Only glibc needs asking, and only it can be asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
