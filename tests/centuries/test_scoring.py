import io
import json
import zipfile

import pandas as pd
import pytest

from core.centuries import data
from core.centuries.building import archive
from core.centuries.building.archive import read_archive, tabulate
from core.centuries.building.scoring import balls_in, score_match
from core.centuries.features import snapshots, with_knocks
from core.errors import DataUnavailableError
from core.sources.cache import Dataset


def ball(batter, partner, runs=0, out=(), **extras):
    delivery = {"batter": batter, "non_striker": partner, "something_new": 1}
    delivery["runs"] = {"batter": runs, "total": runs + sum(extras.values())}
    wickets = [{"player_out": name, "kind": kind} for name, kind in dict(out).items()]
    return delivery | ({"extras": extras} if extras else {}) | ({"wickets": wickets} if out else {})


def innings(*overs, team="Home", **details):
    numbered = [{"over": number, "deliveries": balls} for number, balls in enumerate(overs)]
    return {"team": team, "overs": numbered} | details


def match(*played, day="2020-01-01", **ids):
    people = dict(zip("ABCDE", "abcde", strict=True)) | ids
    info = {"dates": [day], "teams": ["Home", "Away"], "overs": 50, "registry": {"people": people}}
    return {"info": info, "innings": list(played)}


def dataset(*matches):
    tables = tabulate(score_match(str(number), one) for number, one in enumerate(matches))
    return Dataset("test", "", data.assemble({**tables, "skipped": None}, TEST_NATIONS))


def states(*played, columns):
    scored = dataset(match(*played))
    return with_knocks(scored["states"], scored)[columns].to_numpy().tolist()


TEST_NATIONS = pd.to_datetime(pd.Series({"Home": "1950-01-01", "Away": "2020-01-02"}))
SINGLE = innings([ball("A", "B", 1)])


def test_super_overs_are_not_innings():
    extra = innings([ball("A", "B", 6)], super_over=True)
    assert states(SINGLE, innings([ball("C", "D")], team="Away"), extra, columns=["runs"]) == [
        [1],
        [0],
    ]


def test_extras():
    over = [
        ball("A", "B", wides=5),
        ball("A", "B", 4, noballs=1),
        ball("A", "B", noballs=1, byes=2),
        ball("A", "B", legbyes=1),
    ]
    columns = ["runs", "balls_faced", "team_runs", "balls_bowled"]
    assert states(innings(over), columns=columns) == [[4, 1, 10, 0], [4, 2, 13, 0], [4, 3, 14, 1]]


def test_miscounted_overs_do_not_shift_the_clock():
    played = innings([ball("A", "B")] * 7, [ball("A", "B")] * 5, [ball("A", "B")])
    assert [left for (left,) in states(played, columns=["balls_left"])][5:] == [
        294,
        294,
        293,
        292,
        291,
        290,
        289,
        287,
    ]


@pytest.mark.parametrize("entry", [(), {"A": "retired hurt"}])
def test_retiring_is_no_wicket_and_the_knock_resumes(entry):
    over = [
        ball("A", "B", 4, out=entry),
        ball("C", "B", 2),
        ball("C", "B", out={"C": "lbw"}),
        ball("A", "B", 1),
    ]
    assert states(innings(over), columns=["runs", "wickets", "partnership", "is_out"]) == [
        [4, 0, 4, 0],
        [2, 0, 2, 0],
        [2, 1, 2, 1],
        [5, 1, 1, 0],
    ]


def test_two_wickets_on_a_ball_and_the_non_striker_out():
    over = [
        ball("B", "A", 3),
        ball("A", "B", 1, out={"B": "run out"}),
        ball("A", "C", out={"A": "caught", "D": "timed out"}),
    ]
    assert states(innings(over), columns=["wickets", "is_out", "partner_runs"])[1:] == [
        [1, 0, 0],
        [3, 1, 0],
    ]
    assert dataset(match(innings(over)))["knocks"]["dismissed"].tolist() == [
        True,
        True,
        False,
        True,
    ]


def test_one_snapshot_on_first_reaching_fifty_and_none_if_out_on_that_ball():
    reaches = [ball("A", "B", 6)] * 10
    falls = [ball("B", "A", 6)] * 8 + [ball("B", "A", 2, out={"B": "run out"})]
    rows = snapshots(dataset(match(innings(reaches, falls))), 50)
    assert rows[["batter", "runs", "final_runs"]].to_numpy().tolist() == [["A", 54, 60]]


@pytest.mark.parametrize(
    ("target", "known"),
    [
        ({"runs": 7, "overs": 20}, [7, 120]),
        ({"runs": 7, "overs": 40.2}, [7, 242]),
        (None, [7, 300]),
    ],
)
def test_a_chase_has_its_target_and_its_length(target, known):
    first = innings([ball("A", "B", 1)], penalty_runs={"post": 5})
    chase = innings(
        [ball("C", "D")],
        team="Away",
        penalty_runs={"pre": 10},
        **({"target": target} if target else {}),
    )
    rows = states(first, chase, columns=["is_chasing", "team_runs", "target", "innings_balls"])
    assert rows[-1] == [1, 10, *known]
    assert balls_in(40.2) == 242


@pytest.mark.parametrize(
    ("target", "outcome", "batters"),
    [
        ({"runs": 150, "overs": 20}, {}, ["A"]),
        ({"runs": 3, "overs": 50}, {}, ["A"]),
        ({"runs": 2, "overs": 20}, {"method": "D/L"}, []),
    ],
)
def test_a_revised_target_reaches_no_snapshot(target, outcome, batters):
    played = match(SINGLE, innings([ball("C", "D", 1)], team="Away", target=target))
    played["info"]["outcome"] = outcome
    scored = dataset(played)
    assert snapshots(scored, 1)["batter"].tolist() == batters
    assert scored["knocks"][["target", "innings_balls"]].iloc[-1].tolist() == [2, 300]


@pytest.mark.parametrize(
    ("later", "end"),
    [
        ([ball("B", "A", 1, out={"A": "run out"}), ball("B", "C", 4)], ["run out", 2, 1, 2]),
        ([ball("A", "B", out={"A": "stumped"}, wides=1)], ["stumped", 2, 1, 1]),
        ([ball("B", "A", out={"A": "retired hurt"}), ball("B", "C")], ["retired hurt", 1, 0, 2]),
        ([ball("B", "A", out={"A": "retired hurt"}), ball("A", "B")], ["not out", 1, 0, 3]),
        ([ball("B", "A", 4), ball("B", "A", out={"B": "bowled"})], ["not out", 5, 1, 3]),
    ],
)
def test_a_knock_may_end_on_a_ball_that_he_did_not_face(later, end):
    knock = dataset(match(innings([ball("A", "B", 1), *later])))["knocks"].iloc[0]
    assert knock[["ending", "last_team_runs", "last_wickets", "last_balls_bowled"]].tolist() == end


def test_history_follows_registry_ids_and_earlier_days_only():
    def out_for(name, runs):
        return innings([ball(name, "E", runs, out={name: "run out"})])

    knocks = dataset(
        match(out_for("A", 2)),
        match(out_for("B", 6)),
        match(out_for("Renamed", 4), day="2020-01-02", Renamed="a"),
        match(out_for("A", 1), day="2020-01-02", A="namesake"),
    )["knocks"].query("batter != 'E'")
    # No history at all; then his own; then, for a newcomer, everyone's.
    assert knocks["average_against"].fillna(-1).tolist() == [-1, -1, 2, 4]
    assert knocks["economy_against"].tolist()[2:] == [24, 24]
    assert knocks["between_test_nations"].tolist() == [False, False, True, True]


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr("README.txt", "Not a match")
        for name, content in members.items():
            packed.writestr(f"{name}.json", content)
    return file.getvalue()


def test_damaged_and_oversized_matches_are_skipped_and_reported(monkeypatch):
    monkeypatch.setattr(archive, "MOST_MATCH_BYTES", 2000)
    good = json.dumps(match(SINGLE))
    half = json.dumps(match(SINGLE, innings([{"batter": "C"}], team="Away")))
    tables = read_archive(zipped(cut=good[:50], half=half, good=good, huge=" " * 3000, odd="[1]"))
    assert dict(tables["skipped"].to_numpy()) == {
        "cut": "damaged",
        "half": "damaged",
        "huge": "too large",
        "odd": "damaged",
    }
    assert set(tables["knocks"]["match_id"]) == {"good"} and len(tables["states"]) == 1


def test_an_archive_past_its_limit_or_with_no_matches_is_refused(monkeypatch):
    assert not archive.holds_matches(zipped()) and not archive.holds_matches(b"<html>")
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 10)
    with pytest.raises(DataUnavailableError, match="more than its limit"):
        read_archive(zipped(good=json.dumps(match(SINGLE))))


@pytest.mark.parametrize(
    ("powerplays_end", "target", "balls_left"),
    [
        ((7.6, 7.7), {"runs": 2, "overs": 39}, [233]),
        ((9.6, 7.6), {"runs": 2, "overs": 39}, []),
        ((7.6, 3.6), {"runs": 150, "overs": 20}, []),
        ((9.6, 3.6), {"runs": 150, "overs": 20}, [299]),
    ],
    ids=["short from the start", "cut later for both", "cut twice", "only the chase cut"],
)
def test_a_first_innings_has_the_length_that_its_batters_knew(powerplays_end, target, balls_left):
    first, second = ([{"from": 0.1, "to": end}] for end in powerplays_end)
    chase = innings([ball("C", "D")], team="Away", target=target, powerplays=second)
    scored = dataset(match(SINGLE | {"powerplays": first}, chase))
    assert snapshots(scored, 1)["balls_left"].tolist() == balls_left
