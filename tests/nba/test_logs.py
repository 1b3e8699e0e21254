import pytest

from core.errors import LabError
from core.nba.logs import COLUMNS, season_logs, team_box_scores


@pytest.mark.parametrize(("season", "games"), [(2001, 1189), (2024, 1230), (2026, 1230)])
def test_every_line_is_from_a_regular_season_game_on_its_right_day(mirror, season, games):
    lines, teams = season_logs(season), team_box_scores(season)
    assert list(lines) == COLUMNS
    assert teams["game_id"].nunique() == games
    # The publisher has no lines for a game or two.
    assert games - 2 <= lines["game_id"].nunique() <= games
    assert len(lines.merge(teams, on=["game_id", "date", "team"])) == len(lines)
    assert not lines.duplicated(["game_id", "player_id"]).any()
    assert lines["date"].is_monotonic_increasing
    assert lines.notna().all(axis=None)


def test_known_totals(mirror):
    iverson = season_logs(2001).query("player_id == 'iversal01'")
    assert (len(iverson), iverson["points"].sum()) == (71, 2207)
    assert season_logs(2026).query("player_id == 'doncilu01'")["points"].sum() == 2143


def test_players_whose_names_differ_or_who_have_no_id_are_kept(mirror):
    lines = season_logs(2026)
    assert "hollaro01" in set(lines["player_id"])
    assert lines["player"].str.contains("Olbrich").any()


def test_2013_has_no_logs():
    with pytest.raises(LabError, match="2012-13"):
        season_logs(2013)
