import pandas as pd
import pytest
from scipy.special import logit

from core.allstars import study
from core.allstars.analysis import reasons, whatif
from core.allstars.building.ranks import ROLES
from core.allstars.models.roster import pick_roster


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


def test_contributions_add_up_to_the_gap_between_two_players(run):
    final = run.predictions.table["best"].nlargest(30).iloc[[8, 29]]
    rows = run.scored_rows.loc[final.index]
    totals = reasons.contributions(run.leader, rows, run.scored_rows, final).sum(axis=1)
    assert totals.diff().iloc[1] == pytest.approx(logit(final).diff().iloc[1])


def test_reasons_in_words():
    shares = pd.Series({"Team": -1.0, "Scoring": 2.0, "Defence": 0.01})
    assert reasons.in_words(shares) == "For: scoring. Against: team."


def test_importance_tells_a_real_feature_from_an_idle_one(demo_seasons, quick):
    run = study.run(demo_seasons, quick(features=("minutes", "season")))
    falls = reasons.importance(run, "hybrid")["features"]
    assert falls["Minutes"].low > 0.2
    assert falls["Season"].value == 0


def test_importance_is_each_models_own(demo_seasons, quick):
    run = study.run(demo_seasons, quick(preset="best", features=("minutes", "points")))
    falls = {model: reasons.importance(run, model)["features"] for model in run.predictions.models}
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


def test_reasons_give_his_own_figures():
    season = pd.DataFrame(
        {
            "points": [33.0, 31.2, 40.0],
            "games_share": [1, 1, 0.1],
            "earlier_selections": [0, 1, 0],
            "team_win_pct": 0.25,
        }
    )
    shares = pd.DataFrame({"Scoring": 2, "Reputation": 1, "Team": -0.5, "Defence": 0.1}, [1])
    assert reasons.in_figures(season, shares).item() == (
        "For: 31.2 points, 2nd in the league; 1 earlier selection. "
        "Against: his team wins 25% of its games."
    )
