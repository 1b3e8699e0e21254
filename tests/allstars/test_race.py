from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import allstar_lab as lab
from core.allstars.race import model
from core.allstars.race import past as earlier
from core.allstars.race.day import race_on
from core.allstars.race.season import race_of
from core.allstars.race.track_record import track_record
from core.errors import LabError
from core.nba import feed
from core.nba.logs import season_logs
from core.sources.cache import Dataset


@pytest.fixture(scope="module")
def race(demo_past):
    return race_of(demo_past, 2005, None)


@pytest.fixture(scope="module")
def today(race):
    return race_on(race, race.day(games=32))


def test_nothing_after_the_date_reaches_a_chance(demo_past, race, today):
    past = demo_past
    logs, honours, snapshots = (past[name].copy() for name in ("logs 2005", "honours", "snapshots"))
    later = logs["date"] > today.date
    logs.loc[later, ["points", "assists", "margin"]] *= -3
    logs.loc[later, "team"] = "BOS"
    honours.loc[honours["season"] == 2005, "player_id"] = "someone else"
    snapshots.loc[snapshots["season"] == 2005, "all_star"] = 1
    players = past["players"].query("season < 2005")
    changed = {"logs 2005": logs, "honours": honours, "snapshots": snapshots, "players": players}
    other = race_of(replace(past, tables={**past.tables, **changed}), 2005, None)
    assert race_on(other, today.date).table["probability"].equals(today.table["probability"])
    assert (
        not race_on(other, race.day())
        .table["points"]
        .equals(race_on(race, race.day()).table["points"])
    )


@pytest.mark.parametrize("games", [1, 20, 50])
def test_chances_add_up_to_the_places(race, games):
    table = race_on(race, race.day(games=games)).table
    assert table.groupby("conference")["probability"].sum().tolist() == pytest.approx(
        [12, 12], 1e-3
    )
    assert (table["roster"] == "selected").sum() == 24


def test_an_injured_players_place_goes_to_someone_from_his_conference(race, today):
    star = today.players.iloc[0]
    after = race_on(race, today.date, [star["player_id"]]).table.set_index("player_id")
    before = today.table.set_index("player_id")
    (newcomer,) = set(after.index[after["roster"] == "selected"]) - set(
        before.index[before["roster"] == "selected"]
    )
    assert after.at[star["player_id"], "probability"] == 0
    assert after.index[after["injured"]].tolist() == [star["player_id"]]
    assert after.at[newcomer, "conference"] == star["conference"]


@pytest.mark.parametrize("name", ["points", "rebounds", "assists", "games", "team_win_pct"])
def test_more_of_a_good_thing_never_hurts(race, today, name):
    line = today.players.iloc[20]
    less, more = (today.what_if(line["player_id"], {name: line[name] * by}) for by in (0.7, 1.3))
    assert less <= line["probability"] + 1e-9 and line["probability"] <= more + 1e-9


def test_the_calibration_learns_from_the_forecasts_of_the_ten_seasons_before():
    random = np.random.default_rng(0)
    forecasts = random.normal(-1, 2, 60_000)
    seasons = 1990 + np.arange(len(forecasts)) % 15
    # In those ten, the low chances were too high and the high ones too sure.
    bent = np.minimum(2 * forecasts, forecasts / 2)
    truth = expit(np.where((seasons >= 1993) & (seasons < 2003), bent, -forecasts))
    snapshots = pd.DataFrame({"season": seasons, "forecast": forecasts, "points_z": forecasts})
    snapshots = snapshots.assign(
        all_star=random.random(len(truth)) < truth, checkpoint=32, all_stars=25
    )
    fitted = model.fit(snapshots, 2003, ["points_z"], [32])
    assert fitted.calibration == pytest.approx([2, 0.5], abs=0.1)


def test_on_opening_night_each_conference_has_places_for_its_teams_that_played():
    random = np.random.default_rng(0)
    players = pd.DataFrame({"points_z": random.normal(size=90), "team": np.arange(90) % 6})
    players["conference"] = np.where(players["team"] < 4, "West", "East")
    snapshots = players.assign(
        season=players.index % 3, checkpoint=2, all_star=players["points_z"] > 1, all_stars=25
    )
    chances = model.fit(snapshots, 3, ["points_z"], [2]).chances(players, 1, share_of_teams=6 / 30)
    totals = chances.groupby(players["conference"]).sum()
    assert totals.to_dict() == pytest.approx({"West": 25 * 4 / 30, "East": 25 * 2 / 30})


def test_reasons_add_up_to_the_chance(today):
    players = today.players.head(40)
    totals = today.explainer.effects(players.index).sum(axis=1) + today.explainer.typical_chance
    assert totals.tolist() == pytest.approx(players["probability"].tolist(), abs=1e-5)


def test_reasons_give_a_players_own_figures(today):
    reasons = today.listing()["Reasons"]
    assert reasons.str.contains(r"\d").all() and not reasons.str.contains("plus/minus|draft").any()


@pytest.mark.parametrize("asked", [{"games": 99}, {"on": date(2001, 1, 1)}])
def test_a_point_outside_the_season_is_refused(race, asked):
    with pytest.raises(LabError, match="2004-05"):
        race.day(**asked)


def test_the_first_logged_season_has_a_race(mirror):
    table = lab.allstars.race(2001).table.set_index("player_id")
    assert table.loc["iversal01", ["games", "points", "all_star"]].tolist() == [71, 31.1, 1]


def test_an_absent_feed_is_explained_by_the_calendar(mirror):
    past = earlier.load()
    feed.update(2027)
    assert "2026-27 has not begun" in earlier.why_not_today(past, date(2026, 9, 20))
    assert "are not available" in earlier.why_not_today(past, date(2026, 12, 1))
    assert "have been chosen" in earlier.why_not_today(past, date(2026, 6, 1))


def test_the_track_record_scores_the_roster_that_is_shown(demo_past, today):
    record = track_record(demo_past).set_index(["season", "checkpoint"]).loc[2005, 32]
    chosen = today.roster.query("selected")
    assert (record["picks"], record["made_it"]) == (24, chosen["all_star"].sum())


def test_last_season_means_last_season(mirror):
    lines = season_logs(2026).assign(date=lambda rows: rows["date"] + pd.DateOffset(years=1))
    race = race_of(earlier.load(), 2027, Dataset("feed", "test", {"lines": lines}))
    all_nba = race.people["last_all_nba"]
    # Wembanyama joined the first team in 2025-26, and Antetokounmpo left it.
    assert (all_nba["wembavi01"], all_nba["antetgi01"], (all_nba > 0).sum()) == (3, 0, 15)
    assert race.people.at["gilgesh01", "last_mvp_share"] ** 2 == pytest.approx(0.939)
    assert not race.describe_unknowns()


def test_nobody_is_left_out_instead_while_he_is_injured(mirror):
    surprises = lab.allstars.snubs(80).query("kind == 'surprise'")
    instead = surprises[["season", "instead_id"]].set_axis(["season", "player_id"], axis=1)
    assert instead.merge(earlier.load()["votes"])["games_share"].min() >= 0.75


def test_snubs_are_judged_on_the_day_of_the_vote(mirror):
    table = lab.allstars.snubs(5)
    assert table["kind"].tolist() == ["snub"] * 5 + ["surprise"] * 5
    snubs, surprises = table.head(5), table.tail(5)
    assert (snubs["games"] >= 0.75 * snubs["team_games"]).all() and (table["team_games"] < 50).all()
    assert snubs["probability"].min() > 0.8 > 0.1 > surprises["probability"].max()
    first = table.iloc[0]
    day = lab.allstars.race(first["season"], date=first["date"].date())
    assert day.find(first["player"])["probability"] == pytest.approx(first["probability"], abs=0.01)
    assert day.find(first["instead"])["all_star"] == 1


def test_a_frame_can_be_forecast_from_python(today):
    columns = ["player", "team", "games", "minutes", "points", "rebounds", "assists"]
    table = lab.allstars.forecast(today.players[columns], data="demo").table
    assert table["player"].iloc[0] in today.players["player"].head(8).tolist()
    assert table["reasons"].str.contains("For: ").any()


def test_competition_does_not_separate_two_players_of_one_conference(today):
    east = today.players.query("conference == 'East'").index
    effects = today.explainer.separating(east[3], east[15])
    assert effects.get("Competition for places", 0) == pytest.approx(0, abs=1e-5)
