import pickle
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from core.sources import cache
from core.sources.cache import Dataset

ROWS = pd.DataFrame({"name": ["a", None], "day": pd.to_datetime(["2020-01-01"] * 2), "x": [1.5, 2]})
TABLES = {"plain": ROWS, "indexed": ROWS.set_axis([7, 3]), "empty": ROWS.iloc[:0]}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_that_is_set_aside_comes_back_the_same(name, monkeypatch):
    held = Dataset("real", "1", TABLES)
    assert not held.set_aside_if_large().is_set_aside
    monkeypatch.setattr(cache, "LARGE_CELLS", 1)
    aside = held.set_aside_if_large()
    in_a_worker = pickle.loads(pickle.dumps(aside))
    assert aside == held == in_a_worker and aside.is_set_aside and not in_a_worker.is_set_aside
    for dataset in (aside, in_a_worker):
        pd.testing.assert_frame_equal(dataset[name], TABLES[name])
        pd.testing.assert_frame_equal(dataset.columns(name, ["x"]), TABLES[name][["x"]])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_on_a_full_disk_the_tables_stay_in_memory(monkeypatch):
    monkeypatch.setattr("core.sources.cache.LARGE_CELLS", 1)
    monkeypatch.setattr("tempfile.TemporaryFile", partial(Path("/dev/full").open, "r+b", 0))
    kept = Dataset("large", "1", {"rows": pd.DataFrame({"x": [1, 2]})}).set_aside_if_large()
    assert not kept.is_set_aside and kept["rows"]["x"].sum() == 3
