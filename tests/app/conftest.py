import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from core import ROOT
from core.ui.starting import QUEUE

SMALL_DEMO = {"data": "demo", "trees": "5", "rounds": "5", "epochs": "8", "boosting_rounds": "10"}


@pytest.fixture(autouse=True)
def _nothing_is_trained_ahead(monkeypatch):
    """It would only take time from the tests. The browser's tests keep it."""
    monkeypatch.setattr(QUEUE, "run_when_idle", lambda requests, visitor: None)


@pytest.fixture(autouse=True)
def _no_search_for_packaged_components(monkeypatch):
    """Each AppTest would look through every installed package again. Ours are all inline."""
    monkeypatch.setattr(
        BidiComponentManager, "discover_and_register_components", lambda *_, **__: None
    )


@pytest.fixture
def visit():
    """Open a page by link, by default with small models on demo data."""

    def visit(page="app.py", query=None, base=SMALL_DEMO):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=900)
        if page != "app.py":
            app.switch_page(page)
        app.query_params.update(base | (query or {}))
        app.run()
        assert not app.exception
        return app

    return visit
