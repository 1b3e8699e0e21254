import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from functools import cache
from types import SimpleNamespace

import pandas as pd
import pytest

from core.cli import main
from core.nba import feed, players
from core.nba.feed_status import feed_status
from core.nba.logs import COLUMNS, season_logs
from core.nba.teams import teams_of
from core.sources import catalog
from tests.conftest import SHARED
from tests.nba.feed_fixture import (
    FIRST_ATHLETE_ID,
    GAMES_A_DAY,
    as_csv,
    feed_frames,
    invent_game,
)

SEASON = 2027
BOX, SCHEDULE = "/player_box_2027.csv", "/nba_schedule_2027.csv"
frames = cache(lambda days: feed_frames(SEASON, days))


def box_file(days):
    return as_csv(frames(days)[0])


def games():
    return feed.load(SEASON)["lines"]["game_id"].nunique()


def put_in_mirror(kind, content):
    path = catalog.mirror_folder() / feed.source_of(kind, SEASON).relative_path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9, time=lambda: clock.now)
    monkeypatch.setattr(feed, "time", clock)
    return clock


@pytest.fixture
def server(empty_machine, publisher, clock, monkeypatch):
    """The feed on loopback. Earlier seasons know Arlo Atlwick by id, and Bram only by name."""
    local = [
        replace(source, url=f"{publisher.url}/{source.name.split('/')[-1]}")
        for source in catalog.sources("feed")
    ]
    logs = {"source_id": [str(FIRST_ATHLETE_ID)], "player_id": "atlwiar01", "player": "Arlo A."}
    directory = {"player": "Bram Atlwick", "season": 2023, "team": "BOS", "player_id": "atlwibr01"}
    monkeypatch.setattr(feed, "sources", lambda _: local)
    monkeypatch.setattr(feed, "season_logs", lambda _: pd.DataFrame(logs))
    monkeypatch.setattr(players, "directory", lambda: pd.DataFrame([directory]))
    publisher.replies[BOX] = [(200, {"ETag": '"one"'}, box_file(5))]
    publisher.replies[SCHEDULE] = [(200, {}, as_csv(frames(5)[1]))]
    return publisher


def test_a_redirect_is_followed_and_then_the_request_is_conditional(server, clock):
    server.replies["/elsewhere"] = [*server.replies[BOX], (304, {}, b"")]
    server.replies[BOX] = [(302, {"Location": f"{server.url}/elsewhere"}, b"")]
    assert feed.load(SEASON) is None
    feed.update(SEASON)
    first = feed.load(SEASON)
    assert list(first["lines"]) == COLUMNS
    assert set(first["lines"]["team"]) == set(teams_of(SEASON).index)
    assert "If-None-Match" not in server.headers["/elsewhere"]
    clock.now += feed.FRESH_SECONDS
    feed.update(SEASON)
    assert server.headers["/elsewhere"]["If-None-Match"] == '"one"'
    assert (feed.load(SEASON), feed.last_failure(SEASON)) == (first, "")


def test_nothing_is_asked_for_within_six_hours(server, clock):
    server.replies[BOX].append((200, {}, box_file(6)))
    for wait, asked, days in ((0, 1, 5), (6 * 3600 - 1, 1, 5), (1, 2, 6)):
        clock.now += wait
        feed.update(SEASON)
        assert server.asked == {BOX: asked, SCHEDULE: asked}
        assert games() == days * GAMES_A_DAY


def test_one_update_serves_all_visitors(server, monkeypatch):
    all_arrived, download = threading.Event(), feed.download_if_changed

    def held_back(*arguments):
        all_arrived.wait(30)
        return download(*arguments)

    monkeypatch.setattr(feed, "download_if_changed", held_back)
    with ThreadPoolExecutor(8) as visitors:
        updates = set(visitors.map(feed.update_in_background, [SEASON] * 8))
    all_arrived.set()
    for update in updates:
        update.join()
    assert len(updates) == 1
    assert server.asked == {BOX: 1, SCHEDULE: 1}


BAD_FILES = {
    "empty": lambda: b"",
    "web page": lambda: b"<html>Sorry</html>",
    "not text": lambda: bytes(range(256)),
    "header only": lambda: box_file(0),
    "column lost": lambda: as_csv(frames(6)[0].drop(columns="points")),
    "impossible": lambda: as_csv(frames(6)[0].assign(points=500)),
    "another season": lambda: as_csv(feed_frames(2026, 6)[0]),
    "shorter": lambda: as_csv(frames(6)[0].tail(200)),
    "older": lambda: box_file(4),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_the_last_good_copy_stays(server, clock, fault):
    server.replies[BOX] += [(200, {}, BAD_FILES[fault]()), (200, {}, box_file(6))]
    feed.update(SEASON)
    good = feed.load(SEASON)
    clock.now += feed.FRESH_SECONDS
    feed.update(SEASON)
    assert feed.load(SEASON) == good
    assert feed.last_failure(SEASON)
    clock.now += feed.RETRY_SECONDS
    feed.update(SEASON)
    assert (games(), feed.last_failure(SEASON)) == (6 * GAMES_A_DAY, "")


def test_the_newest_copy_wins_by_the_dates_inside(server):
    put_in_mirror("player_box", box_file(3))
    assert games() == 3 * GAMES_A_DAY
    feed.update(SEASON)
    for days_in_mirror, days in ((4, 5), (6, 6)):
        put_in_mirror("player_box", box_file(days_in_mirror))
        assert games() == days * GAMES_A_DAY


@pytest.mark.parametrize("schedule_has", ["no copy", "no notes", "notes"])
def test_only_regular_season_lines_stay(server, schedule_has):
    box, schedule = (table[table["game_date"] != "2026-12-15"] for table in frames(60))
    others = [
        invent_game(1, "2026-12-15", "NY", "SA"),
        invent_game(2, "2027-02-14", "EAST", "WEST"),
        invent_game(3, "2027-04-14", "MIA", "CHI", season_type=5),
        invent_game(4, "2027-04-20", "BOS", "MIA", season_type=3),
    ]
    absent = box.head(1).assign(athlete_id=1, did_not_play="TRUE", minutes=None, points=None)
    unlisted = box.head(1).assign(athlete_id=2, minutes=None)
    extra = [pd.DataFrame(lines) for lines, _ in others]
    put_in_mirror("player_box", as_csv(pd.concat([box, box.head(30), absent, unlisted, *extra])))
    if schedule_has != "no copy":
        listed = pd.concat([schedule, schedule.head(3), pd.DataFrame([game for _, game in others])])
        # The Cup's semi-finals and games abroad are on neutral ground too, and count.
        semi_finals = schedule.loc[schedule["game_date"] == "2026-12-12", "game_id"].head(2)
        is_neutral = listed["game_id"].isin([1, 500_001_000, *semi_finals])
        listed["neutral_site"] = is_neutral
        if schedule_has == "notes":
            notes = dict.fromkeys(semi_finals, "NBA Cup - Semifinals") | {1: "NBA Cup Championship"}
            listed["notes_headline"] = listed["game_id"].map(notes)
        put_in_mirror("nba_schedule", as_csv(listed))
    loaded = feed.load(SEASON)
    assert len(loaded["lines"]) == len(box)
    assert set(loaded["lines"]["game_id"]) == set(box["game_id"].astype(str))
    if schedule_has != "no copy":
        assert (len(loaded["schedule"]), loaded["schedule"]["neutral"].sum()) == (len(schedule), 3)


def test_known_players_get_their_ids_and_rookies_appear(server):
    feed.update(SEASON)
    ids = feed.load(SEASON)["lines"].groupby("player")["player_id"].first()
    assert ids.nunique() == frames(5)[0]["athlete_id"].nunique()
    assert (ids["Arlo A."], ids["Bram Atlwick"]) == ("atlwiar01", "atlwibr01")
    assert ids["Cato Atlwick"] == f"espn-{FIRST_ATHLETE_ID + 2}"


def test_an_id_from_the_real_logs_is_known(mirror, tmp_path, monkeypatch):
    espn_id = season_logs(2026).query("player_id == 'doncilu01'")["source_id"].iloc[0]
    monkeypatch.setattr(feed, "mirror_folder", lambda: tmp_path)
    path = tmp_path / feed.source_of("player_box", SEASON).relative_path
    path.parent.mkdir(parents=True)
    path.write_bytes(as_csv(frames(5)[0].head(1).assign(athlete_id=espn_id)))
    assert feed.load(SEASON)["lines"]["player_id"].tolist() == ["doncilu01"]


@pytest.mark.parametrize("status", [404, 200])
def test_before_opening_night_there_is_only_a_schedule(server, status):
    server.replies[BOX] = [(status, {}, box_file(0))]
    server.replies[SCHEDULE] = [(200, {}, as_csv(frames(0)[1]))]
    feed.update(SEASON)
    loaded = feed.load(SEASON)
    assert list(loaded.tables) == ["schedule"]
    assert len(loaded["schedule"]) == len(frames(0)[1])
    assert not loaded["schedule"]["is_played"].any()


@pytest.mark.parametrize("missing", ["NA", ""])
def test_extra_columns_and_missing_values_do_no_harm(server, missing):
    box = frames(5)[0].assign(venue="A hall, somewhere", plus_minus=None)
    box["athlete_id"] = box["athlete_id"].mask(box["athlete_display_name"] == "Gus Boswick")
    box["athlete_position_abbreviation"] = None
    put_in_mirror("player_box", box.iloc[:, ::-1].to_csv(index=False, na_rep=missing).encode())
    lines = feed.load(SEASON)["lines"]
    assert (len(lines), lines["points"].sum()) == (len(box), box["points"].sum())
    assert lines.notna().all(axis=None)
    assert "atlwiar01" in set(lines["player_id"])


def test_the_real_feed_is_read(mirror, tmp_path, monkeypatch):
    if not (SHARED / "feed").is_dir():
        pytest.skip("needs a real file of the feed")
    monkeypatch.setattr(feed, "mirror_folder", lambda: tmp_path)
    path = tmp_path / feed.source_of("player_box", SEASON).relative_path
    path.parent.mkdir(parents=True)
    path.write_bytes((SHARED / "feed/player_box_2027.csv").read_bytes())
    lines = feed.load(SEASON)["lines"]
    assert (lines["game_id"].nunique(), len(lines)) == (3, 68)
    assert lines["player_id"].str.startswith("espn-").sum() == 5


def test_with_an_unwritable_cache_the_feed_is_kept_in_memory(server, empty_machine):
    (empty_machine / "cache").write_text("A file, where the folder should be.")
    feed.update(SEASON)
    assert (games(), feed.last_failure(SEASON)) == (5 * GAMES_A_DAY, "")


def test_a_damaged_copy_in_a_mirror_is_called_that(server):
    put_in_mirror("player_box", b"<html>Sorry</html>")
    assert "mirror's copy of the feed is damaged" in feed.last_failure(SEASON)


def test_games_missing_from_the_middle_are_counted(server):
    feed.update(SEASON)
    whole = feed.load(SEASON)
    lines, today = whole["lines"], whole["lines"]["date"].max().date()
    gone = lines.sort_values("date")["game_id"].unique()[2:4]
    holed = replace(whole, tables={**whole.tables, "lines": lines[~lines["game_id"].isin(gone)]})
    assert "lacks" not in feed_status(whole, SEASON, today)
    assert "lacks 2 finished games" in feed_status(holed, SEASON, today)


def test_a_mirror_gets_the_feed(server, empty_machine, monkeypatch):
    monkeypatch.setattr("core.commands.data.SOURCE_GROUPS", ())
    monkeypatch.setattr(feed, "league_day", lambda: date(2026, 10, 25))
    assert main(["data", "--to", str(empty_machine / "mirror")]) == 0
    monkeypatch.setenv("ALLSTAR_LAB_CACHE", str(empty_machine / "another cache"))
    assert games() == 5 * GAMES_A_DAY and "schedule" in feed.load(SEASON).tables
