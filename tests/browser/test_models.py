import re

from playwright.sync_api import expect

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
