import pandas as pd
import pytest

from core.allstars import data, study
from core.allstars.building.built_in import read_players
from core.allstars.settings import AllStarSettings
from core.allstars.splitting import passes_filters
from core.allstars.uploads.sheets import find_tables, read_sheet
from core.sources.catalog import sources
from core.sources.fetch import fetch_all


def test_counts(real_seasons):
    players = real_seasons["players"]
    assert len(players) == 19_968 + 582
    assert (players["season"] <= 2021).sum() == 17_683
    assert players["all_star"].sum() == 1_154 + 28
    assert players.loc[players["all_star"].isna(), "season"].unique().tolist() == [1999]
    assert set(players["conference"]) == {"East", "West"}


@pytest.mark.parametrize(("starts", "players", "all_stars"), [(25, 167, 22), (50, 115, 21)])
def test_the_papers_1998(real_seasons, starts, players, all_stars):
    predictions = study.run(real_seasons, AllStarSettings(min_starts=starts)).predictions
    assert (len(predictions.table), predictions.truth.sum()) == (players, all_stars)
    assert {"Kobe Bryant", "Anfernee Hardaway"} <= set(predictions.unscored)


def test_unknown_starts_pass_the_filter(real_seasons):
    gervin = real_seasons["players"].query("season == 1980 and player == 'George Gervin'")
    assert gervin["starts"].isna().item()
    assert passes_filters(gervin, AllStarSettings()).item()


def test_a_traded_player_is_weighted_by_games(real_seasons):
    griffin = real_seasons["players"].query("season == 2018 and player_id == 'griffbl01'").iloc[0]
    assert (griffin["games"], griffin["team"], griffin["conference"]) == (58, "LAC", "West")
    assert griffin["team_win_pct"] == pytest.approx((33 * 42 + 25 * 39) / 58 / 82)


@pytest.mark.parametrize("season", [1980, 1999, 2011, 2025])
def test_the_published_seasons_read_alike_as_uploads(mirror, season):
    files = fetch_all([s for s in sources("allstars") if s.name.startswith(str(season))])
    (table,) = (t for file in files.values() for t in find_tables(file) if "points" in t)
    uploaded = read_sheet(table, season).rows.drop(columns="team").reset_index(drop=True)
    pd.testing.assert_frame_equal(read_players(files)[uploaded.columns], uploaded)


def test_2025_26_is_whole_and_is_trained_on_only_when_asked(real_seasons):
    players, honours, teams = (
        real_seasons[name].query("season == 2026") for name in ("players", "honours", "teams")
    )
    assert players["player_id"].is_unique and teams["wins"].sum() == 1230
    assert honours["mvp_share"].nlargest(3).tolist() == [0.939, 0.634, 0.569]
    assert players.set_index("player_id").at["hardeja01", "stints"] == "LAC:44 CLE:26"
    assert study.run(real_seasons, AllStarSettings()).predictions.training["season"].max() == 2025


def test_a_mirror_that_lacks_2025_26_opens_and_says_so(mirror_without_logs):
    with mirror_without_logs():
        dataset = data.load()
    assert dataset["players"]["season"].max() == 2025 and dataset.missing == (data.WITHOUT_2026,)
