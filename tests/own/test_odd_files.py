import gzip
import io
import json
from pathlib import Path

import pandas as pd
import pytest

import allstar_lab as lab
from core.own.reading.files import read_content
from core.own.reading.label import read_label
from tests.own.helpers import split_of

INPUTS = Path(__file__).with_name("inputs")
PUMPS = pd.read_parquet(INPUTS / "70c-table.parquet")


def read(name, label, **settings):
    return split_of((INPUTS / name).read_bytes(), label=label, **settings)


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def test_a_time_of_day_is_a_number_of_hours():
    data = read("62-time-of-day.csv", "queue")
    assert data.features["Time"].iloc[:3].tolist() == [0, 0.5, 1] and len(data.notes) == 1


def test_a_full_stop_makes_no_other_class():
    table = read_content((INPUTS / "64-label-with-full-stop.csv").read_bytes()).table
    for positive in ("high", "high."):
        truth = read_label(table, "band", positive).truth
        assert truth.equals(table.cells["band"].str.startswith("high").astype(int))


def test_the_notes_are_true():
    assert "repeated" not in " ".join(read("68a-no-repeated-rows.csv", "returned").notes)
    assert "because it is empty" in read("68b-empty-last-column.csv", "broke").notes[-1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((INPUTS / "69a-gbk.csv").read_bytes(), "save it as UTF-8"),
        ((INPUTS / "69b-cp1251.csv").read_bytes(), "save it as UTF-8"),
        ((INPUTS / "70a-table.arff").read_bytes(), "an ARFF file"),
        ((INPUTS / "70b-records.json").read_bytes(), "a JSON file"),
        (json.dumps(PUMPS.to_dict("list"), indent=1).encode(), "a JSON file"),
        (gzip.compress(b"a,b\n1,2"), "a compressed file"),
        (saved(PUMPS.to_feather), "a Feather file"),
        (saved(PUMPS.to_stata), "a Stata file"),
        (saved(lambda file: PUMPS.to_csv(file, compression="zip")), "a zip archive"),
        (saved(PUMPS.to_parquet)[:500], "not a readable Parquet"),
        (saved(pd.DataFrame({"a": ["x" * 9000] * 9000, "b": 1}).to_parquet), "characters"),
        (b",".join(b"h%d" % n for n in range(300)) + b"\n1,2" * 11_000, "3,200,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_we_cannot_read_is_named(content, message):
    with pytest.raises(lab.LabError, match=message):
        read_content(content)


def test_parquet_and_a_table_with_a_note_beside_it_read_as_the_plain_one():
    plain = split_of(PUMPS.to_csv(index=False).encode(), label="broke")
    lines = PUMPS.to_csv(index=False).splitlines()
    lines[5] += ",,check this"
    beside = [
        read("71-side-note.xlsx", "broke"),
        split_of("\n".join(lines).encode(), label="broke"),
    ]
    for data in (read("70c-table.parquet", "broke"), *beside):
        assert data.features.equals(plain.features)
    assert all("row 6 (`check this`)" in data.notes[1] for data in beside)


def test_a_stray_separator_is_still_refused():
    lines = PUMPS.to_csv(index=False).splitlines()
    lines[5] = lines[5].replace(".", ",", 1)
    with pytest.raises(lab.LabError, match="Row 6 has more cells"):
        split_of("\n".join(lines).encode(), label="broke")


@pytest.mark.parametrize(
    ("file", "aucs"),
    [("66a-two-models-margins.csv", [0.921, 0.938]), ("66b-unlike-margins.csv", [0.874, 0.915])],
)
def test_two_columns_that_rank_the_same_way_are_two_models(file, aucs):
    scores = lab.own.scores(INPUTS / file, "sprouted").scores().drop("base_rate")
    assert scores["auc"].tolist() == pytest.approx(aucs, abs=0.001)
