"""Finished work on disk, so that a restart or another worker need not do it again."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from .disk import code_files, data_files, digest, keep_checked, read_checked

LIBRARIES = ("numpy", "pandas", "pyarrow", "scikit-learn", "scipy")


@cache
def code_version() -> str:
    """Changes with anything that could change a result, or the way it is pickled."""
    files = [*code_files("core/**/*.py"), *data_files()]
    versions = " ".join([__name__, sys.version, *map(version, LIBRARIES)])
    return digest(versions.encode(), *(path.read_bytes() for path in files))


@dataclass(frozen=True)
class DiskCache:
    """A folder of bounded size. What has gone longest unused makes room."""

    folder: Path
    most_bytes: int

    def get(self, key: str) -> bytes | None:
        if (content := read_checked(self._path(key))) is not None:
            with suppress(OSError):
                self._path(key).touch()
        return content

    def put(self, key: str, content: bytes) -> None:
        if len(content) > self.most_bytes / 4:
            return
        keep_checked(self._path(key), content)
        # Another process may be tidying too.
        with suppress(OSError):
            room, files = self.most_bytes, {p: p.stat() for p in self.folder.glob("*.kept")}
            for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
                room -= files[path].st_size
                if room < 0:
                    path.unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"{digest(code_version().encode(), key.encode())}.kept"
