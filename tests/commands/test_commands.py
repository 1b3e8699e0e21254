import tomllib
from hashlib import sha256

import pytest
from packaging.requirements import Requirement

from core import ROOT
from core.allstars import data
from core.allstars.race.forecast import sample_table
from core.cli import main
from core.commands import data as data_command
from core.sources.catalog import Source

COLUMNS = {
    "season",
    "player_id",
    "player",
    "all_star",
    "random_forest",
    "adaboost",
    "mlp",
    "hybrid",
}


def test_the_papers_115_players(command, mirror):
    text, table = command("allstars", "--holdout", 1998, "--preset", "paper", "--min-starts", 50)
    assert (len(table), table["all_star"].sum()) == (115, 21)
    assert set(table) >= COLUMNS
    assert "115 players, 21 of them All-Stars" in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("allstars", "offline mode"),
        ("allstars --data demo --holdout 1999", "no All-Stars for 1998-99"),
        ("allstars --holdout soon", "Holdout season must be"),
        ("allstars --trees 100000", "must be from 5 to 150"),
        ("allstars --out nowhere/x.csv", "Cannot write"),
        ("nonsense", "invalid choice"),
    ],
)
def test_errors_are_one_line(capsys, empty_machine, words, message):
    assert main(words.split()) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_built_mirror_serves_an_offline_machine(mirror, tmp_path, monkeypatch):
    assert main(["data", "--to", str(tmp_path / "copy")]) == 0
    monkeypatch.setenv("ALLSTAR_LAB_MIRROR", str(tmp_path / "copy"))
    monkeypatch.setenv("ALLSTAR_LAB_CACHE", str(tmp_path / "cache"))
    assert len(data.load()["players"]) == 20_550


def test_requirements_are_pinned_and_in_step_with_pyproject():
    pins = list(map(Requirement, (ROOT / "requirements.txt").read_text().splitlines()))
    ranges = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    allowed = {library.name: library.specifier for library in map(Requirement, ranges)}
    assert {pin.name for pin in pins} == set(allowed)
    for pin in pins:
        (exact,) = pin.specifier
        assert exact.operator == "==" and exact.version in allowed[pin.name]
        assert "==" not in str(allowed[pin.name])


@pytest.mark.subprocess
def test_each_season_in_turn_with_the_best_preset(command):
    text, table = command(
        "allstars", "--holdout", "all", "--preset", "best", "--data", "demo", "--since", 2004
    )
    assert set(table["season"]) == {2004, 2005} and set(table) >= COLUMNS | {"best"}
    assert "Top k" in text and "demo data" in text


def test_forecast_writes_every_player_and_never_over_its_input(command, tmp_path, demo_past):
    path = tmp_path / "table.csv"
    sample_table(demo_past).to_csv(path, sep=";")
    _, table = command("forecast", path, "--season", 2005, "--data", "demo")
    assert len(table) == 312 and set(table) >= {"player", "team", "games", "points", "probability"}
    assert main(["forecast", str(path), "--data", "demo", "--out", str(path)]) == 1


def test_games(command):
    _, table = command("games", "--season", 1998, "--data", "demo", "--trees", 10)
    assert set(table) >= {"season", "date", "game_id", "home", "away", "home_won", "svm", "best"}
    _, table = command("games", "--season", "all", "--preset", "best", "--data", "demo")
    assert set(table["season"]) == {1998, 1999, 2000, 2001}


def test_madness(command):
    _, table = command("madness", "--season", 2019, "--data", "demo", "--epochs", 2)
    assert len(table) == 63
    assert set(table) >= {
        "season",
        "round",
        "team_a",
        "team_b",
        "seed_a",
        "seed_b",
        "a_won",
        "madnet",
        "best",
    }


def test_centuries(command):
    _, table = command("centuries", "--from", "2005-01-01", "--to", "2020-12-31", "--data", "demo")
    assert set(table) >= {"match_id", "date", "batter", "century", "logistic", "best"}
    assert "2016" < table["date"].min() < table["date"].max() <= "2020-12-31"


def test_data_goes_on_past_a_failed_source(publisher, empty_machine, monkeypatch, capsys):
    def sources(group):
        return [
            Source(n, f"{publisher.url}/{group}/{n}", 9, sha256(b"1").hexdigest()) for n in "ab"
        ]

    monkeypatch.setattr(data_command, "sources", sources)
    monkeypatch.setattr(data_command, "SOURCE_GROUPS", ["first", "second"])
    monkeypatch.setattr(data_command.feed, "update", lambda season: None)
    publisher.replies = {path: [(200, {}, b"1")] for path in ("/first/b", "/second/a", "/second/b")}
    assert main(["data", "--to", str(empty_machine / "copy")]) == 1
    out, error = capsys.readouterr()
    assert len(list((empty_machine / "copy").glob("*/*/*"))) == 3 and "1 file could not" in error
    assert out.index("feed:") < out.index("Missing:") < out.index(f"{publisher.url}/first/a")


def test_a_command_names_what_its_data_lacks(mirror_without_logs, capsys):
    with mirror_without_logs():
        assert main(["paper", "--quick"]) == 0
    assert data.WITHOUT_2026 in capsys.readouterr().out
