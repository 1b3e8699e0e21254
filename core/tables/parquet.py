"""A Parquet file as a frame. It is measured first, because a small file can hold a huge table."""

import io

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import LabError
from .limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, check


def is_parquet(content: bytes) -> bool:
    return content.startswith(b"PAR1") and b"\0" in content[:1000]


def parquet_frame(content: bytes) -> pd.DataFrame:
    try:
        about = pq.read_metadata(io.BytesIO(content))
        _measure(about)
        # Each different text is read once, so that a repeated one can be counted before it is used.
        texts = [column.path for column in about.schema if column.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(io.BytesIO(content), read_dictionary=texts)
        frame = file.read(use_threads=False).to_pandas(use_threads=False)
    except (pa.ArrowException, OSError, ValueError):
        raise LabError("The file is not a readable Parquet table.") from None
    characters, categories = 0, frame.select_dtypes("category")
    for _, values in categories.items():
        counts = values.value_counts()
        lengths = counts.index.astype("str").str.len().to_numpy()
        check(lengths.max(initial=0), MAX_CELL_LENGTH, "characters in a cell")
        characters += lengths @ counts.to_numpy()
    check(characters, MAX_UNPACKED_BYTES, "characters")
    return frame.astype(dict.fromkeys(categories, object))


def _measure(about: pq.FileMetaData) -> None:
    check(about.num_rows, MAX_ROWS, "rows")
    check(about.num_columns, MAX_COLUMNS, "columns")
    check(about.num_rows * about.num_columns, MAX_CELLS, "cells")
    sizes = (about.row_group(group).total_byte_size for group in range(about.num_row_groups))
    check(sum(sizes), MAX_UNPACKED_BYTES, "bytes when it is unpacked")
    if any(column.max_repetition_level for column in about.schema):
        raise LabError("This Parquet file has lists inside its cells. Give each value a column.")
