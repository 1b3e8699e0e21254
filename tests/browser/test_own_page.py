import pandas as pd
from playwright.sync_api import expect

from tests.browser.screen import choose_model, go_to, link_of, load, open_part, press, settle

MARKUP = "![x](y)<b>secret"


def upload(page, name, table):
    file = {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_the_sample_trains_and_outlasts_a_change_of_page(page, server):
    load(page, f"{server.url}/own?data=demo")
    expect(page.get_by_role("heading", name="of 53 positives")).to_be_visible()
    open_part(page, "Which model", "Inside the hybrid")
    go_to(page, "Browse")
    go_to(page, "Your data")
    expect(page.get_by_role("combobox", name="Positive value")).to_have_value("malignant")
    expect(page.get_by_text("the models disagree on")).to_be_visible()


def test_scores_in_own_units_stay_text_and_out_of_the_link(page, server):
    load(page, f"{server.url}/own?own.section=scores")
    scores = {"truth": [0, 0, 1, 0, 1], "p": [0, 0.2, 0.6, 0.5, 1], MARKUP: [-30, 5, 20, 70, 400]}
    upload(page, f"{MARKUP}.csv", pd.DataFrame(scores))
    expect(page.get_by_role("heading", name="p found 2 of 2")).to_be_visible()
    settle(page, lambda: choose_model(page, MARKUP))
    settle(page, lambda: page.get_by_role("slider", name="Threshold").fill("20.1"))
    expect(page.get_by_role("heading", name=f"{MARKUP} found 1 of 2")).to_be_visible()
    for place in (("threshold", "Curves"), ("threshold", "Costs"), ("Which model",), ("tried",)):
        open_part(page, *place)
        assert not page.locator("img[src=y]").count() and "Calibration:" not in page.content()
    expect(page.get_by_role("slider", name="Threshold")).to_have_value("20.1")
    assert "secret" not in page.url and "20.1" not in page.url


def test_predictions_come_back_as_one_more_model(page, server):
    load(page, f"{server.url}/own?own.section=challenge&data=demo&trees=5&rounds=5&epochs=8")
    with page.expect_download() as download:
        page.get_by_role("button", name="Held-out rows").click()
    rows = pd.read_csv(download.value.path())
    upload(page, "Ann.csv", rows.assign(guess=rows["points"] / 60))
    expect(page.get_by_role("heading", name="Ann found")).to_be_visible()
    open_part(page, "Who was picked", "Predicted roster")
    expect(page.get_by_text("predicted were real All-Stars")).to_be_visible()


def test_each_tab_and_table_keeps_its_choices_and_the_result_is_in_view(page, server):
    page.set_viewport_size({"width": 1280, "height": 720})
    load(page, f"{server.url}/own")
    slider = page.get_by_role("slider", name="Threshold")
    expect(slider).to_be_in_viewport()
    expect(page.get_by_role("button", name="Upload").last).to_be_in_viewport()
    settle(page, lambda: slider.fill("0.2"))
    settle(page, page.get_by_text("Columns: we use 30 of 30").click)
    settle(page, page.get_by_text("mean radius", exact=True).first.click)
    expect(page.get_by_text("with 29 features")).to_be_visible()

    settle(page, page.get_by_role("tab", name="Any classifier's scores").click)
    settle(page, page.get_by_role("tab", name="Train on any table").click)
    expect(slider).to_have_value("0.2")
    upload(
        page, "other.csv", pd.DataFrame({"x": [7 * n % 41 for n in range(80)], "y": [0, 1] * 40})
    )
    expect(page.get_by_text("with 1 feature.")).to_be_visible()
    expect(slider).not_to_have_value("0.2")
    page.get_by_role("combobox", name="Table").click()
    settle(page, page.get_by_role("option", name="breast tumours").click)
    expect(page.get_by_text("with 29 features")).to_be_visible()
    expect(slider).to_have_value("0.2")


def test_tiny_scores_are_cut_on_a_logarithmic_scale(page, server):
    load(page, f"{server.url}/own?own.section=scores")
    scores = [10 ** (-7 + n / 60) for n in range(200)]
    upload(page, "fraud.csv", pd.DataFrame({"fraud": [0] * 190 + [1] * 10, "p": scores}))
    press(page, "Highest F-beta in hindsight")
    perfect = page.get_by_role("heading", name="p found 10 of 10 positives, with 0 wrong picks")
    expect(perfect).to_be_visible()
    page.get_by_role("slider", name="Threshold").focus()
    settle(page, lambda: page.keyboard.press("PageDown"))
    expect(perfect).to_be_hidden()
    assert 1e-5 < float(link_of(page)["own.threshold"]) < scores[189]


def test_the_slider_reaches_a_threshold_between_any_two_scores(page, server):
    load(page, f"{server.url}/own?own.section=scores")
    scores = pd.DataFrame({"id": range(5), "p": [0.1, 0.50012, 0.50034, 0.50056, 0.9]})
    truth = pd.DataFrame({"id": range(5), "truth": [0, 0, 1, 1, 1]})
    page.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
            for name, table in {"scores.csv": scores, "truth.csv": truth[::-1]}.items()
        ]
    )
    expect(page.get_by_role("heading", name="found 3 of 3 positives, with 1 wrong")).to_be_visible()
    slider = page.get_by_role("slider", name="Threshold")
    for key, found in (("Right", 3), ("Right", 2), ("Right", 1), ("Left", 2)):
        settle(page, lambda key=key: slider.press(f"Arrow{key}"))
        expect(page.get_by_role("heading", name=f"{found} of 3 positives, with 0")).to_be_visible()


def test_a_homework_is_set_corrected_and_taken_up_again_after_a_reload(page, server):
    load(page, f"{server.url}/lessons?lessons.lesson=homework")
    press(page, "Generate a word for a new homework")
    word = page.get_by_test_id("stCode").inner_text().strip()
    with page.expect_download() as download:
        page.get_by_role("button", name="Held-out rows").click()
    rows = pd.read_csv(download.value.path())
    upload(page, "Ann.csv", rows.assign(score=-rows["points"], share=rows["starts"] / 82))
    expect(page.get_by_text("seems reversed")).to_be_visible()
    upload(page, "Ann.csv", rows.assign(score=rows["points"]))
    expect(page.get_by_text("seems reversed")).to_be_hidden()
    expect(page.get_by_text("replaces the earlier file")).to_be_visible()
    expect(page.get_by_role("button", name="Remove")).to_have_count(1)
    expect(page.get_by_test_id("stCode")).to_have_count(0)
    kept = page.url + page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert word not in kept and "Ann" not in kept

    page.reload()
    expect(page.get_by_text("added here are gone")).to_be_visible()
    page.get_by_role("textbox", name="Type your secret word").fill(word)
    settle(page, lambda: page.keyboard.press("Enter"))
    expect(page.get_by_role("button", name="Held-out rows")).to_be_visible()
    upload(page, "Ann.csv", rows.assign(score=rows["points"]))
    expect(page.get_by_role("heading", name="Ann found")).to_be_visible()
    expect(page.get_by_text("are gone")).to_have_count(0)


def test_a_page_with_an_upload_is_drawn_again_when_its_connection_returns(page, server):
    """Otherwise a result would stay on screen after the server had lost its file."""
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(...a) { window.socket = super(...a) } }"
    )
    load(page, f"{server.url}/own?own.section=scores")
    upload(page, "p.csv", pd.DataFrame({"truth": [0, 0, 1, 1], "p": [0, 0.2, 0.6, 1]}))
    expect(page.get_by_role("heading", name="p found 2 of 2")).to_be_visible()
    open_part(page, "Which threshold", "Curves")
    settle(page, lambda: page.evaluate("socket.close()"))
    expect(page.get_by_role("heading", name="p found 2 of 2")).to_be_visible()
