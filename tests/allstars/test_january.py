import numpy as np
import pandas as pd
import pytest

from core.allstars import data, study
from core.allstars.building import january_logs
from core.allstars.settings import AllStarSettings
from core.errors import DataUnavailableError
from core.nba.logs import season_logs, team_box_scores


@pytest.fixture(scope="module")
def january(mirror):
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


def test_the_logs_agree_with_the_published_figures(january):
    ours = january_logs.lines_in_january(season_logs(2014), team_box_scores(2014), 2014)
    ours = ours.set_index("player_id").query("games >= 10 and points >= 8")
    theirs = january["players"].query("season == 2014").set_index("player_id").reindex(ours.index)
    allowed = {"true_shooting": 0.001, "win_pct_playing": 0.001, "usage": 0.4, "impact": 0.6}
    for name, gap in (allowed | {"defensive_impact": 0.0007}).items():
        assert (ours[name] - theirs[name]).abs().mean() < gap, name
    pace = january["players"].groupby("season")["league_pace"].first()
    assert abs(ours["league_pace"].iloc[0] - pace[2015]) < 1 and np.isnan(pace.iloc[0])


def test_2026_has_labels_profiles_and_reputations(january):
    rows = study.with_reputations(january, AllStarSettings(data="january", holdout=2026))
    rows = rows.query("season == 2026")
    luka = rows.set_index("player_id").loc["doncilu01"]
    assert (luka["age"], luka["position"], luka["all_star"]) == (26, "PG", 1)
    assert (luka["earlier_selections"], luka["selected_last_time"]) == (5, 0)
    assert luka["last_points_z"] > 1
    assert rows.query("player == 'Cooper Flagg'")["position"].item() == ""
    assert rows["all_star"].sum() == 28
    others = rows[rows["player_id"] != "doncilu01"]
    assert study.unscored_all_stars(january, others, 2026) == (luka["player"],)


def test_january_trains_to_2026_by_default():
    assert AllStarSettings(data="january").last_season == 2026
    assert AllStarSettings().last_season == 2025


def test_without_logs_it_ends_in_2020_until_they_come(january, real_seasons, tmp_path, monkeypatch):
    def no_logs(season):
        raise DataUnavailableError("There are no logs here.")

    load = data.load
    monkeypatch.setenv("ALLSTAR_LAB_CACHE", str(tmp_path))
    monkeypatch.setattr(data, "load", lambda *_: real_seasons)
    monkeypatch.setattr(january_logs, "season_logs", no_logs)
    short = load("january")
    pd.testing.assert_frame_equal(short["players"], january["players"].query("season <= 2020"))
    assert short.version != january.version

    monkeypatch.setattr(january_logs, "season_logs", season_logs)
    monkeypatch.setattr(january_logs, "SEASONS", [2021])
    assert load("january")["players"]["season"].max() == 2021
