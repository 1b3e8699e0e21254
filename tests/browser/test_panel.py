import re
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.in_browser import mount
from core.evaluation.summary import headline
from core.formats import score_text
from tests.browser.screen import choose_model, link_of, load, settle

DEMO = "/?data=demo&trees=5&rounds=5&epochs=8"
MARKUP = "<img src=x><b>bold</b>"
PAINTED = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
  .data.filter((value, at) => at % 4 === 3 && value > 200).length"""


def slider(page, name="Threshold"):
    return page.get_by_role("slider", name=name)


def texts(page):
    read = "(all) => Object.fromEntries(all.map((item) => [item.dataset.text, item.textContent]))"
    return page.locator("[data-text]").evaluate_all(read)


@pytest.fixture
def tied(demo_run):
    """Scores in tenths, so that many sit exactly on a threshold. The top one is 0.9."""
    predictions = demo_run.predictions
    models = list(predictions.models)
    table = predictions.table.assign(**predictions.table[models].round(1).clip(upper=0.9))
    return replace(predictions, table=table, labels=predictions.labels + MARKUP)


def test_its_numbers_are_pythons(page, tied):
    mount(page, tied)
    generator = np.random.default_rng(0)
    for threshold in (0, 0.001, 0.1, 0.3, 0.301, 0.7, 0.9, 0.901, 1):
        model, beta = generator.choice(list(tied.models)), generator.integers(1, 51) / 10
        choose_model(page, tied.models[model])
        slider(page).fill(f"{threshold:g}")
        slider(page, "Beta").fill(f"{beta:g}")
        counts, shown = tied.counts(model, threshold), texts(page)
        expected = {name: f"{value:,}" for name, value in asdict(counts).items()}
        scores = counts.metrics(beta)
        expected |= {name: score_text(scores[name], 2) for name in scores if name != "specificity"}
        expected["headline"] = headline(tied, model, threshold)
        assert {name: shown[name] for name in expected} == expected
        assert shown["headline"] in slider(page).get_attribute("aria-valuetext")
    assert shown["precision"] == "undefined"
    page.get_by_role("button", name="Highest F-beta in training").click()
    assert float(slider(page).input_value()) == tied.suggested_threshold(model, beta)


def test_a_half_way_score_is_rounded_as_python_rounds_it(page, tied):
    table = pd.DataFrame({"all_star": [1] + [0] * 7, "season": 0, **dict.fromkeys(tied.models, 1)})
    mount(
        page, replace(tied, table=table, labels=table.index.to_series().astype("str"), unscored=())
    )
    assert texts(page)["precision"] == score_text(1 / 8, 2) == "0.12"


@pytest.mark.parametrize(
    ("verdict", "note"), [("better", "F-beta fell here"), ("worse", "the bold names")]
)
def test_a_headline_that_goes_against_the_verdict_is_explained(page, tied, verdict, note):
    truth = tied.truth.astype(int).tolist()
    perfect = {"scores": truth, "truth": truth, "labels": list(tied.labels), "unscored": []}
    mount(page, tied, change={"verdict": verdict, "earlier": perfect})
    assert note in texts(page)["crossed"]
    slider(page).fill("0.05")
    assert " is now " in texts(page)["crossed"]


def test_equal_scores_that_allow_fewer_picks_are_explained(page, tied):
    mount(page, replace(tied, table=tied.table.assign(**dict.fromkeys(tied.models, 0.2))))
    page.get_by_role("button", name="Pick 24").click()
    assert "No threshold picks 24" in texts(page)["crossed"]


def test_names_stay_text_and_a_cell_lights_only_its_dots(page, tied):
    mount(page, tied)
    slider(page).fill("0.2")
    assert MARKUP in texts(page)["crossed"] and not page.locator("img").count()
    everyone = page.locator("canvas").evaluate(PAINTED)
    page.get_by_role("cell", name="true positives").hover()
    hits = page.locator("canvas").evaluate(PAINTED)
    page.locator("[data-text=precision]").hover()
    assert 0 < hits < page.locator("canvas").evaluate(PAINTED) < everyone


@pytest.mark.parametrize("handle", ["#threshold", ".panel canvas"])
def test_a_drag_tells_the_server_nothing_until_it_ends(page, server, handle):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.set_viewport_size({"width": 1280, "height": 720})
    load(page, server.url + DEMO)
    for part in (".panel h2", ".panel canvas", ".matrix table", ".panel .scores"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    box, messages, entries = (
        page.locator(handle).bounding_box(),
        len(sent),
        page.evaluate("history.length"),
    )
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    page.mouse.down()
    recalls = [texts(page)["recall"]]
    for share in (0.9, 0.05):
        page.mouse.move(box["x"] + box["width"] * share, box["y"] + 10, steps=4)
        recalls.append(texts(page)["recall"])
    assert recalls[1] < recalls[0] < recalls[2] and len(sent) == messages
    settle(page, page.mouse.up)
    assert link_of(page)["threshold"] == slider(page).input_value()
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(slider(page)).to_have_value("0.5")


def test_quick_keys_lose_no_step(page, server):
    load(page, server.url + DEMO)
    for _ in range(12):
        slider(page).press("ArrowLeft")
    expect(page).to_have_url(re.compile(r"threshold=0\.488"))
    expect(slider(page)).to_have_value("0.488")


@pytest.mark.parametrize("is_scored", [True, False])
def test_a_dot_leads_to_its_player_and_back(page, server, is_scored):
    load(page, server.url + DEMO)
    entries = page.evaluate("history.length")
    if is_scored:
        place = """(panel) => { const { dots, data } = panel.panel.view, last = dots.y.length - 1;
          return [dots.xOf(dots.sorted.scores[last]), dots.y[last], data.labels[dots.sorted.order[last]]] }"""
        x, y, name = page.locator(".panel").evaluate(place)
        page.locator(".panel canvas").click(position={"x": x, "y": y})
    else:
        name = page.locator(".unscored button").first.get_attribute("title")
        page.locator(".unscored button").first.click()
    expect(page.get_by_role("combobox", name="Player")).to_have_value(re.compile(name))
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(slider(page)).to_have_value("0.5")


def test_the_report_can_be_handed_in(page, server):
    load(page, f"{server.url}{DEMO}&tab=download&threshold=0.3")
    page.get_by_label("Your name").fill("Ann <b>")
    page.get_by_label("Your notes").fill("Recall rose.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    report = download.value.path().read_text("utf-8")
    assert "By Ann &lt;b&gt;" in report and "Recall rose." in report
    assert page.url.replace("&", "&amp;") in report
