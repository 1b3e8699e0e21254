import pandas as pd
import pytest

import allstar_lab as lab
from core.games import data
from core.games.outlook import outlook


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
