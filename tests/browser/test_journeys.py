import re
import socket

from playwright.sync_api import expect

from benchmarks.harness import serve
from core.allstars.race.forecast import sample_table
from tests.browser.screen import go_to


def test_a_link_to_a_page_on_a_fresh_server_carries_its_settings(page):
    with serve() as fresh:
        page.goto(f"{fresh.url}/data?data=demo&holdout=2003&threshold=0.25")
        expect(page.get_by_role("heading", name="the median is")).to_be_visible()
        go_to(page, "Explorer")
        expect(page.get_by_text("We hid the 2002-03")).to_be_visible()
        expect(page.get_by_role("slider", name="Threshold")).to_have_value("0.25")
        expect(page).to_have_url(re.compile("holdout=2003"))


def test_demo_downloads_say_demo(page, server):
    page.goto(f"{server.url}/?data=demo&tab=download")
    starts = {
        "Predictions": b"season,",
        "Settings and": b"{",
        "Report": b"<!doctype html>",
        "Script": b'"""1997-98',
        "Fitted": b"x",
    }
    for label, start in starts.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert download.value.suggested_filename.startswith("demo-1997-98")
        assert download.value.path().read_bytes().startswith(start)


def test_an_upload_survives_page_changes_and_its_text_stays_text(page, server, demo_past):
    table = sample_table(demo_past).sort_values("PTS", ascending=False)
    table.iloc[:3, 1] = ["![x](y)", "<b>bold</b>", "=1+1"]
    link = f"{server.url}/race?data=demo&race.source=table"
    page.goto(link)
    file = {"name": "![a](b).csv", "mimeType": "text/csv", "buffer": table.to_csv().encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("2004-05: 312 players")).to_be_visible()
    expect(page.get_by_text("<b>bold</b>").last).to_be_visible()
    expect(page.locator("img[src=y], img[src=b]")).to_have_count(0)
    go_to(page, "Browse")
    expect(page.get_by_role("heading", name="the median is")).to_be_visible()
    go_to(page, "Race")
    expect(page.get_by_text("2004-05: 312 players")).to_be_visible()

    stranger = page.context.new_page()
    stranger.goto(link)
    expect(stranger.get_by_role("button", name="Try the sample")).to_be_visible()
    expect(stranger.get_by_text("312 players")).to_have_count(0)


def test_games_go_from_accuracy_to_any_two_teams(page, server):
    page.goto(f"{server.url}/games?games.data=demo")
    page.get_by_role("tab", name="Accuracy").click()
    expect(page.get_by_role("heading", name="Training and test accuracy")).to_be_visible()
    page.get_by_role("tab", name="Tonight").click()
    page.get_by_role("combobox", name="Game", exact=True).click()
    page.get_by_role("option", name="Any two teams").click()
    expect(page.get_by_role("combobox", name="Home team")).to_be_visible()
    expect(page).to_have_url(re.compile("games.game=any"))


def test_a_forced_pick_goes_into_the_link(page, server):
    page.goto(f"{server.url}/madness?madness.data=demo&madness.epochs=16")
    page.get_by_role("button", name="Force").click()
    expect(page).to_have_url(re.compile("madness.forced~demo2019="))
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    assert b"<svg" in download.value.path().read_bytes()


def test_cricket_goes_from_the_threshold_to_a_replay(page, server):
    page.goto(f"{server.url}/centuries?centuries.data=demo")
    expect(page.get_by_role("heading", name="hundreds, with")).to_be_visible()
    page.get_by_role("tab", name="Replay").click()
    expect(page.get_by_role("slider", name="Balls faced")).to_be_visible()


def test_a_server_that_hangs_leaves_a_way_out(page, tmp_path):
    # It stands in as the proxy, so that nothing leaves this machine.
    with socket.create_server(("127.0.0.1", 0)) as silent:
        proxy = f"http://127.0.0.1:{silent.getsockname()[1]}"
        bare = {"ALLSTAR_LAB_CACHE": str(tmp_path), "ALLSTAR_LAB_MIRROR": str(tmp_path / "none")}
        proxies = {"https_proxy": proxy, "HTTPS_PROXY": proxy, "no_proxy": "", "NO_PROXY": ""}
        with serve(ALLSTAR_LAB_OFFLINE="0", **bare, **proxies) as app:
            page.goto(app.url + "/?trees=5&rounds=5&epochs=8")
            page.get_by_role("button", name="Stop waiting").click()
            expect(page.get_by_text("The real data could not be loaded")).to_be_visible()
            expect(page.get_by_text("All-Stars, with").first).to_be_visible()
