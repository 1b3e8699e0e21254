import pytest

from tests.app.helpers import control, headline_of, press, table_of, text_of

DEMO = {"centuries.data": "demo"}


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("threshold", "hundreds, with"),
        ("filters-and-models", "What each filter leaves"),
        ("the-article", "odds ratios"),
        ("by-milestone", "From 10,"),
        ("replay", "trained across all scores"),
        ("calculator", "chance of a hundred"),
    ],
)
def test_each_section(visit, section, text):
    app = visit("pages/centuries.py", {"centuries.section": section}, DEMO)
    assert text in text_of(app) and "Cricsheet" in text_of(app)
    assert "Published" not in text_of(app)


def test_another_milestone_and_an_impossible_situation(visit):
    app = visit("pages/centuries.py", base=DEMO)
    assert control(app, "centuries.last_date").value.year < 2030
    control(app, "centuries.milestone").set_value(73)
    press(app, "Train")
    assert app.session_state["about charts"]["subject"] == "Hundreds from 73"
    app = visit("pages/centuries.py", {"centuries.section": "calculator"}, DEMO)
    assert not app.sidebar.slider and not app.sidebar.date_input
    control(app, "situation.team_runs").set_value(3).run()
    assert "more runs than his team" in app.error[0].value
    assert "chance of a hundred" not in text_of(app)


def test_the_sidebar_cannot_change_the_calculators_answer(visit):
    section = {"centuries.section": "calculator"}
    others = {"centuries.milestone": "20", "centuries.test_teams": "0"}
    usual, changed = (visit("pages/centuries.py", section | more, DEMO) for more in ({}, others))
    assert "% chance" in headline_of(usual) == headline_of(changed)
    assert list(table_of(usual, "By wickets"))[:4] == [
        "Wickets",
        "Knocks",
        "Our chance",
        "Reached 100",
    ]
