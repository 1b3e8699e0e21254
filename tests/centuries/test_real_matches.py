import pytest

from core.centuries import article, data, study
from core.centuries.features import snapshots, with_knocks
from core.centuries.settings import CenturySettings


@pytest.fixture(scope="module")
def real(mirror):
    return data.load()


@pytest.fixture
def knocks(real):
    return lambda match_id: real["knocks"].query(f"match_id == '{match_id}'").set_index("batter")


def closing_scores(real, match_id):
    own = real["states"]["knock"].isin(real["knocks"].query(f"match_id == '{match_id}'").index)
    balls = with_knocks(real["states"][own], real).groupby("team", sort=False)
    return balls[["team_runs", "wickets", "balls_bowled"]].last().to_numpy().tolist()


def test_counts(real):
    knocks = real["knocks"]
    theirs = knocks[
        knocks["date"].between("2004-01-03", "2022-07-07") & (knocks["final_balls"] > 0)
    ]
    assert (knocks["match_id"].nunique(), theirs["match_id"].nunique()) == (2491, 1916)
    assert theirs["century"].mean() == pytest.approx(0.0324, abs=0.0001)
    assert real["skipped"].empty and real["states"]["wickets"].max() == 10


@pytest.mark.parametrize(
    ("match_id", "scores"),
    [
        ("1144530", [[241, 8, 300], [241, 10, 300]]),  # Super overs.
        ("1384437", [[397, 4, 300], [327, 10, 293]]),  # Retired and returned.
        ("1000895", [[369, 7, 300], [312, 9, 295]]),  # Retired hurt.
        ("1384429", [[279, 10, 297], [282, 7, 247]]),  # Two wickets on a ball.
        ("1001371", [[324, 8, 300], [256, 10, 266]]),  # The non-striker out.
        ("1168511", [[327, 5, 300], [331, 5, 287]]),  # No-balls with runs.
        ("1000889", [[220, 10, 290], [220, 4, 286]]),  # Five wides; won by one more.
        ("1022373", [[264, 7, 300], [265, 1, 241]]),  # A seven-ball over.
        ("1486776", [[236, 9, 300], [220, 10, 296]]),  # Penalty runs.
        ("1031669", [[21, 0, 14]]),  # One innings only.
    ],
)
def test_awkward_matches_add_up_to_their_scorecards(real, match_id, scores):
    assert closing_scores(real, match_id) == scores


def test_awkward_knocks(real, knocks):
    assert knocks("1384437").loc["Shubman Gill", ["final_runs", "dismissed"]].tolist() == [
        80,
        False,
    ]
    assert not knocks("1000895").at["Shoaib Malik", "dismissed"]
    assert knocks("1144528").at["MS Dhoni", "final_runs"] == 50
    assert "MS Dhoni" not in set(snapshots(real, 50).query("match_id == '1144528'")["batter"])


@pytest.mark.parametrize(
    ("match_id", "terms"),
    [
        ("1022353", [289, 246]),
        ("1022365", [278, 300]),
        ("1252069", [233, 300]),
        ("1004283", [154, 120]),
    ],
)
def test_targets_as_the_batters_knew_them(knocks, match_id, terms):
    assert knocks(match_id)[["target", "innings_balls"]].iloc[-1].tolist() == terms
    assert knocks(match_id)["innings_balls"].iloc[0] == 300


def test_people_are_known_by_registry_id(real):
    ids = real["knocks"].groupby("batter")["batter_id"].unique()
    assert len(ids["Junaid Siddique"]) == 2
    assert list(ids["Yousuf Youhana"]) == list(ids["Mohammad Yousuf"])


def test_scores_are_near_the_articles_and_reach_the_target(real):
    theirs = study.run(real, article.on_its_dates(CenturySettings()))
    assert theirs.predictions.interval("auc", "logistic").value == pytest.approx(0.653, abs=0.04)
    assert article.thresholds(theirs).table["Source"].iloc[0] == "Published"
    assert (
        0.655 <= study.run(real, CenturySettings()).predictions.interval("auc", "best").value < 0.75
    )
