import contextlib
import io
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.allstars.uploads.sheets import find_tables, read_sheet
from core.errors import LabError
from core.tables import grids, workbook
from tests.allstars.saved_forms import (
    HEADER,
    TOTALS,
    as_csv,
    as_html,
    as_xlsx,
    decimal_commas,
    edited,
    per_game,
    renamed,
    without,
)


def read(content):
    (table,) = find_tables(content)
    return read_sheet(table, 2024).rows.reset_index(drop=True)


CLEAN = read(as_csv(TOTALS))
KAGGLE_HEADER = "x,player,age,team,pos,g,gs,mp,fg,fga,fg_percent,trb,pts,player_id,season,lg"
FORMS = {
    "semicolons and decimal commas": as_csv(decimal_commas(per_game(TOTALS)), ";"),
    "quoted decimal commas": as_csv(decimal_commas(TOTALS)),
    "tabs in UTF-16": as_csv(TOTALS, "\t", "utf-16"),
    "byte order mark": as_csv(TOTALS, encoding="utf-8-sig"),
    "carriage returns": as_csv(TOTALS, lineterminator="\r"),
    "twice-encoded accents": as_csv(TOTALS).decode("cp1252").encode(),
    "workbook": as_xlsx([["Totals"], [], *TOTALS]),
    "CSV pasted into one column": as_xlsx([[",".join(row)] for row in TOTALS]),
    "HTML with a sort arrow": as_html(renamed(TOTALS, PTS="PTS▼")),
    "per game": as_csv(per_game(TOTALS)),
    "lower-case header": as_csv([[name.lower() for name in HEADER], *TOTALS[1:]]),
    "citation above and below": as_csv(
        [["When using this, please cite us"], [], *TOTALS, ["Thanks"]]
    ),
    "repeated header": as_csv([*TOTALS[:3], HEADER, [""] * 14, *TOTALS[3:]]),
    "league average": as_csv([*TOTALS, ["", "League Average", *[""] * 8, ".467", "", "", "-9999"]]),
    "stars after names": as_csv(edited(TOTALS, "Player", lambda name: name + "*")),
    "id column headed -9999": as_csv(renamed(TOTALS, Player_additional="-9999")),
    "ids after a backslash": as_csv(
        [HEADER[:-1], *([row[0], f"{row[1]}*\\{row[-1]}", *row[2:-1]] for row in TOTALS[1:])]
    ),
    "empty and added columns": as_csv([["", *row[:4], "", "note", *row[4:]] for row in TOTALS]),
    "moved columns": as_csv([row[::-1] for row in TOTALS]),
    "old team codes": as_csv(
        edited(
            TOTALS, "Team", lambda code: {"PHO": "phx", "BRK": "NJN", "2TM": "TOT"}.get(code, code)
        )
    ),
    "thousands separators": as_csv(edited(TOTALS, "PTS", lambda total: f"{int(total):,}")),
    "thousands points": as_csv(
        edited(decimal_commas(TOTALS), "MP", lambda m: f"{int(m):,}".replace(",", ".")), ";"
    ),
    "percent signs": as_csv(edited(TOTALS, "FG%", lambda share: share and f"{float(share):.1%}")),
    "no combined row": as_csv([row for row in TOTALS if row[3] != "2TM"]),
    "Kaggle's layout": as_csv(
        [
            KAGGLE_HEADER.split(","),
            *([cell or "NA" for cell in row] + ["2024", "NBA"] for row in TOTALS[1:]),
            [*TOTALS[1], "2023", "NBA"],
            [*TOTALS[1], "2024", "ABA"],
        ]
    ),
}


def test_the_clean_table():
    assert CLEAN["player"].tolist() == ["Zoë Márquez", "Ivo Šarić", "Sam Reed", "Sam Reed"]
    assert CLEAN["points"].tolist() == [28.0, 10.0, 0.4, 8.5]
    assert CLEAN.loc[1, ["team", "games"]].tolist() == ["BRK", 36]
    assert CLEAN["field_goal_pct"].isna().tolist() == [False, False, True, False]


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_reads_like_the_clean_one(form):
    pd.testing.assert_frame_equal(read(FORMS[form]), CLEAN, atol=0.02)


@pytest.mark.parametrize("missing", [["Player-additional"], ["Player-additional", "Rk", "Team"]])
def test_trades_and_namesakes_are_told_apart_without_ids(missing):
    assert read(as_csv(without(TOTALS, *missing)))["games"].tolist() == [40, 36, 10, 20]


def test_latin_1():
    assert read(as_csv(TOTALS[:2], ";", "latin-1"))["player"].item() == "Zoë Márquez"


def cell(column, value):
    return as_csv([*edited(TOTALS[:2], column, lambda _: value), *TOTALS[2:]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"<html><h1>429 Too Many Requests</h1></html>", "error page"),
        (b"a,b,c\n1,2,3\n", "No column of names or of points or of games"),
        (b"PK\x03\x04junk", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0junk", "old binary Excel"),
        (b"Team,G,FG,PTS\nBoston Celtics,82,43,120\n", "No column of names"),
        (as_csv(without(TOTALS, "PTS")), "No column of points"),
        (as_csv(without(TOTALS, "G")), "No column of games"),
        (cell("G", "400"), "Row 2, column `G`: `400` is not a possible"),
        (cell("PTS", "-5"), "Row 2, column `PTS`: `-5` is impossible"),
        (cell("PTS", "lots"), "Row 2, column `PTS`: `lots` is not a number"),
        (cell("PTS", ""), "Row 2, column `PTS`"),
        (cell("FG", "900"), "more than the attempts"),
        (as_csv([*TOTALS, [*TOTALS[1], "stray"]]), "Row 8 has more cells"),
        (as_csv([[*row, "PTS" if row is HEADER else "1"] for row in TOTALS]), "Two columns"),
        (as_csv([*TOTALS, edited(TOTALS, "TRB", lambda _: "3")[1]]), "Rows 2 and 8 are both"),
        (as_csv(edited(per_game(TOTALS), "MP", lambda _: "900")), "per 36 minutes"),
        (as_csv(TOTALS) + b"\n" * grids.MAX_ROWS, "101,000 rows"),
        (b"x" * (grids.MAX_BYTES + 1), "20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_gets_its_cause(content, message):
    with pytest.raises(LabError, match=message):
        read(content)


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "0" * 2000)
    with pytest.raises(LabError, match="unpacks to more"):
        read(file.getvalue())


@given(
    order=st.permutations(range(len(HEADER))),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    reshape=st.sampled_from([list, per_game, decimal_commas]),
    empty_rows=st.lists(st.integers(0, len(TOTALS)), max_size=4),
)
def test_any_mix_of_forms_reads_alike(order, separator, encoding, reshape, empty_rows):
    rows = [[row[at] for at in order] for row in reshape(TOTALS)]
    for at in empty_rows:
        rows.insert(at, [""] * len(HEADER))
    pd.testing.assert_frame_equal(read(as_csv(rows, separator, encoding)), CLEAN)


@given(
    st.sampled_from([as_csv, as_html, as_xlsx]),
    st.integers(0, 5000),
    st.binary(max_size=8),
    st.booleans(),
)
def test_damage_gives_a_table_or_a_message_never_a_crash(save, position, junk, is_cut):
    content = save(TOTALS)
    at = position % len(content)
    with contextlib.suppress(LabError):
        for table in find_tables(
            content[:at] + junk + (b"" if is_cut else content[at + len(junk) :])
        ):
            assert len(read_sheet(table, 2024).rows) <= 6
