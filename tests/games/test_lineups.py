import numpy as np
import pandas as pd
import pytest

from core.errors import DataUnavailableError
from core.games import data, study
from core.games.building import demo
from core.games.building.lineups import (
    ROTATION,
    lineup_features,
    rate_seasons,
    totals_before,
    with_usual,
)
from core.games.models import FORECASTS, fit_best
from core.games.settings import GameSettings
from core.games.tonight.outlook import outlook
from core.games.tonight.season import demo_day, tonight
from core.nba.logs import STATISTICS

SEASON, NIGHT = 1996, pd.Timestamp("1995-12-10")


@pytest.fixture(scope="module")
def league():
    return data.load("demo")


@pytest.fixture(scope="module")
def lines():
    return demo.season_logs(SEASON)


def forecasts(league, lines):
    """Both forecasts, indexed by date, had these been the season's lines."""
    games = league["games"].query("season == @SEASON")
    logs = [(SEASON - 1, demo.season_logs(SEASON - 1)), (SEASON, lines)]
    sides = with_usual(rate_seasons(league["games"], logs)["sides"])
    games, model = games.assign(**lineup_features(games, sides)), fit_best(league["games"], SEASON)
    return pd.DataFrame({name: model.chances(games, name) for name in FORECASTS}, games["date"])


def test_the_nights_statistics_and_later_games_move_no_forecast(league, lines):
    altered, later = lines.copy(), lines["date"] >= NIGHT
    altered.loc[later, list(STATISTICS)] = lines.loc[later, list(STATISTICS)].to_numpy()[::-1]
    altered.loc[later, "margin"] *= -1
    before, after = forecasts(league, lines), forecasts(league, altered)
    assert before.loc[:NIGHT].equals(after.loc[:NIGHT])
    assert (before.iloc[-1] != after.iloc[-1]).all()


def test_a_season_starts_from_the_totals_of_the_one_before():
    players = pd.DataFrame({"season": [1994, 1995, 1996, 1997], "player_id": "a"})
    assert totals_before(players, SEASON)["season"].tolist() == [1995]


def test_emptying_the_bench_moves_no_forecast(league, lines):
    night = lines[lines["date"] == NIGHT]
    full = night[night.groupby("team")["player"].transform("size") > ROTATION + 1]
    extras = full.drop_duplicates("team").assign(player_id=lambda rows: rows["team"], minutes=30)
    assert len(extras)
    expected = forecasts(league, lines).loc[:NIGHT]
    for altered in (pd.concat([lines, extras]), lines.drop(full.groupby("team").tail(1).index)):
        assert forecasts(league, altered.reset_index(drop=True)).loc[:NIGHT].equals(expected)


def test_only_lineups_knows_who_is_there(league, lines):
    night = lines[lines["date"] == NIGHT]
    before = forecasts(league, lines).loc[NIGHT]
    for gone in ([night["minutes"].idxmax()], night.index):
        after = forecasts(league, lines.drop(gone)).loc[NIGHT]
        assert after["best"].equals(before["best"])
        assert not after["lineups"].equals(before["lineups"])
    assert after["lineups"].equals(after["best"])


def test_ticking_those_who_played_gives_the_runs_forecast(league):
    season, games = outlook(league, SEASON), league["games"].query("date == @NIGHT")
    fixture, played = games.head(1), demo.season_logs(SEASON).query("date == @NIGHT")["player_id"]
    rosters = {team: season.roster(team, NIGHT) for team in fixture[["home", "away"]].iloc[0]}
    present = {team: rows[rows["player_id"].isin(played)] for team, rows in rosters.items()}
    expected = fit_best(league["games"], SEASON).chances(fixture, "lineups")
    assert season.chances(fixture, NIGHT, present) == pytest.approx(expected)


def test_tonight_agrees_with_the_run_and_fills_the_playoffs(league):
    found = tonight(league, None, demo.SEASONS[-1])
    table = study.run(league, GameSettings(season=demo.SEASONS[-1], models=())).predictions.table
    days, today = table["date"].to_numpy(), np.datetime64(demo_day())
    for name, known in (("best", days <= today), ("lineups", days < today)):
        assert found.games[name][known].to_numpy() == pytest.approx(table[name][known].to_numpy())
    totals = found.standings[["Playoffs", "Top six", "Play-in", "Expected wins"]].sum()
    assert totals.tolist() == pytest.approx([8, 6, 4, len(table)])
    assert found.standings["Won"].sum() == found.standings["Lost"].sum() == (days < today).sum()


def test_without_logs_the_team_ratings_stand_in_until_they_come(mirror, tmp_path, monkeypatch):
    def unavailable(season):
        raise DataUnavailableError("No logs.")

    def table(dataset, season):
        settings = GameSettings(season=season).changed(models=())
        return study.run(dataset, settings, cross_validate=False).predictions.table

    monkeypatch.setenv("ALLSTAR_LAB_CACHE", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(data, "season_logs", unavailable)
        without = data.load()
    whole = data.load()
    assert data.has_players(whole) and not data.has_players(without) and whole != without
    assert table(without, 2016)["lineups"].equals(table(without, 2016)["best"])
    for season in (2000, 2013):
        assert table(whole, season)["lineups"].equals(table(without, season)["best"])
    assert (table(whole, 2016)["lineups"] != table(whole, 2016)["best"]).all()
