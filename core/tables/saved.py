"""A table as a Python user gives it."""

from pathlib import Path
from typing import TypeAlias

import pandas as pd

from .limits import MAX_BYTES

# A frame, or the path of a CSV, TSV or xlsx file.
Source: TypeAlias = pd.DataFrame | Path | str


def content_of(source: Source) -> bytes:
    """Reads just past the size limit, so that a huge file is refused at once."""
    if isinstance(source, pd.DataFrame):
        has_a_named_index = any(source.index.names)
        return str(source.to_csv(index=has_a_named_index)).encode()
    with Path(source).open("rb") as file:
        return file.read(MAX_BYTES + 1)
