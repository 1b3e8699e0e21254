"""The list of files that can be downloaded, and the published figures to compare with."""

import os
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from .. import DATA_FOLDER, ROOT
from ..disk import cache_folder, digest

UNPINNED_SIZE_CAP = 100_000_000
PINNED_ON_GITHUB = re.compile(
    r"https://raw\.githubusercontent\.com/([^/]+/[^/]+)/([0-9a-f]{40})/(.+)"
)


@dataclass(frozen=True)
class Source:
    """One file. Without a hash it changes over time, and its reader checks its shape."""

    name: str
    url: str
    size_cap: int = UNPINNED_SIZE_CAP
    sha256: str | None = None
    # Another place with the same bytes.
    second_url: str = ""

    @property
    def relative_path(self) -> PurePosixPath:
        """Its place in a mirror: <host>/<path>."""
        parts = urlsplit(self.url)
        return PurePosixPath(f"{parts.hostname}{unquote(parts.path)}")

    @property
    def advice(self) -> str:
        """For when it cannot be downloaded."""
        place = (mirror_folder() / self.relative_path).resolve()
        return f"You can also get `{self.url}` with a browser, and save it as `{place}`."

    @property
    def cache_path(self) -> Path:
        """Short, because Windows allows a whole path only 260 characters."""
        return cache_folder() / "files" / digest(self.url.encode())


@cache
def _read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA_FOLDER / name).read_text(encoding="utf-8"))


def publishers() -> list[dict[str, Any]]:
    return list(_read_toml("sources.toml")["publisher"])


def credits_for(study: str) -> list[str]:
    groups = {
        "allstars": ("allstars", "game-logs"),
        "challenge": ("allstars",),
    }
    return [
        f"{publisher['credit']} ({publisher['home']}; licence: {publisher['licence']})"
        for publisher in publishers()
        if publisher["group"].startswith(groups.get(study, study))
    ]


def published(study: str) -> dict[str, Any]:
    """A paper's own figures, with its citation."""
    return dict(_read_toml("published.toml")[study])


def _at_jsdelivr(url: str) -> str:
    match = PINNED_ON_GITHUB.fullmatch(url)
    return match.expand(r"https://cdn.jsdelivr.net/gh/\1@\2/\3") if match else ""


def sources(group: str) -> list[Source]:
    return [
        Source(
            unquote(file["path"]),
            publisher["base"] + file["path"],
            file.get("bytes", UNPINNED_SIZE_CAP),
            file.get("sha256"),
            _at_jsdelivr(publisher["base"] + file["path"]),
        )
        for publisher in publishers()
        if publisher["group"] == group
        for file in publisher["files"]
    ]


def mirror_folder() -> Path:
    if named := os.environ.get("ALLSTAR_LAB_MIRROR"):
        return Path(named)
    listed: Path = ROOT / _read_toml("sources.toml")["mirror"]
    return listed if listed.is_dir() else cache_folder() / "mirror"
