import pytest

from core.own.reading.profile import two_moons
from tests.app.helpers import paste_box, press, text_of


def paste_a_table(app):
    paste_box(app, "train").set_value(two_moons().decode()).run()


def open_its_maps(app):
    paste_a_table(app)
    app.radio("control:own.show").set_value("maps").run()


def try_the_sample(app):
    """It takes the same path as a visitor's own file."""
    press(app, "Try the sample")


@pytest.mark.parametrize(
    ("page", "query", "action", "result"),
    [
        ("pages/own.py", {}, paste_a_table, "with 2 features"),
        ("pages/own.py", {}, open_its_maps, "overfits"),
        ("pages/race.py", {"race.source": "table"}, try_the_sample, "race in your table"),
    ],
)
def test_nothing_made_from_an_upload_reaches_the_cache(
    visit, empty_machine, page, query, action, result
):
    app = visit(page, query)
    before = set(empty_machine.rglob("*"))
    action(app)
    assert result in text_of(app)
    assert set(empty_machine.rglob("*")) == before
    visit(query={"seed": "4321", "trees": str(5 + len(result))})
    assert set(empty_machine.rglob("*")) != before
