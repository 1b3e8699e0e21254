import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import allstar_lab as lab
from core.own.reading.columns import read_column
from core.own.reading.dates import date_text
from core.own.reading.files import sheet_with
from core.own.reading.profile import profile
from core.tables.any_table import read_any_table

pytestmark = pytest.mark.usefixtures("small_own_models")

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(scope="module")
def plants():
    return pd.read_csv(INPUTS / "22-id-with-gaps.csv")


def column_of(cells, heading="x", **options):
    table = pd.DataFrame({"y": np.resize(["yes", "no"], len(cells)), heading: cells})
    return read_column(read_any_table(table.to_csv(index=False).encode()).table, heading, **options)


def test_a_file_with_no_header_is_refused():
    with pytest.raises(lab.LabError, match="Row 1 looks like data, so a header is needed"):
        lab.own.train(INPUTS / "21-no-header.csv", "yes")


@pytest.mark.parametrize("header", ["0,1,2,target", "2019,2020,2021,passed", "a,b,c,yes?"])
def test_numbers_can_be_headings(header):
    rows = (INPUTS / "21-no-header.csv").read_text().replace("loam", "1").replace("sand", "2")
    table = read_any_table(f"{header}\n{rows.replace('clay', '3')}".encode()).table
    assert table.cells.shape == (120, 4)


def test_an_id_with_gaps_is_left_out_in_any_order_unless_its_type_is_changed(plants):
    for rows in (plants, plants.sample(frac=1, random_state=0)):
        assert lab.own.train(rows, "bloomed").columns.at["PlantNumber", "type"] == "id"
    run = lab.own.train(plants, "bloomed", types={"plantnumber": "number"}, ignore=["soil"])
    assert run.columns.query("used").index.tolist() == ["PlantNumber", "height_cm", "water_ml"]


def test_a_workbook_is_read_at_the_sheet_that_has_the_label(plants):
    run = lab.own.train(INPUTS / "24-data-and-codebook.xlsx", "bloomed")
    assert len(run.predictions.table) + len(run.predictions.training) == 120
    assert "`codebook` left out" in run.notes[1]
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.concat([plants.drop(columns="bloomed")] * 2).to_excel(
            book, sheet_name="new", index=False
        )
        plants.to_excel(book, sheet_name="known", index=False)
    assert read_any_table(file.getvalue(), choose=sheet_with("Bloomed")).name == "known"
    assert profile(file.getvalue(), "KNOWN").sheets == ["known", "new"]


def test_stray_cells_become_blanks_and_their_rows_are_named():
    run = lab.own.train(INPUTS / "29-stray-cells.csv", "bloomed", holdout_column="sown")
    assert run.columns.at["height", "used"]
    assert "3 rows with no `sown` were left out: rows 22, 122 and 202." in run.notes
    assert "row 12 (`#DIV/0!`) and row 52 (`about 40`)" in run.notes[2]


@pytest.mark.parametrize("huge", ["1e200", "-1e999", "1e29"])
def test_a_huge_number_breaks_nothing_on_either_side(plants, huge):
    heights = (plants["height_cm"] / 1e12).astype("str").mask(plants.index.isin([3, 110]), huge)
    for start in (plants["PlantNumber"][60], plants["PlantNumber"][2] + 100):
        run = lab.own.train(
            plants.assign(height_cm=heights),
            "bloomed",
            holdout_column="PlantNumber",
            holdout_from=start,
        )
        assert run.predictions.table["hybrid"].between(0, 1).all()
    assert (f"row 5 (`{huge}`)" in " ".join(run.notes)) == (huge != "1e29")


def test_plus_and_minus_are_classes(plants):
    signs = plants.assign(bloomed=plants["bloomed"].map({"yes": "+", "no": "-"}))
    expected = lab.own.train(plants, "bloomed").predictions.table
    assert lab.own.train(signs, "bloomed").predictions.table.equals(expected)
    assert lab.own.train(signs, "bloomed", "-").settings.positive == "-"


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["0", "1", "2"] * 30 + ["3+"] * 8, "category"),
        (["1.5", "2.5", "#DIV/0!"] * 10, "number"),
        (["10-14", "5-9", "0-4"] * 10, "category"),
        (["May", "June", "1st"] * 10, "category"),
        (["10:30", "11:45"] * 10, "number"),
        (["2019-20", "2020-21"] * 10, "category"),
        (list(range(900, 100, -7)), "number"),
    ],
)
def test_a_columns_type(cells, kind):
    assert column_of(cells).type == kind


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["3/5/2024 3:15 PM", "3/15/2024 9:00 AM"], "2024-03-05 15:15:00"),
        (["Mar 2024", "April 2024"], "2024-03-01"),
        (["Mar-24", "Apr-24"], "2024-03-01"),
        (["01/03/2024", "25/03/2024"], "2024-03-01"),
        (["01.03.2024", "02.03.2024"], "2024-03-01"),
        (["2024-03-01", "25/03/2024"], "2024-03-01"),
        (["1-Mar-24", "Friday, March 8, 2024"], "2024-03-01"),
        (["2024-03-01T01:00:00+01:00", "2024/3/9"], "2024-03-01"),
    ],
)
def test_dates_as_people_write_them(cells, first):
    column = column_of(cells)
    assert column.type == "date" and date_text(column.values.iloc[0]) == first
    assert column.values.is_monotonic_increasing


def test_day_and_month_are_never_guessed():
    cells = ["01/03/2024", "02/03/2024"]
    assert "day first or the month first" in column_of(cells).problem
    assert date_text(column_of(cells, date_order="day-first").values.iloc[0]) == "2024-03-01"
    assert date_text(column_of(cells, date_order="month-first").values.iloc[0]) == "2024-01-03"


def test_a_year_far_away_breaks_nothing():
    answers = lab.own.train(INPUTS / "50a-answer-like-an-early-year.csv", "Will you sow again?")
    assert answers.columns.at["Any grant? How much?", "type"] == "category"
    leases = lab.own.train(INPUTS / "50b-open-ended-date.csv", "renewed")
    assert leases.columns.loc["lease_ends", ["type", "used"]].tolist() == ["date", True]
    days = column_of(["1600-01-01", "2024-03-01", "9999-12-31"]).values
    assert list(map(date_text, days)) == ["1600-01-01", "2024-03-01", "9999-12-31"]


def test_idaho_is_no_heading():
    rows = "".join(f"{state},{n},{n % 2}\n" for n, state in enumerate(["ID", "UT", "ID", "WA"] * 5))
    with pytest.raises(lab.LabError, match="a header is needed"):
        read_any_table(rows.encode())
