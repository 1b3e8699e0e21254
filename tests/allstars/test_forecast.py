from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from core.allstars.building.league import known_players
from core.allstars.race import past
from core.allstars.race.day import race_on
from core.allstars.race.forecast import forecast, sample_table
from core.allstars.race.season import race_of
from core.errors import LabError
from core.formats import csv_bytes
from core.nba.players import match_names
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


def last_day(result):
    return race_on(result.race, result.race.usual_day)


def chances(day):
    return day.players.set_index("player")["probability"]


@pytest.fixture(scope="module")
def real_past(mirror):
    return past.load()


@pytest.fixture(scope="module")
def sample(demo_past):
    return sample_table(demo_past)


@pytest.fixture(scope="module")
def run(demo_past):
    return lambda *tables, season=None: forecast(files(*tables), demo_past, {}, season)


@pytest.fixture(scope="module")
def whole(run, sample):
    return last_day(run(sample))


@pytest.fixture(scope="module")
def built_in(demo_past):
    race = race_of(demo_past, 2005, None)
    return race_on(race, race.day(games=41))


def test_a_table_of_averages_gives_nearly_the_races_own_chances(whole, built_in):
    assert whole.games == built_in.games
    assert (chances(whole) - chances(built_in)).abs().nlargest(24).mean() < 0.05


def test_part_of_a_league_is_ranked_against_the_whole(run, sample, whole):
    part = last_day(run(sample.nlargest(60, "PTS").iloc[::2]))
    assert part.race.is_part_of_the_league and len(part.table) == 30
    assert (chances(part) - chances(whole)).abs().max() < 0.02
    assert 0 < part.roster["selected"].sum() < 24 and not part.roster["is_filler"].any()


def test_a_season_with_no_known_games_is_ranked_against_the_last(run, sample):
    day = last_day(run(sample.nsmallest(5, "PTS").drop(columns="Season"), season=2006))
    assert chances(day).max() < 0.01 and day.roster.empty
    assert "Team's winning share" in day.race.describe_unknowns()


def test_row_order_does_not_change_the_forecast(run, sample, whole):
    shuffled = last_day(run(sample.sample(frac=1, random_state=0)))
    assert (chances(shuffled) - chances(whole)).abs().max() < 1e-9


def test_only_earlier_seasons_are_learnt_from(demo_past, sample, whole):
    earlier = {name: demo_past[name].query("season < 2005") for name in ("snapshots", "honours")}
    blind = replace(demo_past, tables={**demo_past.tables, **earlier})
    day = last_day(forecast(files(sample), blind, {}))
    assert chances(day).equals(chances(whole)) and not day.race.all_stars


def test_the_model_uses_only_what_the_table_has(run, sample, whole):
    few = run(sample[["Season", "Player", "G", "PTS"]].head(3))
    assert {"blocks", "production_z"} <= set(whole.race.model.usual.index)
    assert {"blocks", "production_z"}.isdisjoint(few.race.model.usual.index)
    assert last_day(few).table["probability"].between(0, 1).sum() == 3


def test_a_fringe_players_wild_rates_do_not_make_him_a_star(run, sample):
    sample = sample.copy()
    sample.loc[0, ["Player", "G", "MP", "PTS", "AST"]] = ["Flash", 1, 12, 31, 12]
    assert chances(last_day(run(sample)))["Flash"] < 0.05


def test_a_mistaken_season_is_flagged(run, sample):
    assert "point to 2004-05" in run(sample.drop(columns="Season"), season=2003).warnings[0]


def test_years_in_which_seasons_begin_are_noticed(run, sample):
    assert run(sample.assign(Season=2004)).race.season == 2005


def test_tables_that_cannot_stand_alone_or_together(run, sample):
    standings = sample[["Team"]].drop_duplicates().assign(W=5, L=5)
    for tables, message in [
        ([sample[["Player", "G"]].assign(PER=15)], "advanced statistics, which are not used"),
        ([standings], "table of teams is not enough alone"),
        ([sample, standings], "standings show about 10 games"),
        ([pd.concat(sample.assign(Player=sample["Player"] + n) for n in "abcde")], "No season has"),
    ]:
        with pytest.raises(LabError, match=message):
            run(*tables)


def test_a_formula_stays_text(run, sample):
    day = last_day(run(sample.assign(Pos="PG").replace({sample["Player"].iloc[0]: "=1+1"})))
    assert b",'=1+1," in csv_bytes(day.table)


def test_an_ambiguous_name_is_not_guessed():
    known = pd.DataFrame(
        {"player_id": ["one", "two"], "team": ["BOS", "DEN"], "born": [1990, 2000]}
    )
    people = pd.DataFrame(
        {"teams": [set(), {"DEN"}, set()], "born": [None, None, 1990]}, dtype=object
    )
    people, known = (rows.assign(player="Sam Reed", season=2024) for rows in (people, known))
    found = [match_names(people.astype({"born": float}).loc[[n]], known, 2024) for n in range(3)]
    assert [list(ids) for ids in found] == [[], ["two"], ["one"]]


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("LUKA DONCIC", ["doncilu01"]),
        ("Kristaps Porzi??is", ["porzikr01"]),
        ("Nikola Joki\ufffd", ["jokicni01"]),
        ("Jaren Jackson", ["jacksja02"]),
        ("Gary Payton", ["paytoga02"]),
        ("Nobody Known", []),
    ],
)
def test_names_join_whatever_their_spelling(real_past, name, found):
    row = pd.DataFrame({"player": [name], "teams": [set()]})
    assert list(match_names(row, known_players(real_past["players"]), 2022)) == found


def test_the_real_exports_are_read_and_find_their_all_stars(real_past):
    found = 0
    for name, players in EXPORTS.items():
        day = last_day(forecast(export(name), real_past, {}))
        assert (len(day.players), day.season) == (players, int(name[:4]))
        assert day.race.is_part_of_the_league == (name == "2024-workbook.xls")
        assert day.players["player_id"].str.startswith("table-").mean() < 0.01
        found += day.found_in_top_k()
    assert found >= 143


def test_uploaded_game_logs_give_the_races_own_chances(real_past):
    uploaded = forecast(export("2024-game-logs.csv"), real_past, {}).race
    built_in = race_of(real_past, 2024, None)
    for day in built_in.played.index[[10, 80, -1]]:
        ours, theirs = (
            race_on(race, day).table.set_index("player_id") for race in (uploaded, built_in)
        )
        assert (ours["probability"] - theirs["probability"]).abs().max(skipna=False) < 0.03
    assert ours.loc["embiijo01", ["games", "points"]].tolist() == [39, 34.7]


def test_a_table_without_standings_gets_those_of_its_day(real_past):
    result = forecast(export("2024-january-totals.csv"), real_past, {})
    assert "4 January 2024" in result.account[-1]
    assert last_day(result).players.nlargest(100, "points")["team_win_pct"].notna().all()


def test_a_file_cut_off_between_rows_is_not_the_league(real_past):
    ((name, content),) = export("2023-per-game.csv").items()
    result = forecast({name: b"\n".join(content.splitlines()[:490])}, real_past, {})
    assert result.race.is_part_of_the_league


def test_invented_players_are_no_real_forecast(real_past, sample):
    result = forecast(files(sample.drop(columns="Season")), real_past, {}, 2024)
    assert result.race.is_demo and "not a real forecast" in " ".join(result.warnings)


def test_a_mirror_without_logs_still_forecasts(mirror_without_logs):
    with mirror_without_logs():
        day = last_day(forecast(export("2024-january-totals.csv"), past.load(), {}))
    assert day.found_in_top_k() >= day.found_in_top_k("points") == 20
    assert "game logs could not be loaded" in " ".join(day.notes)


def test_tables_of_two_seasons_are_refused(real_past):
    both = export("2023-per-game.csv") | export("2024-january-totals.csv")
    with pytest.raises(LabError, match="different seasons: 2022-23 and 2023-24"):
        forecast(both, real_past, {})


def test_a_table_that_is_left_out_has_no_say_in_the_season(real_past):
    alone = export("2025-resaved-in-spreadsheet.csv")
    playoffs = (Path(__file__).with_name("inputs") / "08-playoffs.csv").read_bytes()
    both = forecast(alone | {"playoffs": playoffs}, real_past, {})
    assert both.race.season == 2025 and "left out" in " ".join(both.warnings)
    assert chances(last_day(both)).equals(chances(last_day(forecast(alone, real_past, {}))))


def test_an_unknown_players_id_follows_his_name_and_the_salt(demo_past, sample):
    def id_of_the_stranger(table, salt):
        players = last_day(forecast(files(table), demo_past, {}, salt=salt)).players
        return players.query("player == 'Zed Nobody'")["player_id"].item()

    table = sample.replace({sample["Player"].iloc[0]: "Zed Nobody"})
    assert id_of_the_stranger(table, "a") == id_of_the_stranger(table[::-1], "a")
    assert id_of_the_stranger(table, "a") != id_of_the_stranger(table, "b")
