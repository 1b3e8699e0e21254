import pandas as pd
import pytest

from core.allstars import data, study
from core.allstars.building import january_logs
from core.allstars.settings import AllStarSettings
from core.allstars.splitting import with_reputations
from core.nba.logs import season_logs, team_box_scores


@pytest.fixture(scope="module")
def january(mirror):
    return data.load("january")


@pytest.fixture(scope="module")
def published_only(mirror_without_logs):
    with mirror_without_logs():
        return data.load("january")


def test_nothing_after_21_january_reaches_a_line(mirror):
    tables = season_logs(2022), team_box_scores(2022)

    def altered(since):
        copies = [table.copy() for table in tables]
        for table in copies:
            is_later = table["date"] >= since
            table.loc[is_later, table.select_dtypes("number").columns] *= 3
            table.loc[is_later & (table["date"] > "2022-01-21"), "team"] = "BOS"
        return january_logs.lines_in_january(*copies, 2022)

    lines = january_logs.lines_in_january(*tables, 2022)
    pd.testing.assert_frame_equal(lines, altered("2022-01-22"))
    assert not lines.equals(altered("2022-01-21"))


def test_the_logs_agree_with_the_published_figures(january, published_only):
    ours, theirs = (
        dataset["players"].query("season == 2014").set_index("player_id")
        for dataset in (january, published_only)
    )
    # His team comes from the logs in one, and from his stints in the other.
    assert ours["team"].eq(theirs["team"].reindex(ours.index)).mean() > 0.995
    ours = ours.query("games >= 10 and points >= 8")
    allowed = {"true_shooting": 0.001, "win_pct_playing": 0.001, "usage": 0.4, "impact": 0.6}
    for name, gap in (allowed | {"defensive_impact": 0.0007}).items():
        assert (ours[name] - theirs[name]).abs().mean() < gap, name
    # Basketball-Reference gives 92.0 for 2012-13, and 93.9 for 2013-14.
    assert ours["league_pace"].iloc[0] == pytest.approx(92.0, abs=0.3)


@pytest.mark.parametrize(
    ("season", "player", "team", "conference"),
    [
        (2011, "anthoca01", "DEN", "West"),
        (2013, "gayru01", "MEM", "West"),
        (1997, "kiddja01", "PHO", "West"),
    ],
)
def test_a_later_trade_is_not_known_in_january(january, season, player, team, conference):
    line = january["players"].set_index(["season", "player_id"]).loc[season, player]
    assert (line["team"], line["conference"]) == (team, conference)


def test_everyone_has_his_own_name_and_one_id(january, real_seasons):
    players = january["players"].query("season <= 2025")
    assert players["player_id"].isin(real_seasons["players"]["player_id"]).all()
    assert not players["player"].str.fullmatch("Ha Ha|Sun Sun").any()


def test_2026_has_labels_profiles_and_reputations(january):
    rows = with_reputations(january, AllStarSettings(data="january", holdout=2026))
    rows = rows.query("season == 2026")
    luka = rows.set_index("player_id").loc["doncilu01"]
    assert (luka["age"], luka["position"], luka["all_star"]) == (26, "PG", 1)
    assert (luka["earlier_selections"], luka["selected_last_time"]) == (5, 0)
    assert luka["last_points_z"] > 1
    assert rows.query("player == 'Cooper Flagg'")["position"].item() == ""
    assert rows.query("player == 'Cooper Flagg'")["age"].item() == 19
    assert rows["age"].isna().sum() <= 2
    assert rows["all_star"].sum() == 28
    others = rows[rows["player_id"] != "doncilu01"]
    assert list(study.removed_all_stars(january, others, [2026]).index) == [luka["player"]]


def test_january_trains_to_2026_by_default():
    assert AllStarSettings(data="january").last_season == 2026
    assert AllStarSettings().last_season == 2025


def test_without_logs_it_ends_in_2020_and_is_worth_loading_again(january, published_only):
    assert published_only["players"]["season"].max() == 2020
    assert published_only.missing and not january.missing
