"""Fetch every data file, or copy them all into a mirror folder."""

import argparse
from collections import Counter
from pathlib import Path

from ..allstars import data
from ..allstars.building import latest
from ..allstars.building.league import describe_newest
from ..centuries.building.archive import holds_matches
from ..disk import cache_folder, write_atomically
from ..errors import DataUnavailableError, LabError
from ..formats import counted
from ..nba import feed
from ..nba.feed_status import feed_status
from ..progress import Progress
from ..sources.catalog import Source, sources
from ..sources.download import failure
from ..sources.fetch import at_hand, fetch, fetch_all
from ..studies import SOURCE_GROUPS
from . import common

MOST_FAILURES = 4


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        type=Path,
        metavar="FOLDER",
        help="Copy the files into this folder, so that the app can run without the internet.",
    )
    parser.add_argument("--refresh", action="store_true", help="Fetch the newest NBA seasons too.")


def execute(arguments: argparse.Namespace) -> None:
    progress, mirror = common.terminal_progress(), arguments.to
    missing = [line for group in SOURCE_GROUPS for line in _save_group(group, mirror, progress)]
    _save_feed(mirror)
    if arguments.refresh:
        try:
            print(describe_newest(data.refresh(progress)))
        except DataUnavailableError as error:
            missing.append(str(error))
        if mirror and (files := latest.stored()):
            for source in sources("allstars-latest"):
                _write(mirror / source.relative_path, files[source.name])
    if missing:
        print("", "Missing:", *missing, sep="\n")
        raise LabError(
            f"{counted(len(missing), 'file')} could not be had, as listed above. The others are in "
            f"{mirror or cache_folder()}."
        )
    print(f"All in {mirror or cache_folder()}")


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)


def _save_group(group: str, mirror: Path | None, progress: Progress) -> list[str]:
    """Gives a line for each file that could not be had."""
    missing: list[str] = []
    failures = Counter[tuple[str, ...]]()

    def save(source: Source) -> bytes:
        publisher = source.relative_path.parts[:2]
        # A publisher that keeps failing is not waited for again.
        get = fetch if failures[publisher] < MOST_FAILURES else at_hand
        try:
            # The one file without a hash is an archive of matches.
            if not (content := get(source, holds_matches)):
                raise failure(source, "its publisher has failed too often.")
        except DataUnavailableError as error:
            failures[publisher] += 1
            missing.append(str(error))
            return b""
        _write(mirror / source.relative_path if mirror else source.cache_path, content)
        return content

    size = sum(map(len, fetch_all(sources(group), progress, save).values()))
    print(f"{group}: {size / 1e6:.1f} MB" + f", {len(missing)} missing" * bool(missing))
    return sorted(missing)


def _save_feed(mirror: Path | None) -> None:
    """The season in progress changes daily, so a mirror's copy is only as new as this command."""
    season = feed.current_season()
    feed.update(season)
    for kind in feed.READERS:
        if mirror and (content := feed.newest_file(kind, season)):
            _write(mirror / feed.source_of(kind, season).relative_path, content)
    status = feed_status(feed.load(season), season, feed.league_day()) or "up to date"
    print(f"feed: {status} {feed.last_failure(season)}".strip())
