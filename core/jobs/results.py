"""Finished results: the latest in memory, and many more on disk."""

import pickle
import threading
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from cachetools import LRUCache

from ..disk import cache_folder
from ..disk_cache import DiskCache
from .job import Private, Request

MEMORY_BYTES = 12_000_000
# Small results have a folder of their own, so that a few dozen runs cannot push out every season.
SMALL_RESULT_BYTES = 500_000
FOLDER_BYTES = {"small": 60_000_000, "large": 200_000_000}


def disk_cache(name: str) -> DiskCache:
    return DiskCache(cache_folder().absolute() / "results" / name, FOLDER_BYTES[name])


def any_on_disk() -> bool:
    return any(disk_cache("large").folder.glob("*.kept"))


class Results:
    def __init__(self, memory_bytes: int = MEMORY_BYTES, *, on_disk: bool = False) -> None:
        self.on_disk = on_disk
        self._latest: LRUCache[Hashable, tuple[Any, int]] = LRUCache(memory_bytes, lambda e: e[1])
        self._lock = threading.Lock()

    def get(self, request: Request) -> Any:
        """None if it is not at hand."""
        key = _key(request)
        with self._lock:
            if key in self._latest:
                return self._latest[key][0]
            if self.on_disk and isinstance(key, str):
                pickled = disk_cache("small").get(key) or disk_cache("large").get(key)
                return self._remember(key, pickled) if pickled else None
        return None

    def put(self, request: Request, pickled: bytes) -> Any:
        """Returns the result itself."""
        key = _key(request)
        if self.on_disk and isinstance(key, str):
            disk_cache("small" if len(pickled) < SMALL_RESULT_BYTES else "large").put(key, pickled)
        with self._lock:
            return self._remember(key, pickled)

    def _remember(self, key: Hashable, pickled: bytes) -> Any:
        value = pickle.loads(pickled)
        with suppress(ValueError):  # A result larger than the whole cache.
            self._latest[key] = (value, len(pickled))
        return value


def _key(request: Request) -> str | Request:
    """Text where that tells all, so that it outlasts a restart and keeps no data set alive."""
    function, arguments = request
    if all(map(_is_told_by_its_repr, arguments)):
        return f"{function.__module__}.{function.__qualname__}{arguments!r}"
    return request


def _is_told_by_its_repr(argument: object) -> bool:
    """Plain values, settings and data sets are. A fitted run is equal only to itself."""
    is_a_value = argument is None or type(argument).__hash__ is not object.__hash__
    return is_a_value and not isinstance(argument, Private)
