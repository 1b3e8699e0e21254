import pytest

from tests.app.helpers import press, text_of


@pytest.mark.parametrize(
    ("page", "query", "button", "result"),
    [
        ("pages/own.py", {}, "Try the sample", "Hybrid found"),
        ("pages/own.py", {}, "Try two moons", "overfits"),
        ("pages/race.py", {"race.source": "table"}, "Try the sample", "race in your table"),
    ],
)
def test_nothing_made_from_an_upload_reaches_the_cache(
    visit, empty_machine, page, query, button, result
):
    """A sample takes the same path as a visitor's own file."""
    app = visit(page, query)
    before = set(empty_machine.rglob("*"))
    press(app, button)
    assert result in text_of(app)
    assert set(empty_machine.rglob("*")) == before
    visit(query={"seed": "4321", "trees": str(5 + len(button) + len(page))})
    assert set(empty_machine.rglob("*")) != before
