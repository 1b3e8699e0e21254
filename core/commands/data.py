"""Fetch every data file, or copy them all into a mirror folder."""

import argparse
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from ..allstars import data
from ..allstars.building import latest
from ..allstars.building.league import describe_newest
from ..centuries.building.archive import holds_matches
from ..disk import cache_folder, write_atomically
from ..nba import feed
from ..nba.feed_status import feed_status
from ..sources.catalog import sources
from ..sources.fetch import fetch, fetch_all
from ..studies import SOURCE_GROUPS
from . import common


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
    # The one file without a hash is an archive of matches.
    get = partial(fetch, has_shape=holds_matches)
    for group in SOURCE_GROUPS:
        _save(group, fetch_all(sources(group), progress, get), mirror)
    _save_feed(arguments.to)
    if arguments.refresh:
        print(describe_newest(data.refresh(progress)))
        if arguments.to:
            _save("allstars-latest", latest.stored(), mirror)
    print(f"All in {mirror or cache_folder()}")


def _save(group: str, files: Mapping[str, bytes], mirror: Path | None) -> None:
    for source in sources(group):
        path = mirror / source.relative_path if mirror else source.cache_path
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, files[source.name])
    print(f"{group}: {sum(map(len, files.values())) / 1e6:.1f} MB")


def _save_feed(mirror: Path | None) -> None:
    """The season in progress changes daily, so a mirror's copy is only as new as this command."""
    season = feed.current_season()
    feed.update(season)
    for kind in feed.READERS:
        if mirror and (content := feed.newest_file(kind, season)):
            path = mirror / feed.source_of(kind, season).relative_path
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
    print("feed:", feed_status(feed.load(season), season, feed.league_day()) or "up to date")
