"""Tables that wait in temporary files. The server only passes them on, so it need not hold them."""

import io
import tempfile
import threading
from collections.abc import Iterator, Mapping
from typing import IO, Any

import pandas as pd
from pyarrow.parquet import ParquetFile


class SetAside(Mapping[str, pd.DataFrame]):
    """Each table is read again whenever it is asked for. A worker receives ordinary tables."""

    def __init__(self, tables: Mapping[str, pd.DataFrame]) -> None:
        # Files of its own, because the cache can be deleted at any time. They go when it does.
        self._files = {name: tempfile.TemporaryFile() for name in tables}  # noqa: SIM115
        self._reading = threading.Lock()
        for name, table in tables.items():
            table.to_parquet(self._files[name])
            self._files[name].flush()

    def read(self, name: str, columns: list[str] | None = None) -> pd.DataFrame:
        with self._reading:
            return _read(self._files[name], columns)

    def _content(self, name: str) -> bytes:
        with self._reading:
            self._files[name].seek(0)
            return self._files[name].read()

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.read(name)

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, ({name: self._content(name) for name in self},)


def _unpack(contents: dict[str, bytes]) -> dict[str, pd.DataFrame]:
    return {name: _read(io.BytesIO(contents.pop(name))) for name in list(contents)}


def _read(file: IO[bytes], columns: list[str] | None = None) -> pd.DataFrame:
    """A column at a time. All at once would take three times the table's own memory."""
    stored = ParquetFile(file)
    parts = (
        stored.read([name], use_threads=False, use_pandas_metadata=True).to_pandas(
            use_threads=False
        )
        for name in columns or stored.schema_arrow.empty_table().to_pandas().columns
    )
    return pd.concat(parts, axis=1)
