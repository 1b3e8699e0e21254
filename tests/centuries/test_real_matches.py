import pytest

from core.centuries import article, data, study
from core.centuries.features import snapshots
from core.centuries.replay.chances import live_model, replay
from core.centuries.replay.situation import RANGES, contradiction
from core.centuries.settings import CenturySettings, Situation


@pytest.fixture(scope="module")
def real(mirror):
    return data.load()


@pytest.fixture
def knocks(real):
    return lambda match_id: real["knocks"].query(f"match_id == '{match_id}'").set_index("batter")


def closing_scores(real, match_id):
    own = real["states"]["knock"].isin(real["knocks"].query(f"match_id == '{match_id}'").index)
    balls = real["states"][own].join(real["knocks"], on="knock").groupby("team", sort=False)
    return balls[["team_runs", "wickets", "balls_bowled"]].last().to_numpy().tolist()


def test_counts(real):
    # The archive grows, so the counts stop at a fixed date.
    knocks = real["knocks"].query("date <= '2025-10-30'")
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


@pytest.mark.parametrize("match_id", ["1022353", "1022365"])
def test_chases_that_rain_revised_are_left_out_and_first_innings_stay(real, match_id):
    rows = snapshots(real, 0).query(f"match_id == '{match_id}'")
    assert set(rows["is_chasing"]) == {0} and set(rows["innings_balls"]) == {300}


@pytest.mark.parametrize(("match_id", "terms"), [("1252069", [233, 300]), ("1004283", [154, 120])])
def test_a_chase_whose_terms_were_known_from_its_first_ball_stays(real, match_id, terms):
    rows = snapshots(real, 0).query(f"match_id == '{match_id}'")
    assert rows[["target", "innings_balls"]].iloc[-1].tolist() == terms


def test_people_are_known_by_registry_id(real):
    ids = real["knocks"].groupby("batter")["batter_id"].unique()
    assert len(ids["Junaid Siddique"]) == 2
    assert list(ids["Yousuf Youhana"]) == list(ids["Mohammad Yousuf"])


def test_the_articles_figures_stand_beside_ours_on_its_dates(real):
    theirs = study.run(real, article.on_its_dates(CenturySettings()))
    assert article.thresholds(theirs).table["Source"].iloc[0] == "Published"


def test_warner_is_run_out_at_the_other_end(real):
    model = live_model(real)
    (knock,) = model.knocks.query("label == 'DA Warner v India, 2020-11-29'")["knock"]
    end = replay(real, model, knock).iloc[-1]
    assert end[["runs", "ending", "wickets", "chance"]].tolist() == [83, "run out", 2, 0]


def test_the_calculator_accepts_every_real_fifty(real):
    rows = snapshots(real, 50).query("innings_balls == 300 and not is_settled")
    # Cricsheet has the odd five, from overthrows, which a scorecard counts as no boundary.
    rows = rows[rows["boundary_runs"] % 2 == 0].fillna({"target": 0})
    typed = rows[list(RANGES)].drop(columns=["career_average", "career_strike_rate"])
    typed = typed.astype(int)
    assert {contradiction(Situation(**row)) for row in typed.to_dict("records")} == {None}
