import pandas as pd
import pytest

import allstar_lab as lab
from core.disk import keep_checked
from core.games import data
from core.games.tonight.outlook import outlook
from core.games.tonight.season import tonight
from core.nba import feed
from tests.nba.feed_fixture import feed_files


def test_leaving_stars_out_moves_their_own_game_alone(mirror):
    usual = lab.games.odds("2016-01-18").set_index("away")
    without = lab.games.odds("2016-01-18", out=["steph curry", "Klay"]).set_index("away")
    moved = without["lineups"] - usual["lineups"]
    (warriors,) = moved.index[moved != 0]
    assert "Warriors" in warriors and moved[warriors] > 0.1
    assert without["best"].equals(usual["best"])


def test_with_no_date_the_games_are_tonights():
    table = lab.games.odds(data="demo")
    assert len(table) and table["home_won"].isna().all() and table["best"].between(0, 1).all()


def test_a_day_without_games_names_the_nearest():
    with pytest.raises(lab.LabError, match="The nearest day is 1998-"):
        lab.games.odds("1998-06-30", data="demo")


def test_a_team_without_its_five_biggest_roles_is_much_weaker(mirror):
    season, day = outlook(data.load(), 2016), pd.Timestamp("2016-01-18")
    games = season.games[season.games["date"] == day]
    out = [season.roster(team, day).query("played_last")["player_id"][:5] for team in games["home"]]
    before, after = (season.odds(games, day, who)["lineups"] for who in ((), set(pd.concat(out))))
    assert (before - after).dropna().min() > 0.05


def test_games_that_are_not_yet_scheduled_count_in_the_expected_wins(mirror, monkeypatch, tmp_path):
    monkeypatch.setattr("tests.nba.feed_fixture.SCHEDULED_DAYS", 172)
    monkeypatch.setattr(feed, "_cached_path", lambda kind, season: tmp_path / kind)
    for kind, content in zip(feed.READERS, feed_files(days=5), strict=True):
        keep_checked(tmp_path / kind, content)
    found = tonight(data.load(), feed.load(2027), 2027)
    assert len(found.games) == 1204
    assert found.standings["Expected wins"].sum() == pytest.approx(1230, abs=1)
