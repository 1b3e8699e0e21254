import pytest
from streamlit.testing.v1 import AppTest

from core import ROOT

SMALL_DEMO = {"data": "demo", "trees": "5", "rounds": "5", "epochs": "8", "boosting_rounds": "10"}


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
