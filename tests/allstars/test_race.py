from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

import allstar_lab as lab
from core.allstars.race import past as history
from core.allstars.race import status
from core.allstars.race.reasons import listing
from core.allstars.race.season import race_of
from core.allstars.uploads.upload import understand
from core.errors import LabError
from core.nba import feed
from tests.conftest import SHARED


@pytest.fixture(scope="module")
def past():
    return history.load("demo")


@pytest.fixture(scope="module")
def race(past):
    return race_of(past, 2005, None)


@pytest.fixture(scope="module")
def today(race):
    return race.on(race.day(games=32))


def test_nothing_after_the_date_reaches_a_chance(past, race, today):
    logs, honours, snapshots = (past[name].copy() for name in ("logs 2005", "honours", "snapshots"))
    later = logs["date"] > today.date
    logs.loc[later, ["points", "assists", "margin"]] *= -3
    logs.loc[later, "team"] = "BOS"
    honours.loc[honours["season"] == 2005, "player_id"] = "someone else"
    snapshots.loc[snapshots["season"] == 2005, "all_star"] = 1
    players = past["players"].query("season < 2005")
    changed = {"logs 2005": logs, "honours": honours, "snapshots": snapshots, "players": players}
    other = race_of(replace(past, tables={**past.tables, **changed}), 2005, None)
    assert other.on(today.date).table["probability"].equals(today.table["probability"])
    assert not other.on(race.day()).table["points"].equals(race.on(race.day()).table["points"])


@pytest.mark.parametrize("games", [1, 20, 50])
def test_chances_add_up_to_the_places(race, games):
    table = race.on(race.day(games=games)).table
    assert table.groupby("conference")["probability"].sum().tolist() == pytest.approx(
        [12, 12], 1e-3
    )
    assert (table["roster"] == "selected").sum() == 24


def test_an_injured_players_place_goes_to_someone_from_his_conference(race, today):
    star = today.players.iloc[0]
    after = race.on(today.date, [star["player_id"]]).table.set_index("player_id")
    before = today.table.set_index("player_id")
    (newcomer,) = set(after.index[after["roster"] == "selected"]) - set(
        before.index[before["roster"] == "selected"]
    )
    assert after.at[star["player_id"], "probability"] == 0
    assert after.at[newcomer, "conference"] == star["conference"]


@pytest.mark.parametrize("name", ["points", "rebounds", "assists", "games", "team_win_pct"])
def test_more_of_a_good_thing_never_hurts(race, today, name):
    line = today.players.iloc[20]
    less, more = (
        race.what_if(today, line["player_id"], {name: line[name] * by}) for by in (0.7, 1.3)
    )
    assert less <= line["probability"] + 1e-9 and line["probability"] <= more + 1e-9


def test_reasons_give_a_players_own_figures(today):
    reasons = listing(today)["Reasons"]
    assert reasons.str.contains(r"\d").all() and not reasons.str.contains("plus/minus").any()


@pytest.mark.parametrize("asked", [{"games": 99}, {"on": date(2001, 1, 1)}])
def test_a_point_outside_the_season_is_refused(race, asked):
    with pytest.raises(LabError, match="2004-05"):
        race.day(**asked)


def test_the_first_logged_season_has_a_race(mirror):
    table = lab.allstars.race(2001).table.set_index("player_id")
    assert table.loc["iversal01", ["games", "points", "all_star"]].tolist() == [71, 31.1, 1]


def test_an_absent_feed_is_explained_by_the_calendar(mirror):
    past = history.load()
    feed.update(2027)
    assert "2026-27 has not begun" in status.why_not_today(past, date(2026, 9, 20))
    assert "could not be had" in status.why_not_today(past, date(2026, 12, 1))
    assert "have been chosen" in status.why_not_today(past, date(2026, 6, 1))


def test_a_table_without_standings_gets_those_of_its_day(real_seasons):
    path = SHARED / "exports/2024-january-totals.csv"
    if not path.exists():
        pytest.skip("needs users' exports")
    upload = understand({"table": path.read_bytes()}, real_seasons)
    assert "January 2024" in upload.account()[-1]
    assert upload.players["team_games"].max() - upload.players["games"].max() <= 2
    assert pd.notna(upload.players.nlargest(100, "points")["team_win_pct"]).all()
