"""Fetch every data file, or copy them all into a mirror folder."""

import argparse
from pathlib import Path

from ..sources.cache import cache_folder, write_atomically
from ..sources.catalog import sources
from ..sources.fetch import fetch_all
from . import common

GROUPS = ("allstars", "allstars-january", "games", "games-peers", "madness", "cricket")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", type=Path, metavar="FOLDER", help="build a mirror in this folder")


def execute(arguments: argparse.Namespace) -> None:
    progress = common.terminal_progress()
    for group in GROUPS:
        files = fetch_all(sources(group), progress)
        for source in sources(group):
            path = (arguments.to or cache_folder() / "files") / source.relative_path
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, files[source.name])
        print(f"{group}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")
    print(f"All in {arguments.to or cache_folder()}")
