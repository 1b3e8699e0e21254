import pytest

from tests.app.helpers import control, press, text_of

PAGES = {
    "games": {"section": "threshold", "models": "logistic"},
    "madness": {"section": "is-this-an-upset", "epochs": "8"},
    "centuries": {},
}


@pytest.mark.parametrize("study", PAGES)
def test_every_study_compares_a_pinned_run(visit, study):
    query = PAGES[study] | {"data": "demo", "tab": "pin-and-compare"}
    app = visit(f"pages/{study}.py", base={f"{study}.{name}": v for name, v in query.items()})
    press(app, "Pin this run")
    control(app, f"{study}.seed").set_value(1).run()
    press(app, "Train")
    assert "Seed: 0 → 1" in text_of(app) and "average precision changed by" in text_of(app)
