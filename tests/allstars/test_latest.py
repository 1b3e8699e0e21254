from dataclasses import replace
from urllib.parse import quote

import pandas as pd
import pytest

from core.allstars import data, study
from core.allstars.building import latest
from core.allstars.building.league import describe_newest, labelled_seasons
from core.allstars.building.statistics import ADVANCED, COUNTING
from core.errors import DataUnavailableError
from core.sources.cache import inputs_version
from core.sources.catalog import sources

SHIFT = 22  # The demo league's last seasons become 2025, 2026 and 2027.


@pytest.fixture
def league(demo_seasons):
    names = ("players", "honours", "draft", "teams")
    return {name: demo_seasons[name].assign(season=lambda t: t["season"] + SHIFT) for name in names}


def kaggle_files(league, since=2025):
    """2026 is finished; 2027 is half played and has no selections yet."""
    players, teams = league["players"].query("season >= @since").copy(), league["teams"].copy()
    running = players["season"] == 2027
    players.loc[running, ["games", "starts"]] = (players.loc[running, ["games", "starts"]] + 1) // 2
    half = teams["season"] == 2027
    teams.loc[half, "wins"] //= 2
    teams.loc[half, "losses"] = 41 - teams["wins"]
    people = players[["season", "player", "player_id", "age", "team"]].assign(
        lg="NBA", pos=players["position"], g=players["games"], gs=players["starts"]
    )
    totals = {
        kaggle: (players[name] * players["games"]).round()
        for name, (_, kaggle, _) in COUNTING.items()
    }
    honours = league["honours"].query("season < 2027").assign(lg="NBA")
    team_names = {"team": "abbreviation", "wins": "w", "losses": "l", "strength": "srs"}
    tables = {
        "Player Totals.csv": people.assign(**totals),
        "Advanced.csv": people.assign(
            **{kaggle: players[name] for name, (_, kaggle) in ADVANCED.items()}
        ),
        "All-Star Selections.csv": honours.query("all_star == 1"),
        "End of Season Teams.csv": honours.assign(type="All-NBA", number_tm="2nd"),
        "Player Award Shares.csv": honours.assign(award="nba mvp", share=honours["mvp_share"]),
        "Draft Pick History.csv": league["draft"],
        "Team Summaries.csv": teams.rename(columns=team_names).assign(lg="NBA"),
    }
    return {name: table.to_csv(index=False, na_rep="NA").encode() for name, table in tables.items()}


@pytest.fixture
def upstream(league, publisher, empty_machine, monkeypatch):
    raw = [*league["players"].columns[: league["players"].columns.get_loc("team_games")]]
    built_in = {name: table.query("season <= 2025") for name, table in league.items()}
    built_in["players"] = built_in["players"][raw]
    monkeypatch.setattr(data, "_read_built_in", lambda *_: built_in)
    local = [replace(s, url=f"{publisher.url}/{quote(s.name)}") for s in sources("allstars-latest")]
    monkeypatch.setattr(latest, "sources", lambda group: local)
    publisher.replies = {
        "/" + quote(n): [(200, {}, body)] for n, body in kaggle_files(league).items()
    }
    return publisher


def test_finished_seasons_become_holdouts_and_whatever_is_loaded_is_outdated(upstream):
    before, version = data.load(), inputs_version()
    after = data.refresh()
    assert labelled_seasons(after["players"]) == [*labelled_seasons(before["players"]), 2026]
    assert after["players"].query("season == 2027")["all_star"].isna().all()
    pd.testing.assert_frame_equal(after["players"].query("season <= 2025"), before["players"])
    assert "2026-27 is in progress, after about 41 games" in describe_newest(after)
    assert data.load() == after != before
    assert inputs_version() != version


@pytest.mark.parametrize(
    ("path", "reply", "message"),
    [
        ("/Advanced.csv", (404, {}, b""), "404"),
        ("/Advanced.csv", (200, {}, b"season,player,g\n2026,A,1\n"), "wrong shape"),
        ("/Team%20Summaries.csv", (200, {}, b"a,b\n1,2\n"), "wrong shape"),
        ("/Player%20Totals.csv", (200, {}, b"<html>Oops</html>"), "web page"),
    ],
)
def test_a_failed_refresh_leaves_the_old_data_whole(upstream, path, reply, message):
    good = data.refresh()
    upstream.replies[path] = [reply]
    with pytest.raises(DataUnavailableError, match=message):
        data.refresh()
    assert data.load() == good


def publish(upstream, files):
    upstream.replies = {"/" + quote(name): [(200, {}, body)] for name, body in files.items()}


def without_2027(league):
    return kaggle_files({name: table.query("season < 2027") for name, table in league.items()})


def test_older_tables_never_replace_newer_ones(upstream, league, empty_machine):
    good, older = data.refresh(), without_2027(league)
    publish(upstream, older)
    with pytest.raises(DataUnavailableError, match="older than ours"):
        data.refresh()
    upstream.replies = {}
    for source in latest.sources("allstars-latest"):
        path = empty_machine / "mirror" / source.relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(older[source.name])
    with pytest.raises(DataUnavailableError, match="404"):
        data.refresh()
    assert data.load() == good


def test_a_short_season_with_its_honours_is_finished(upstream, league):
    teams = league["teams"]
    teams.loc[teams["season"] == 2026, "losses"] -= 4
    publish(upstream, without_2027(league))
    assert labelled_seasons(data.refresh()["players"])[-1] == 2026


def test_a_season_waits_for_its_honours(upstream, league):
    files = without_2027(league)
    votes = league["honours"].query("season < 2026").assign(award="nba mvp", share=0.5)
    publish(upstream, files | {"Player Award Shares.csv": votes.to_csv().encode()})
    after = data.refresh()
    assert labelled_seasons(after["players"])[-1] == 2025
    assert "2025-26 is over, and waits" in describe_newest(after)


def test_a_refresh_changes_no_result_unless_its_seasons_are_asked_for(upstream, quick):
    before, after = data.load(), data.refresh()
    old, new, asked = (
        study.run(dataset, quick(data="season", holdout=2020, **more)).predictions.table
        for dataset, more in ((before, {}), (after, {}), (after, {"last_season": 2026}))
    )
    assert old.equals(new) and not old.equals(asked)


def test_without_the_usual_files_the_publishers_tables_stand_in(
    league, publisher, empty_machine, monkeypatch
):
    def on_loopback(group):
        return [
            replace(source, url=f"{publisher.url}/{group}/{quote(source.name)}", second_url="")
            for source in sources(group)
        ]

    for module in (data, latest):
        monkeypatch.setattr(module, "sources", on_loopback)
    with pytest.raises(DataUnavailableError, match=r"1980/players\.csv"):
        data.load()
    for name, body in kaggle_files(league, since=0).items():
        publisher.replies[f"/allstars-latest/{quote(name)}"] = [(200, {}, body)]
    dataset, expected = data.load(), league["players"].query("season <= 2025")
    assert dataset.missing == (data.OTHER_TABLES, data.WITHOUT_2026)
    assert dataset["players"]["all_star"].sum() == expected["all_star"].sum()
    assert dataset["players"]["points"].tolist() == pytest.approx(
        expected["points"].tolist(), abs=0.5
    )
