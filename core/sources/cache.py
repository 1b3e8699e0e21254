"""A study's tidy tables, built once and kept as Parquet."""

import io
import pickle
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import pandas as pd

from .. import ROOT, process
from ..disk import (
    cache_folder,
    code_files,
    data_files,
    digest,
    file_stamp,
    keep_checked,
    read_checked,
)
from ..disk_cache import DiskCache
from .catalog import mirror_folder
from .set_aside import SetAside

Tables = Mapping[str, pd.DataFrame]
# The games and the cricket are above this, and take some 40 MB each.
LARGE_CELLS = 3_000_000
DEMO_BYTES = 100_000_000


@dataclass(frozen=True)
class Dataset:
    """A study's tidy tables. Equal versions mean equal contents."""

    name: str
    version: str
    tables: Tables = field(compare=False, repr=False)
    # A note on each part that could not be had, and on what that changes. Every run repeats them.
    missing: tuple[str, ...] = ()

    def __getitem__(self, table: str) -> pd.DataFrame:
        return self.tables[table]

    @property
    def is_demo(self) -> bool:
        return self.name == "demo"

    @property
    def is_set_aside(self) -> bool:
        return isinstance(self.tables, SetAside)

    def set_aside_if_large(self) -> "Dataset":
        is_large = sum(table.size for table in self.tables.values()) > LARGE_CELLS
        # On a full disk, the tables stay in memory.
        with suppress(OSError):
            return replace(self, tables=SetAside(self.tables)) if is_large else self
        return self

    def columns(self, table: str, names: list[str]) -> pd.DataFrame:
        """For a page, which should not read the whole of a table that is set aside."""
        if isinstance(self.tables, SetAside):
            return self.tables.read(table, names)
        return self[table][names]


def refreshed_path() -> Path:
    """Where the seasons that a user asked to add are kept."""
    return cache_folder() / "latest-seasons.zip"


def inputs_version() -> Hashable:
    """Changes with whatever a data set is built from, other than the code and pinned files."""
    return file_stamp(refreshed_path()), mirror_folder()


@cache
def _code_version(study: str) -> str:
    """Changes with the data files, and with any code that this study could import."""
    studies = {path.parent.name for path in code_files("core/*/study.py")}
    unreachable = {"ui", "commands", *studies} - {study}
    code = [
        path
        for path in code_files("core/**/*.py")
        if path.relative_to(ROOT / "core").parts[0] not in unreachable
    ]
    return digest(*(path.read_bytes() for path in [*code, *data_files()]))


def demo_dataset(study: str, name: str, simulate: Callable[[], Tables]) -> Dataset:
    """Simulating takes up to a second, so the tables are pickled into the cache."""
    kept = DiskCache(cache_folder() / "tables" / "demo", DEMO_BYTES)
    key = f"{study} {name}"
    if not (pickled := kept.get(key)):
        pickled = pickle.dumps(simulate())
        kept.put(key, pickled)
    return Dataset("demo", _code_version(study), pickle.loads(pickled))


def cached_dataset(
    study: str, name: str, table_names: Sequence[str], build: Callable[[], Tables], *inputs: bytes
) -> Dataset:
    """Read the tables from Parquet, or build them when missing, damaged or outdated.

    `inputs` stand for anything they are built from that the source list does not pin.
    """
    recipe = digest(_code_version(study).encode(), *inputs)
    folder = cache_folder() / "tables" / f"{study}-{name}"
    paths = {table: folder / f"{table}-{recipe}.table" for table in table_names}
    files = {table: content for table, path in paths.items() if (content := read_checked(path))}
    if len(files) == len(paths):
        tables: Tables = {
            table: pd.read_parquet(io.BytesIO(content), use_threads=False)
            for table, content in files.items()
        }
    else:
        tables = build()
        files = {table: tables[table].to_parquet() for table in paths}
        _store(folder, {paths[table]: content for table, content in files.items()})
    # A file without a hash can change under the same recipe.
    version = digest(recipe.encode(), *files.values())
    process.release()
    return Dataset(name, version, tables)


def _store(folder: Path, files: Mapping[Path, bytes]) -> None:
    with suppress(OSError):
        for outdated in set(folder.glob("[!.]*")) - set(files):
            outdated.unlink()
    for path, content in files.items():
        keep_checked(path, content)
