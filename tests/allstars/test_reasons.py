import re

import pandas as pd
import pytest

import allstar_lab as lab
from core.allstars import study
from core.allstars.analysis import whatif
from core.allstars.analysis.importance import importance
from core.allstars.building.ranks import ROLES
from core.allstars.roster import pick_roster

NAMES = ("Nikola Jokić", "Austin Reaves")


@pytest.fixture(scope="module")
def run(demo_seasons, quick):
    return study.run(demo_seasons, quick(preset="best"))


@pytest.fixture
def line(run):
    return run.season_rows.loc[(run.predictions.table["best"] - 0.3).abs().idxmin()]


@pytest.mark.parametrize(("season", "most_guards", "least_centres"), [(1998, 6, 2), (2026, 12, 0)])
def test_a_roster_follows_its_eras_rules(run, season, most_guards, least_centres):
    rows = run.scored_rows
    guards_first = rows["position"].map(ROLES).map({"G": 0.9, "F": 0.5, "C": 0.1})
    roster = pick_roster(rows, guards_first, season)
    assert roster.groupby(["pool", "selected"]).size().tolist() == [3, 12, 3, 12]
    roles = roster.query("selected and pool == 'East'")["position"].map(ROLES)
    assert ((roles == "G").sum(), (roles == "C").sum()) == (most_guards, least_centres)


def test_without_conferences_the_league_is_one_pool(run):
    roster = pick_roster(run.scored_rows.assign(conference=""), run.predictions.table["best"], 2018)
    assert roster.query("selected")["pool"].tolist() == ["League"] * 24


@pytest.mark.parametrize("preset", ["best", "paper"])
def test_effects_add_up_to_his_chance_and_to_the_gap_between_two(demo_seasons, quick, preset):
    explainer = study.run(demo_seasons, quick(preset=preset)).season_model.explainer
    chances = explainer.players["probability"].sort_values(ascending=False).iloc[[8, 29, -1]]
    totals = explainer.effects(chances.index).sum(axis=1) + explainer.typical_chance
    assert totals.tolist() == pytest.approx(chances.tolist(), abs=1e-5)
    gap = explainer.separating(*chances.index[:2]).sum()
    assert gap == pytest.approx(chances.iloc[0] - chances.iloc[1], abs=1e-5)


def test_everyone_gets_a_reason_from_his_own_game_in_real_figures(mirror):
    run = lab.allstars.run(2026, preset="best", data="january")
    explainer = run.season_model.explainer
    reasons = explainer.reasons(explainer.players.index)
    assert len(reasons) > 500 and reasons.str.contains(r"\d").all()
    assert "points a game (a typical contender" in reasons[explainer.players["points"].idxmin()]
    assert run.explain("jokic")["effect"].is_monotonic_decreasing
    labels = [explainer.players.query("player == @name").index[0] for name in NAMES]
    figures = explainer.figures(labels).set_index("Figure")
    assert figures.at["All-NBA last season", NAMES[0]] == "First team"
    assert figures.at["Draft pick", NAMES[1]].startswith("Undrafted")
    assert figures.at["Points last season", NAMES[0]].startswith("29.6")


def test_importance_tells_a_real_feature_from_an_idle_one(demo_seasons, quick):
    run = study.run(demo_seasons, quick(features=("minutes", "season")))
    falls = importance(run, "hybrid")["features"]
    assert falls["Minutes"].low > 0.2
    assert falls["Season"].value == 0


def test_importance_is_each_models_own(demo_seasons, quick):
    run = study.run(demo_seasons, quick(preset="best", features=("minutes", "points")))
    falls = {model: importance(run, model)["features"] for model in run.predictions.models}
    assert list(falls["points_baseline"]) == ["Points"]
    assert len({found["Points"].value for found in falls.values()}) == len(falls)


def test_no_edit_changes_nothing(run, line):
    pd.testing.assert_frame_equal(
        whatif.edit_season(run.season_rows, line.name, {}), run.season_rows
    )


def test_an_edited_line_stays_consistent_and_scores_higher(run, line):
    edits = {"points": line["points"] + 10, "rebounds": 12.0, "games": 82.0}
    season = whatif.edit_season(run.season_rows, line.name, edits)
    new = season.loc[line.name]
    assert 2 * new["twos"] + 3 * new["threes"] + new["free_throws"] == pytest.approx(
        new["points"], abs=0.5
    )
    assert new["offensive_rebounds"] + new["defensive_rebounds"] == pytest.approx(12, abs=0.3)
    assert new["field_goal_pct"] == line["field_goal_pct"] and new["starts"] <= 82
    assert new["points_z"] > line["points_z"] and new["efficiency"] > line["efficiency"]
    edited = run.leader.predict(season.loc[run.scored_rows.index])
    assert edited.at[line.name, "best"] > run.predictions.table.at[line.name, "best"]


def test_similar_seasons_are_earlier_and_someone_elses(demo_seasons, line):
    similar = whatif.similar_seasons(demo_seasons["players"], line)
    assert (similar["season"] < 1998).all() and line["player_id"] not in set(similar["player_id"])
    assert (similar["points_z"] - line["points_z"]).abs().max() < 1


def test_a_feature_of_your_own_is_used_and_explained():
    small = {"data": "demo", "preset": "best", "trees": 5, "rounds": 5, "boosting_rounds": 10}
    extra = {"Load": lambda rows: rows["points"] * rows["minutes"]}
    run = lab.allstars.run(features=["age"], extra_features=extra, **small)
    star = run.season_rows.nlargest(1, "points")["player"].item()
    assert run.explain(star)["theme"].iloc[0] == "Load"


def test_no_reason_is_vague_or_compares_two_equal_figures(mirror):
    reasons = " ".join(lab.allstars.race(2020).table["reasons"].dropna())
    assert "never an All-Star before (a typical contender: " in reasons
    assert not re.search(r"as a whole|no single|(?<![\d.])([\d.]+%?)\D* \([^:)]*: \1\)", reasons)
