from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.centuries import data
from core.centuries.features import derive, moments, snapshots, with_knocks, with_strike
from core.centuries.replay.chances import (
    calculate,
    chance_text,
    live_model,
    replay,
)
from core.centuries.replay.monotone import monotone_model
from core.centuries.settings import Situation
from core.errors import LabError


@pytest.fixture(scope="module")
def matches():
    return data.load("demo")


@pytest.fixture(scope="module")
def model(matches):
    return live_model(matches)


def test_a_replay_passes_through_the_snapshot_and_ends_at_the_truth(matches, model):
    states = with_strike(matches["states"]).loc[snapshots(matches, 50).index]
    fifties = with_knocks(states, matches).query("not is_settled")
    fifties = fifties.assign(chance=model.chance(fifties))
    for century, knock in fifties.groupby("century").last().iterrows():
        balls = replay(matches, model, knock["knock"])
        assert balls.query("runs >= 50")["chance"].iloc[0] == pytest.approx(knock["chance"])
        assert balls["chance"].iloc[-1] == century
        assert (balls["ending"] != "").tolist() == [False] * (len(balls) - 1) + [True]


def test_only_held_out_knocks_are_replayed(matches, model):
    assert matches["knocks"]["date"][model.knocks["knock"]].min() >= model.first_test_date


@pytest.mark.parametrize("team_scores_too", [False, True])
def test_the_chance_never_falls_with_the_score_whatever_was_learnt(matches, model, team_scores_too):
    generator, sample = np.random.default_rng(0), moments(matches)
    # Labels that make the nineties look worse than the eighties.
    labels = sample["century"].where(sample["runs"] < 90, 0)
    fitted = monotone_model().fit(sample, labels)
    situations = sample.sample(200, random_state=0).assign(
        wickets=generator.integers(0, 10, 200), balls_bowled=generator.integers(1, 300, 200)
    )
    rows = situations.reset_index(drop=True).merge(pd.Series(range(101), name="score"), "cross")
    if team_scores_too:
        rows["team_runs"] += rows["score"] - rows["runs"]
    rows = derive(rows.assign(runs=rows["score"]))
    chances = replace(model, regression=fitted).chance(rows).reshape(200, 101)
    # A chase that is won leaves him stranded, so those scores are not compared.
    is_won = (rows["team_runs"] >= rows["target"]).to_numpy().reshape(200, 101)
    assert (np.diff(chances)[~is_won[:, 1:]] >= -1e-12).all()


def test_only_the_laws_give_certainty(model):
    assert calculate(model, Situation(target=140)) == calculate(model, Situation(balls_left=0)) == 0
    assert calculate(model, Situation(runs=104)) == 1
    assert 0 < calculate(model, Situation(balls_left=5)) < calculate(model, Situation())
    assert [chance_text(chance) for chance in (0, 1e-9, 0.004, 0.26, 0.996, 1)] == [
        *("0%", "Under 1%", "Under 1%", "26%", "Over 99%", "100%")
    ]


FIRST_BALL = Situation(
    runs=1, balls_faced=1, boundary_runs=0, team_runs=1, wickets=0, balls_left=299
)


@pytest.mark.parametrize(
    ("situation", "reason"),
    [
        (Situation(team_runs=20), "more runs than his team"),
        (Situation(balls_faced=8), "six runs a ball"),
        (Situation(boundary_runs=52), "in boundaries than in all"),
        (Situation(boundary_runs=21), "No fours and sixes"),
        (Situation(boundary_runs=2), "No fours and sixes"),
        (Situation(boundary_runs=0, balls_faced=10), "more than four runs a ball"),
        (Situation(balls_left=280), "more balls than were bowled"),
        (Situation(balls_faced=150, wickets=9), "so many wickets"),
        (Situation(target=130), "already been reached"),
        (Situation(wickets=10), "ten wickets"),
        (Situation(runs=-1), "Batter's runs must be from 0"),
        (Situation(balls_left=301), "Balls remaining must be from 0 to 300"),
        (replace(FIRST_BALL, team_runs=500, wickets=9), "More wickets"),
        (replace(FIRST_BALL, team_runs=500), "rest of the team's runs"),
        (replace(FIRST_BALL, balls_faced=100, balls_left=200), "kept the strike"),
    ],
)
def test_an_impossible_situation_is_refused_with_the_reason(model, situation, reason):
    with pytest.raises(LabError, match=reason):
        calculate(model, situation)


def test_the_calibration_counts_each_held_out_knock_once(model):
    by_score = model.calibration["By score"].set_index("Runs")
    assert 0 < by_score.at["50 to 59", "Knocks"] <= len(model.knocks)
    for table in model.calibration.values():
        assert table["Happened"].between(table["Low"] - 1e-9, table["High"] + 1e-9).all()


def test_held_out_labels_do_not_reach_the_live_model(matches, model):
    knocks = matches["knocks"].copy()
    knocks.loc[knocks["date"] >= model.first_test_date, "century"] = 1 - knocks["century"]
    after = live_model(replace(matches, tables={**matches.tables, "knocks": knocks}))
    assert calculate(after, Situation()) == calculate(model, Situation())
