"""A small invented table of each kind that people bring, and its right reading."""

import io
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import pytest
from PIL import Image

from core.allstars.race.forecast import forecast, headings_of
from core.allstars.uploads.files import Correction
from core.allstars.uploads.sheets import find_tables
from core.cli import main
from core.errors import LabError
from core.nba.feed import current_season
from core.nba.teams import team_code
from core.tables.table import MAX_TABLES

INPUTS = Path(__file__).parent / "inputs"
ORLO = "Orlo Venquist"


@pytest.fixture
def read(demo_past, monkeypatch):
    """Takes the numbers of files in `inputs`, or tables as text. It trains no model."""
    monkeypatch.setattr("core.allstars.race.season.fit", lambda *_: None)

    def read(*tables, season=2024, **options):
        files = {
            f"table {n}": table.encode()
            if "\n" in table
            else next(INPUTS.glob(f"{table}-*")).read_bytes()
            for n, table in enumerate(tables)
        }
        return forecast(files, demo_past, {}, season, **options)

    return read


def players_of(upload):
    rows = upload.race.games.rows
    return rows[rows["is_filler"].isna()]


def orlo(upload, *columns):
    return players_of(upload).set_index("player").loc[ORLO, list(columns)].tolist()


@pytest.mark.parametrize(
    ("tables", "players", "figures"),
    [
        (["00"], 3, {"points": 27.3}),
        (["01a"], 2, {"points": 27.3}),
        (["00", "01b"], 3, {"team_win_pct": 60 / 82}),
        (["03"], 3, {"threes": 3, "three_pct": 0.375, "offensive_rebounds": 1, "twos": 6.5}),
        (["04"], 3, {"points": 27.3, "minutes": 35.1}),
        (["05"], 3, {"points": 27.3, "games": 80}),
        (["06"], 3, {"points": 27.3, "free_throw_attempts": 6.2, "turnovers": 2.5, "age": 26}),
        (["09"], 3, {"points": 27.3, "team_win_pct": 60 / 82, "team_strength": 6.9}),
        (["10"], 2, {"points": 27.3}),
        (["11"], 3, {"points": 27.3, "turnovers": 2.5}),
        (["14"], 2, {"games": 2, "points": 27.0}),
        (["31"], 2, {"points": 27.3}),
        (["32"], 3, {"points": 27.3, "minutes": 35.1}),
        (["34"], 2, {"points": 27.3}),
    ],
)
def test_each_kind_gives_its_figures(read, tables, players, figures):
    upload = read(*tables)
    assert len(players_of(upload)) == players
    assert orlo(upload, *figures) == pytest.approx(list(figures.values()))


@pytest.mark.parametrize(
    ("table", "teams"), [("03", "BOS DEN PHO"), ("06", "GSW NOP DET"), ("11", "BOS NOP GSW")]
)
def test_each_publishers_teams(read, table, teams):
    players = players_of(read(table))
    assert players["team"].tolist() == teams.split()
    assert players["player"].iloc[2] == "Ikko Farrowby" + " Jr." * (table == "11")


def test_several_seasons_give_the_newest(read):
    upload = read("01a", season=None)
    assert (upload.race.season, orlo(upload, "points")) == (2024, [27.3])


def test_later_standings_do_not_set_the_season(read):
    upload = read("00", "Season,Team,W,L\n2024,BOS,6,76\n2026,BOS,30,30\n", season=None)
    assert upload.race.season == 2024


@pytest.mark.parametrize("standings", ["07a", "07b"])
def test_standings_in_their_usual_forms(read, standings):
    shares = players_of(read("00", standings))["team_win_pct"]
    assert shares.tolist() == pytest.approx([60 / 82, 50 / 82, 25 / 82])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("x - Boston", "BOS"),
        ("z --BOSBoston Celtics", "BOS"),
        ("3 LA Clippers - pi", "LAC"),
        ("1Charlotte Hornets", "CHO"),
        ("Long Island Nets", None),
        ("Los Angeles", None),
    ],
)
def test_team_names_among_marks(text, code):
    assert team_code(text, 2024) == code


def test_the_opening_week(read):
    upload = read("15", season=2026)
    assert (len(players_of(upload)), orlo(upload, "points")) == (12, [30.5])


def test_a_saved_page_says_that_the_playoffs_were_left_out(read):
    assert any("left out" in line and "playoffs" in line for line in read("05").warnings)


def test_nba_coms_own_columns_are_not_taken_for_others(read):
    header, *rows = (INPUTS / "03-nba-api-per-game.csv").read_text().splitlines()
    lines = [f"{header},PLUS_MINUS,+/-,PTS_RANK", *(f"{row},5.1,5.1,1" for row in rows)]
    upload = read("\n".join(lines))
    assert "plus_minus" not in players_of(upload) and "team_win_pct" not in players_of(upload)
    assert players_of(upload)["player_id"].str.startswith("table-").all()
    assert "`PLUS_MINUS`, `+/-`" in upload.account[0].split("Ignored")[1]


@pytest.mark.parametrize(
    ("table", "player", "column", "value"),
    [
        ("31", "Drubeck", "games", 55),
        ("32", "Farrowby", "minutes", 3.7),
        ("34", "Drubeck", "points", 10.4),
    ],
)
def test_the_row_that_is_easily_misread(read, table, player, column, value):
    players = players_of(read(table))
    assert players.loc[players["player"].str.contains(player), column].item() == value


def test_a_table_that_shows_no_season_is_todays(read):
    assert read("31", season=None).race.season == current_season()


FORMS = {
    "a team page": "Rk,,Age,G,GS,MP,PTS/G\n1,Orlo Venquist,26,2,2,35.0,27.5\n",
    "NBAstuffer's long headings": "RANK,FULL NAME,TEAM,GP,MPG,PPGPointsPoints per game.\n"
    ",Orlo Venquist,Bos,2,35,27.5\n",
    "NBAstuffer's traded player": "NAME,TEAM,AGE,GP,MPG,PPG\n"
    "Orlo Venquist,Bos,26.4,1,30,25\nOrlo Venquist,Den,26.4,1,40,30\n",
    "pasted without its blank heading": "Player\tTeam\tGP\tMin\tPTS\n"
    "1\tOrlo Venquist\tBOS\t2\t35.0\t27.5\n2\tIkko Farrowby\tMIN\t2\t30.5\t9.5\n",
    "totals with minutes a game": "Player,G,MIN,PTS\nOrlo Venquist,2,35.0,55\n",
    "joined in pandas": "Player,G_x,MP_x,PTS_x,G_y,PTS_y\nOrlo Venquist,2,35,27.5,9,1\n",
    "ESPN's traded player": "Name,GP,MIN,PTS\nOrlo VenquistTOR/IND,2,35.0,27.5\n",
    "both parts of the season": "Year,Season_type,PLAYER,TEAM,GP,MIN,PTS\n"
    "2023-24,Regular%20Season,Orlo Venquist,BOS,2,70,55\n"
    "2023-24,Playoffs,Orlo Venquist,BOS,4,160,90\n",
    "games_details": "GAME_ID,TEAM_ABBREVIATION,PLAYER_NAME,START_POSITION,COMMENT,MIN,TO,PTS\n"
    "22300001,MIN,Orlo Venquist,G,,34:30,1,25\n22300002,MIN,Orlo Venquist,,,35.000000:30,1,30\n"
    "22300003,MIN,Orlo Venquist,,DNP,,,\n42300101,MIN,Orlo Venquist,G,,40:00,1,9\n"
    "22200001,MIN,Orlo Venquist,G,,40:00,1,9\n22300001,MIN,Orlo Venquist,G,,34:30,1,25\n",
    "a log with dates alone": "firstName,lastName,gameDate,numMinutes,points\n"
    "Orlo,Venquist,2023-11-01,34,25\nOrlo,Venquist,2024-01-05,36,30\n"
    "Orlo,Venquist,2023-03-01,20,2\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_other_layouts_read_alike(read, form):
    assert orlo(read(FORMS[form]), "games", "minutes", "points") == [2, 35, 27.5]


@pytest.mark.parametrize("order", [1, -1])
def test_an_advanced_table_is_accepted_and_noted_as_unused(read, order):
    upload = read(*["00", f"Player,G,PER,WS\n{ORLO},70,31.5,12\n"][::order])
    assert orlo(upload, "points") == [27.3] and "which are not used" in upload.warnings[0]


SEASONS_UNTOLD = "Player,Age,G,PTS\n" + "".join(
    f"{name},{age},70,20.5\n" for name in ("Ann A", "Bo B") for age in (22, 23)
)
CUT_OFF = "Player,G,PTS,AST\n" + "".join(f"P{n},70,20.5,3.1\n" for n in range(12)) + "Last,70,2"


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("02", "not NBA teams: `LVA`, `NYL`, `CON`"),
        ("08", "looks like the playoffs"),
        ("Who,Pos,Team,G,W,L,PTS\nOrlo,C,BOS,2,1,1,9\n", "No column of names"),
        ("player,lg,g,pts\nOrlo,ABA,2,9\n", "`ABA`, not the NBA"),
        ("player,g,mp,pts_per_36_min\nOrlo,2,70,9\n", "per 36 minutes"),
        ("Player,Team,GP,PTS,AST\n1,Orlo,BOS,2,9\n", "not to stand over their own columns"),
        (SEASONS_UNTOLD, "need a Season column"),
        (CUT_OFF, "cut off: it stops part-way through row 14"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_true_cause(read, table, message):
    with pytest.raises(LabError, match=message):
        read(table)


@pytest.mark.parametrize("order", [1, -1])
def test_the_newer_of_two_tables_is_used(read, order):
    tables = [f"Player,G,PTS\n{ORLO},30,25.5\n", f"Player,G,PTS\n{ORLO},32,27.5\n"][::order]
    upload = read(*tables)
    assert orlo(upload, "games", "points") == [32, 27.5]
    assert "at least as many games" in upload.warnings[0]


def test_tables_that_share_no_players_are_never_joined(read):
    with pytest.raises(LabError, match="share no players"):
        read("00", "Player,G,PTS\nSomeone Else,30,25.5\n")


def test_one_conferences_standings_are_not_used(read):
    upload = read("00", "Eastern Conference,W,L\nBoston Celtics,60,22\nDetroit Pistons,25,57\n")
    assert players_of(upload)["team_win_pct"].isna().tolist() == [False, True, False]


def test_corrections_overrule_the_reader(read):
    table = f"Who,Pos,G,PTS,Scored\n{ORLO},C,10,1,40\n"
    assert headings_of({"table": table.encode()}, {})["table"]["Who"] == ""
    columns = {"Who": "player", "Scored": "points"}
    for scale, points in [("per-game", 40), ("totals", 4)]:
        upload = read(table, corrections={"table 0": Correction(columns, scale)})
        assert orlo(upload, "points") == [points]


def test_a_table_with_no_known_heading_can_be_named(read):
    table = f"Spieler;Spiele;Punkte\n{ORLO};10;27,5\nAl Bo;9;2,5\n"
    with pytest.raises(LabError, match="The headings are `Spieler`, `Spiele` and `Punkte`"):
        read(table)
    columns = {"Spieler": "player", "Spiele": "games", "Punkte": "points"}
    assert orlo(read(table, corrections={"table 0": Correction(columns)}), "points") == [27.5]


def test_the_command_can_name_columns(tmp_path, capsys):
    words = ["forecast", str(next(INPUTS.glob("30-*"))), "--data", "demo"]
    assert main(words) == 1 and "--columns" in capsys.readouterr().err
    assert main([*words, "--columns", "p/g=points", "--out", str(tmp_path / "out.csv")]) == 0
    table = pd.read_csv(tmp_path / "out.csv").set_index("player")
    assert len(table) == 12 and table.at["Orvel Quenby", "points"] == 27.3


def test_too_many_tables_are_refused():
    with pytest.raises(LabError, match=f"limit of {MAX_TABLES} tables"):
        find_tables(b"Player,G,PTS\nA,1,2\nTeam,W,L\nBOS,1,2\n" * MAX_TABLES)


@pytest.mark.parametrize("filler", ["*", " ,", "1", "?"])
@pytest.mark.parametrize("column", range(4))
def test_a_long_cell_is_refused_before_any_pattern_sees_it(read, filler, column):
    cells = [ORLO, "BOS", "2", "9"]
    cells[column] = f'"{filler * 50_000}x"'
    with pytest.raises(LabError, match="10,000 characters"):
        read(f"Player,Team,G,PTS\n{','.join(cells)}")


@pytest.mark.parametrize("number", ["53", "54"])
def test_a_next_opponent_or_a_cell_that_is_not_needed_changes_nothing(read, number):
    players = players_of(read(number, season=2025))
    assert len(players) == 12
    assert players.iloc[0][["games", "points", "steals"]].tolist() == [29, 29.4, 1.5]


def test_only_a_column_that_is_needed_can_stop_the_reading(read):
    table = (
        "Player,Age,G,PTS,TRB,ORB,FG%\nAnn,25-120,9,20.5,{},#DIV/0!,n.a.\nBo,30,9,9.5,3.5,1.5,0.5\n"
    )
    assert players_of(read(table.format(8.5)))["rebounds"].tolist() == [8.5, 3.5]
    with pytest.raises(LabError, match="`TRB`: `eight` is not a number"):
        read(table.format("eight"))


def test_a_header_is_known_again_behind_an_index_column(read):
    assert players_of(read("55"))["points"].tolist() == [27.3, 10.4]


def test_a_faulty_file_is_left_out_beside_a_good_one(read):
    whole = "Player,G,PTS\nAnn,9,20.5\nBo,9,9.5\n"
    upload = read(whole.replace("9.5", "x"), whole)
    assert len(players_of(upload)) == 2 and "`table 0`: Row 3" in " ".join(upload.warnings)


def test_each_file_is_opened_once_however_many_are_faulty(read, monkeypatch):
    monkeypatch.setattr(
        "core.allstars.uploads.files.find_tables", opening := Mock(wraps=find_tables)
    )
    whole = "Player,G,PTS\nAnn,9,20.5\nBo,9,9.5\n"
    upload = read(whole, "one\ncolumn", whole.replace("9.5", "x"))
    assert opening.call_count == 3 and " ".join(upload.warnings).count("file was left out") == 2


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "PDF"])
def test_a_picture_is_called_a_picture(kind):
    Image.radial_gradient("L").save(picture := io.BytesIO(), kind)
    with pytest.raises(LabError, match="is a PDF" if kind == "PDF" else "may be a picture"):
        find_tables(picture.getvalue())
