from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.errors import LabError
from core.games import data, experiments, study
from core.games.building import demo
from core.games.features import BOX_SCORE, recent_record
from core.games.models import paper_scores
from core.games.settings import PAPER_MODELS, GameSettings
from core.games.tonight.outlook import outlook

QUICK = GameSettings(data="demo", trees=10, rounds=5, models=tuple(PAPER_MODELS))


@pytest.fixture(scope="module")
def league():
    return data.load("demo")


@pytest.fixture(scope="module")
def real(mirror):
    return data.load()


def logs(*games):
    """From (id, date, host, host's points, visitor, visitor's points, the host's MATCHUP mark)."""
    ids = {"BOS": 1, "NYK": 2, "GOS": 3}
    return pd.DataFrame(
        {heading: 1 for heading, _ in BOX_SCORE.values()}
        | {"SEASON_ID": 21995, "GAME_ID": game_id, "GAME_DATE": date, "PTS": own}
        | {"TEAM_ID": ids[team], "TEAM_ABBREVIATION": team, "MATCHUP": f"{team} {mark} X"}
        | {"WL": None if own == other else "WL"[own < other]}
        for game_id, date, host, scored, guest, allowed, host_mark in games
        for team, own, other, mark in (
            (host, scored, allowed, host_mark),
            (guest, allowed, scored, "@"),
        )
    )


def test_features_worked_by_hand():
    games = data.add_features(
        data.pair_rows(
            logs(
                ("001", "1995-11-01", "BOS", 100, "NYK", 90, "vs."),
                ("002", "1995-11-02", "GOS", 80, "BOS", 110, "vs."),
                ("003", "1995-11-03", "GOS", 0, "NYK", 0, "vs."),
                (data.WRONG_SCORE, "1995-11-04", "NYK", 150, "BOS", 20, "vs."),
                ("005", "1995-11-08", "NYK", 95, "BOS", 99, "@"),
            )
        )
    )
    assert games["home"].tolist() == ["BOS", "GSW", "NYK", "NYK"]
    assert games["neutral"].tolist() == [False, False, False, True]
    assert games["points"].tolist() == [0, 0, 90 - 105, 90 - 105]
    assert games["record"].tolist() == pytest.approx([0, 0, -1, 1 / 2 - 2 / 3])
    assert games["back_to_back"].tolist() == [0, -1, 0, 0]
    assert recent_record(games, 1).tolist() == [0, 0, -1, 1]
    assert games["home_edge"].iloc[-1] == 0


def test_a_game_and_those_after_it_leave_its_features_alone():
    games = demo.simulate().query("season <= 1992")
    day = games["date"].iloc[400]
    altered, later = games.copy(), games["date"] >= day
    for name in BOX_SCORE:
        altered.loc[later, f"home_{name}"] += 25
    altered.loc[later, "home_won"] = 1

    def features(table):
        built = data.add_features(table).assign(recent=recent_record(table, 5))
        return built.drop(columns=games.columns)

    known = games["date"] <= day
    pd.testing.assert_frame_equal(features(games)[known], features(altered)[known])
    assert (features(games)[~known] != features(altered)[~known])["rated_margin"].all()


def test_test_results_later_seasons_and_peers_reach_no_model(league):
    games = league["games"]
    flipped = games.assign(
        home_won=games["home_won"].where(games["season"] < 1998, 1 - games["home_won"]), elo=0.5
    )
    before, after = (
        study.run(dataset, QUICK.changed(train_to=2001, features=("points", "record"))).predictions
        for dataset in (league, replace(league, tables={"games": flipped}))
    )
    models = [model for model in before.models if model != "elo"]
    assert before.table[models].equals(after.table[models])
    assert before.suggested_threshold("best", 1) == after.suggested_threshold("best", 1)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"train_from": 1999, "train_to": 2001}, "nothing to train on"),
        ({"season": 1990}, "nothing to train on"),
        ({"season": 2050}, "no games in"),
        ({"features": ()}, "at least one feature"),
    ],
)
def test_bad_settings(league, values, message):
    with pytest.raises(LabError, match=message):
        study.run(league, QUICK.changed(**values))


def test_searches_find_the_one_telling_feature(league, monkeypatch):
    games = league["games"].assign(fouls=league["games"]["home_won"] - 0.5)
    monkeypatch.setattr(experiments, "FEATURE_NAMES", dict.fromkeys(["steals", "fouls", "blocks"]))
    found = experiments.search_features(replace(league, tables={"games": games}), QUICK)
    assert found["forward"] == found["heuristic"] == (("fouls",), 1.0)
    assert "fouls" in found["backward"][0]


def test_the_outlook_agrees_with_the_run_and_conserves_wins(league):
    season, table = (
        outlook(league, 1998),
        study.run(league, QUICK.changed(models=())).predictions.table,
    )
    day = table["date"].iloc[150]
    tonight = season.games[season.games["date"] == day]
    assert season.chances(tonight, day) == pytest.approx(
        table.loc[tonight.index, "best"].to_numpy()
    )
    best_at_home = season.fixture(*season.ratings().loc[day].agg(["idxmax", "idxmin"]))
    assert season.chances(best_at_home, day)[0] > 0.5
    early, late = (season.simulate(date, 0) for date in (day, table["date"].iloc[-1]))
    assert early["Expected"].sum() == pytest.approx(len(table))
    assert (late["High"] - late["Low"]).max() <= 1 < (early["High"] - early["Low"]).min()


def test_real_counts(real):
    games = real["games"]
    assert len(games) == 47_231
    assert games.groupby("season").size()[[1992, 1998, 2026]].tolist() == [1107, 1189, 1230]
    assert games.query("season >= 2025").groupby("season")["neutral"].sum().tolist() == [5, 5]
    assert np.isnan(games.set_index("game_id").at[data.WRONG_SCORE, "home_points"])


def test_the_real_games_that_every_forecaster_covered(real):
    assert len(real["games"].dropna(subset=["fivethirtyeight", "market"])) == 8289


def test_the_experts_figure_stands_beside_the_papers_split_only(real, league):
    settings = QUICK.changed(models=())
    assert "0.71 for experts" in study.accuracy_table(study.run(real, settings)).note
    assert "experts" not in study.accuracy_table(study.run(league, settings)).note


@pytest.mark.parametrize("train_from", [1992, 1997])
def test_thresholds_are_suggested_from_games_that_the_model_never_saw(league, train_from):
    settings = QUICK.changed(
        train_from=train_from, models=("logistic", "naive_bayes"), features=("points",)
    )
    games = league["games"].copy()
    groups = study.fold_groups(games[games["season"].between(train_from, 1997)])
    changed = groups.index[groups == groups.iloc[0]]
    games.loc[changed, "home_won"] = 1 - games["home_won"]
    before, after = (
        study.run(dataset, settings).predictions.training
        for dataset in (league, replace(league, tables={"games": games}))
    )
    assert before.index.equals(groups.index)
    for model in ("logistic", "naive_bayes", "best", "point_differential", "record"):
        is_same = before[model] == after[model]
        assert is_same[changed].all() and not is_same.all()


@pytest.mark.parametrize("name", ["svm", "adaboost"])
def test_a_model_that_memorises_noise_is_not_sure_of_new_games(name):
    generator = np.random.default_rng(0)
    features, truth = generator.normal(size=(1400, 12)), generator.integers(2, size=1400)
    is_training = np.arange(1400) < 900
    chances = paper_scores(name, GameSettings(rounds=200), features, truth, is_training)
    assert np.abs(chances[~is_training] - 0.5).mean() < 0.06


def test_every_season_trains_from_the_season_that_it_is_given(league):
    settings = GameSettings(data="demo", models=("logistic",), train_from=1997)
    pooled = study.every_season(league, settings).predictions.table.query("season == 2000")
    alone, usual = (
        study.run(league, settings.changed(season=2000, train_from=first)).predictions.table
        for first in (1997, None)
    )
    assert pooled["logistic"].equals(alone["logistic"])
    assert not pooled["logistic"].equals(usual["logistic"])
