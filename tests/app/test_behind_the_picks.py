from tests.app.helpers import text_of


def test_the_roster_follows_the_chosen_model(visit):
    app = visit(query={"model": "points_baseline", "tab": "predicted-roster"})
    assert "filled by Points per game" in text_of(app)


def test_importance_follows_the_chosen_model(visit):
    app = visit(query={"model": "mlp", "tab": "which-features-matter"})
    assert "What “MLP” leans on" in text_of(app)
