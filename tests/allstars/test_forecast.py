from dataclasses import replace

import pandas as pd
import pytest

from core.allstars.analysis.every_season import hits_in_top
from core.allstars.forecasting import forecast
from core.allstars.uploads.identity import identify
from core.allstars.uploads.upload import sample_table, understand
from core.errors import LabError
from core.formats import csv_bytes
from core.nba import player_ids
from tests.conftest import SHARED

EXPORTS = {
    "2018-old-ids-no-team.csv": 540,
    "2022-semicolons-latin1.csv": 605,
    "2023-per-game.csv": 539,
    "2024-game-logs.csv": 572,
    "2024-january-totals.csv": 520,
    "2024-workbook.xls": 140,
    "2025-resaved-in-spreadsheet.csv": 569,
}


def export(name):
    if not (SHARED / "exports" / name).is_file():
        pytest.skip("needs the real users' exports")
    return {name: (SHARED / "exports" / name).read_bytes()}


def files(*tables):
    return {f"table {n}": table.to_csv(index=False).encode() for n, table in enumerate(tables)}


def predict(upload, dataset, forecaster=None):
    settings = forecast.plan(upload, dataset)
    return forecast.predict(
        upload, dataset, settings, forecaster or forecast.train(dataset, settings)
    )


@pytest.fixture(scope="module")
def sample(demo_seasons):
    return sample_table(demo_seasons)


@pytest.fixture(scope="module")
def run(demo_seasons, sample):
    """Forecast any table with the model trained for the sample."""
    settings = forecast.plan(understand(files(sample), demo_seasons), demo_seasons)
    forecaster = forecast.train(demo_seasons, settings)
    return lambda table: predict(understand(files(table), demo_seasons), demo_seasons, forecaster)


@pytest.fixture
def standings(demo_seasons):
    return (
        demo_seasons["teams"]
        .query("season == 2005")
        .set_axis(["Season", "Team", "W", "L", "SRS"], axis=1)
    )


@pytest.mark.parametrize("name", EXPORTS)
def test_real_exports_give_their_players_and_season(real_seasons, name):
    upload = understand(export(name), real_seasons)
    assert (len(upload.players), upload.season) == (EXPORTS[name], int(name[:4]))
    assert upload.is_whole_league == (name != "2024-workbook.xls")
    assert upload.players["player_id"].isin(real_seasons["players"]["player_id"]).mean() > 0.98


def test_january_2024_beats_points_per_game(real_seasons):
    upload = understand(export("2024-january-totals.csv"), real_seasons)
    predictions = predict(upload, real_seasons).scored.predictions
    assert hits_in_top(predictions, "best") > hits_in_top(predictions, "points_baseline") == 20


@pytest.mark.parametrize(
    ("name", "age", "found"),
    [
        ("LUKA DONCIC", 22, "doncilu01"),
        ("Kristaps Porzi??is", 26, "porzikr01"),
        ("Nikola Joki\ufffd", 26, "jokicni01"),
        ("Jaren Jackson", 22, "jacksja02"),
        ("Gary Payton", 29, "paytoga02"),
        ("Nobody Known", 22, ""),
    ],
)
def test_names_join_whatever_their_spelling(real_seasons, name, age, found):
    row = pd.DataFrame({"player": [name], "age": [age], "player_id": [""]})
    assert identify(row, 2022, real_seasons)["player_id"].item() == found


def test_an_ambiguous_name_is_reported_not_guessed(demo_seasons, sample):
    players, star = demo_seasons["players"], sample.iloc[0]
    twin = players[players["player"] == star["Player"]].assign(player_id="twin01")
    doubled = replace(
        demo_seasons, tables={**demo_seasons.tables, "players": pd.concat([players, twin])}
    )
    upload = understand(files(sample.drop(columns="Player-additional")), doubled, 2005)
    assert upload.players["player_id"].iloc[0] == ""
    assert f"no reputation: `{star['Player']}`" in upload.warnings[0]


def test_half_a_season_is_full_attendance(run, sample):
    even = sample.assign(G=(sample["G"] + 1) // 2 * 2, GS=sample["GS"] // 2 * 2)
    full, half = run(even).table, run(even.assign(G=even["G"] // 2, GS=even["GS"] // 2)).table
    assert half["probability"].sum() == pytest.approx(full["probability"].sum(), rel=0.02)
    assert set(half["player"].head(10)) == set(full["player"].head(10))


def test_row_order_and_ids_do_not_change_the_forecast(run, sample):
    resaved = sample.sample(frac=1, random_state=0).drop(columns="Player-additional")
    columns = ["player", "probability", "roster"]
    assert (
        run(resaved).table[columns].to_numpy().tolist()
        == run(sample).table[columns].to_numpy().tolist()
    )


def test_only_earlier_seasons_are_learnt_from(demo_seasons, sample):
    past = {name: table.query("season < 2005") for name, table in demo_seasons.tables.items()}
    tables = [
        predict(understand(files(sample), dataset), dataset)
        for dataset in (demo_seasons, replace(demo_seasons, tables=past))
    ]
    assert tables[0].table["probability"].equals(tables[1].table["probability"])
    assert tables[0].scored and not tables[1].scored


def test_only_supported_features_are_used(demo_seasons, sample, standings):
    def features(*tables):
        return set(forecast.plan(understand(files(*tables), demo_seasons), demo_seasons).features)

    advanced = demo_seasons["players"].query("season == 2005")[
        ["player", "age", "games", "win_shares"]
    ]
    assert features(sample, standings) - features(sample) == {
        "team_win_pct",
        "team_strength",
        "team_rank",
    }
    traded = sample.assign(Team=sample["Team"].mask(sample.index % 5 == 0, "TOT"))
    assert "team_win_pct" in features(traded, standings)
    assert "win_shares_pace" in features(sample, advanced) - features(sample)
    assert {"blocks", "production_z"}.isdisjoint(features(sample.drop(columns="BLK")))
    assert "points_z" in features(sample) - features(sample.nlargest(100, "PTS"))


def test_a_handful_of_columns_and_players_is_enough(demo_seasons, sample):
    upload = understand(files(sample[["Player", "G", "PTS"]].head(3)), demo_seasons, 2005)
    assert predict(upload, demo_seasons).table["probability"].between(0, 1).sum() == 3


def test_a_fringe_players_wild_rates_do_not_make_him_a_star(run, sample):
    sample = sample.copy()
    sample.loc[sample.index[0], ["Player", "G", "GS", "MP", "PTS", "AST"]] = [
        "Flash",
        1,
        0,
        12,
        31,
        12,
    ]
    assert run(sample).table.set_index("player").at["Flash", "probability"] < 0.01


def test_early_and_mistaken_seasons_are_flagged(demo_seasons, sample):
    early = sample.assign(G=sample["G"] // 12 + 1, GS=0)
    assert "too early" in understand(files(early), demo_seasons).warnings[0]
    assert "ages point to 2004-05" in understand(files(sample), demo_seasons, 2003).warnings[0]


def test_tables_that_cannot_stand_alone_or_together(demo_seasons, sample, standings):
    advanced = sample[["Player", "Age", "G"]].assign(PER=15)
    for tables, message in [
        ([advanced], "advanced table is not enough alone"),
        ([standings], "table of teams is not enough alone"),
        ([sample, advanced.assign(Age=advanced["Age"] + 1)], "disagree on games or ages"),
        ([sample, standings.assign(W=15, L=15)], "standings show about 30 games"),
    ]:
        with pytest.raises(LabError, match=message):
            understand(files(*tables), demo_seasons, 2005)


def test_a_formula_for_a_name_stays_text_in_the_export(run, sample):
    result = run(sample.replace({sample["Player"].iloc[0]: "=1+1"}))
    assert "=1+1" in set(result.table["player"])
    assert b"\n'=1+1," in csv_bytes(result.table)


def test_a_real_game_log_gives_averages_and_records(real_seasons):
    players = understand(export("2024-game-logs.csv"), real_seasons).players.set_index("player_id")
    assert players.loc["embiijo01", ["games", "points", "position"]].tolist() == [39, 34.7, "C"]
    assert players.at["tatumja01", "team_win_pct"] == pytest.approx(64 / 82)


def test_nba_coms_ids_are_mapped_and_other_numbers_are_not(real_seasons):
    def ids(names, numbers):
        rows = pd.DataFrame({"player": names, "age": float("nan"), "player_id": numbers})
        return identify(rows, 2024, real_seasons)["player_id"].tolist()

    names, right = ["Nikola Jokic", "Stephen Curry"], ["jokicni01", "curryst01"]
    assert ids([*names, "King"], ["203999", "201939", "2544"]) == [*right, "jamesle01"]
    assert ids(names, ["2544", "203999"]) == right


def test_without_the_id_file_names_do(real_seasons, empty_machine):
    player_ids.directory.cache_clear()
    row = pd.DataFrame({"player": ["Nikola Jokic"], "age": [28], "player_id": ["203999"]})
    assert player_ids.by_nba_id().empty
    assert identify(row, 2024, real_seasons)["player_id"].item() == "jokicni01"


def test_a_file_cut_off_between_rows_is_not_the_league(real_seasons):
    ((name, content),) = export("2023-per-game.csv").items()
    upload = understand({name: b"\n".join(content.splitlines()[:490])}, real_seasons)
    assert not upload.is_whole_league and "cut off" in upload.warnings[-1]


def test_the_demos_sample_is_no_real_forecast(real_seasons, sample):
    upload = understand(files(sample), real_seasons, 2024)
    assert upload.has_strangers and "no real forecast" in " ".join(upload.warnings)


def test_years_in_which_seasons_begin_are_noticed(demo_seasons, sample):
    assert understand(files(sample.assign(Year=2004)), demo_seasons).season == 2005


def test_part_of_a_league_fills_no_roster(demo_seasons, sample):
    upload = understand(files(sample.nlargest(60, "PTS")), demo_seasons, 2005)
    table = predict(upload, demo_seasons).table
    placed = table[table["roster"] != ""]
    assert set(placed["roster"]) == {"selected"} and placed["probability"].min() >= 0.5
    assert not table["reasons"].str.contains("in the league").any()


def test_the_table_has_conference_and_position(run, sample):
    table = run(sample).table
    assert set(table["conference"]) == {"East", "West"}
    assert sorted(table["position"]) == sorted(sample["Pos"])
