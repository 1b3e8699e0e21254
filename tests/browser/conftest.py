import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness import serve
from tests.browser.screen import PATIENCE_SECONDS, count_drawings

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = 1000 * PATIENCE_SECONDS
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def page(browser, request):
    """A large screen, unless the test's parameter describes another device."""
    device = getattr(request, "param", {"viewport": {"width": 1400, "height": 1400}})
    with browser.new_context(**device) as context:
        context.on("page", count_drawings)
        context.set_default_timeout(PATIENCE)
        tab = context.new_page()
        yield tab
        expect(tab.get_by_test_id("stException")).to_have_count(0)
