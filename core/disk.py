"""The project's own files, and the cache's: written whole or not at all, and checked when read."""

import hashlib
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

from . import DATA_FOLDER, ROOT

ABANDONED_AFTER_SECONDS = 3600
CHECKSUM_LENGTH = 16
# By name, because anything else may be saved beside them.
DATA_FILES = (
    "glossary.csv",
    "layouts.toml",
    "madness_regions.csv",
    "nba_teams.csv",
    "nicknames.csv",
    "published.toml",
    "roster_rules.csv",
    "sources.toml",
    "test_nations.csv",
)


def data_files() -> list[Path]:
    return [DATA_FOLDER / name for name in DATA_FILES]


def code_files(*patterns: str) -> list[Path]:
    """The project's files that match, without strays such as `._app.py` and `app copy.py`."""
    return sorted(
        path
        for pattern in patterns
        for path in ROOT.glob(pattern)
        if all(part.isidentifier() for part in path.relative_to(ROOT).with_suffix("").parts)
    )


def cache_folder() -> Path:
    return Path(os.environ.get("ALLSTAR_LAB_CACHE") or platformdirs.user_cache_dir("allstar-lab"))


def digest(*parts: bytes) -> str:
    each = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(each).hexdigest()[:CHECKSUM_LENGTH]


def file_stamp(path: Path) -> tuple[Path, int, int]:
    """Changes when the file does, and is far quicker than reading it."""
    with suppress(OSError):
        return path, path.stat().st_mtime_ns, path.stat().st_size
    return path, 0, 0


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the new one, whoever else is writing."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def keep(path: Path, content: bytes) -> None:
    """Cache a file if the disk allows; the app works without."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        for leftover in path.parent.glob(".*.partial"):
            if time.time() - leftover.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                leftover.unlink()


def keep_checked(path: Path, content: bytes) -> None:
    """`keep`, behind a checksum."""
    keep(path, digest(content).encode() + content)


def read_checked(path: Path) -> bytes | None:
    """What `keep_checked` wrote; None if it is missing, or any byte of it has changed."""
    with suppress(OSError), path.open("rb") as file:
        checksum, content = file.read(CHECKSUM_LENGTH), file.read()
        if checksum == digest(content).encode():
            return content
    return None
