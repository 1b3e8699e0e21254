import re

import numpy as np
from playwright.sync_api import expect
from scipy.special import expit

from core.allstars.analysis.two_features import watch_players
from core.evaluation.training_steps import votes
from core.views import Complexity
from tests.browser.screen import go_to, link_of, load, press, settle


def test_play_runs_in_the_browser_and_the_link_keeps_the_step(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.set_viewport_size({"width": 1280, "height": 720})
    load(page, f"{server.url}/own?data=demo")
    go_to(page, "Models")
    expect(page.get_by_text("40 trees")).to_be_visible()
    expect(page.get_by_role("button", name="Make the forest overfit")).to_be_in_viewport(ratio=1)
    picture = page.locator(".maps canvas").first.evaluate
    before, messages = picture("(canvas) => canvas.toDataURL()"), len(sent)

    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("1 tree", exact=True)).to_be_visible()
    page.wait_for_timeout(1500)
    assert len(sent) == messages and picture("(canvas) => canvas.toDataURL()") != before
    settle(page, page.get_by_role("button", name="Pause").click)
    step = page.get_by_role("slider", name="Training step")
    assert link_of(page)["models.step"] == step.input_value() != "40"

    settle(page, lambda: step.press("End"))
    settle(page, page.get_by_text("Held-out dots").click)
    press(page, "Make the forest overfit")
    settle(page, page.reload)
    expect(page.get_by_role("radio", name="Held-out dots")).to_be_checked()
    expect(page.locator("figure .training b").first).to_have_text(re.compile("1.00|0.99"))


def test_adaboosts_map_counts_its_own_picks_and_names_its_largest_dots(page, server, demo_seasons):
    trained = watch_players(demo_seasons, "points", "team_win_pct", Complexity())
    training = trained.dots.query("not held_out")
    chances = expit(votes(trained.fitted["adaboost"], trained.points[training.index]).sum(axis=0))
    load(page, f"{server.url}/models?data=demo")
    figure = page.locator(".maps figure").nth(1)
    expect(figure).to_contain_text("40 rounds")

    said = page.get_by_role("slider", name="Threshold").evaluate(
        """(slider) => Array.from({ length: 99 }, (_, place) => {
          slider.value = (place + 1) / 100;
          slider.dispatchEvent(new Event("input"));
          return slider.getRootNode().querySelectorAll(".found")[1].textContent;
        })"""
    )
    for hundredths, text in enumerate(said, start=1):
        picked = training["truth"][chances >= hundredths / 100]
        hits, _, wrong = map(int, re.findall(r"\d+", text.replace(",", "")))
        assert (hits, wrong) == (picked.sum(), len(picked) - picked.sum())

    # Near a large dot's centre, the name is its own or that of a dot about as large.
    weights = dict(zip(training["name"], trained.weights[-1], strict=True))
    box = figure.locator("canvas").bounding_box()
    for dot in np.argsort(-trained.weights[-1])[:15].tolist():
        x, y = page.locator(".maps").evaluate(
            "({ maps }, dot) => [maps.maps[1].xs[dot], maps.maps[1].ys[dot]]", dot
        )
        page.mouse.move(box["x"] + x + 2, box["y"] + y + 2)
        named = figure.locator(".tip").text_content().split("\n")[0]
        assert weights[named] > trained.weights[-1, dot] / 4


def test_a_player_chosen_during_play_stays_when_it_ends(page, server):
    load(page, f"{server.url}/models?data=demo&models.step=20")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("combobox", name="Highlight").click()
    settle(page, page.get_by_role("option").nth(5).click)
    chosen = link_of(page)["models.case"]
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page).to_have_url(re.compile("models.step=40"))
    assert link_of(page)["models.case"] == chosen
