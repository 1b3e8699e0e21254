import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from core.formats import csv_bytes
from core.own.reading.profile import sample, two_moons
from core.ui.starting import QUEUE
from tests.app.helpers import (
    link_of,
    panel,
    paste_box,
    press,
    send_edit,
    sent_to_components,
    text_of,
)

INPUTS = Path(__file__).parents[1] / "own" / "inputs"
TABS = ["hits-and-misses", "inside-the-hybrid", "curves", "costs", "all-models"]
TABS += ["history", "download", "groups", "more-data"]


def with_table(visit, job, content):
    app = visit("pages/own.py", base={"own.section": job})
    paste_box(app, job).set_value(content.decode()).run()
    assert not app.exception
    return app


def labelled(app, kind, label):
    return next(widget for widget in getattr(app, kind) if label in widget.label)


def open_every_tab(app, prefix, tabs):
    for threshold in ("0", "0.5", "1"):
        for tab in tabs:
            app.query_params.update({f"{prefix}threshold": threshold, f"{prefix}tab": tab})
            assert not app.run().exception and not app.error, (threshold, tab)
            assert link_of(app)[f"{prefix}tab"] == tab


def test_every_tab_takes_a_perfect_model_with_no_picks_or_all(visit):
    iris = load_iris(as_frame=True)
    app = with_table(visit, "train", csv_bytes(iris.data.assign(setosa=iris.target == 0)))
    open_every_tab(app, "own.", [*TABS, "new-rows", "which-features-matter"])


def test_a_file_with_no_labels_can_be_scored(visit):
    iris = load_iris(as_frame=True)
    app = with_table(visit, "train", csv_bytes(iris.data.assign(setosa=iris.target == 0)))
    paste_box(app, "train").set_value(csv_bytes(iris.data.iloc[45:55, ::-1]).decode()).run()
    press(app, "Score its rows")
    assert "Hybrid picks 5 of 10 new rows" in text_of(app)
    assert labelled(app, "selectbox", "Label").value == "setosa"


def test_new_rows_get_the_thresholds_of_their_groups(visit):
    generator = np.random.default_rng(0)
    table = pd.DataFrame({"pay": generator.normal(size=300), "team": ["Red", "Blue"] * 150})
    table["left"] = (table["pay"] + generator.logistic(size=300) > 0).astype(int)
    app = with_table(visit, "train", csv_bytes(table))
    app.query_params.update({"own.tab": "new-rows", "own.own_thresholds": "1,0"})
    paste_box(app.run(), "new rows").set_value("TEAM,pay\nred,-1\nRED,0\nblue,2\nnew,-3").run()
    assert "picks 2 of 4 new rows" in text_of(app)
    shown = app.dataframe[0].value.set_index("row")["Picked"]
    assert shown.to_dict() == {3: "Yes", 2: "Yes", 4: "No", 5: "No"}
    app.query_params["own.tab"] = "download"
    assert not app.run().exception and not app.error


def test_a_second_table_with_another_label_can_be_trained_on(visit):
    iris = load_iris(as_frame=True)
    app = with_table(visit, "train", csv_bytes(iris.data.assign(setosa=iris.target == 0)))
    other = csv_bytes(iris.data.assign(virginica=iris.target == 2))
    paste_box(app, "train").set_value(other.decode()).run()
    press(app, "Train a new model")
    assert labelled(app, "selectbox", "Label").value == "virginica" and panel(app)


def test_every_file_of_new_rows_is_scored_whatever_its_ids_are_headed(visit):
    iris = load_iris(as_frame=True)
    table = iris.data.assign(Chance=[f"plant {n}" for n in range(150)], setosa=iris.target == 0)
    app = with_table(visit, "train", csv_bytes(table))
    app.query_params["own.tab"] = "new-rows"
    for rows in (table[:30], table[120:]):
        paste_box(app.run(), "new rows").set_value(csv_bytes(rows).decode()).run()
    assert "picks 30 of 60 new rows" in text_of(app) and len(app.dataframe[0].value) == 60


def test_the_question_comes_before_any_result_and_its_answer_stays(visit):
    app = with_table(visit, "train", (INPUTS / "61-unnamed-subjects.csv").read_bytes())
    assert "same values of `tag`" in text_of(app) and not panel(app) and not app.error
    press(app, "New ones")
    assert labelled(app, "selectbox", "By the column").value == "tag" and panel(app)


def test_an_idea_changes_the_columns_and_the_verdict_names_them(visit):
    app = with_table(visit, "train", sample())
    (alone,) = (idea for idea in panel(app)["guide"]["ideas"] if idea["action"] == "only")
    send_edit(app, "control:own.panel", {"idea": alone})
    assert panel(app)["change"]["opening"].count(f"sing only “{alone['features'][0]}”") == 1


def test_every_tab_takes_perfect_scores(visit):
    table = pd.DataFrame({"truth": [0, 0, 1, 1], "p": [0.1, 0.2, 0.8, 0.9]})
    app = with_table(visit, "scores", csv_bytes(table))
    assert "best F-beta (beta 1) is 0.5, in hindsight" in text_of(app)
    open_every_tab(
        app, "own.", [tab for tab in TABS if tab not in ("inside-the-hybrid", "more-data")]
    )


def test_every_tab_of_the_explorer_takes_no_picks_or_all(visit):
    open_every_tab(visit(), "", [*TABS, "predicted-roster", "which-features-matter"])


@pytest.mark.parametrize(
    ("order", "start"), [("day-first", "2024-10-01"), ("month-first", "2024-01-10")]
)
def test_unclear_dates_are_asked_about_before_any_training(visit, order, start):
    plants = pd.read_csv(INPUTS / "28-dates-with-clock.csv")
    dates = [f"01/{row // 20 + 1:02}/2024" for row in range(240)]
    app = with_table(visit, "train", csv_bytes(plants.assign(sown=dates)))
    labelled(app, "radio", "Hold out").set_value("period").run()
    assert "when you have chosen a column" in text_of(app) and not panel(app)
    labelled(app, "selectbox", "By the column").set_value("sown").run()
    assert not panel(app)
    labelled(app, "radio", "Which comes first?").set_value(order).run()
    assert f"from {start}, 60 rows" in text_of(app) and panel(app)


def test_a_forest_learns_from_a_small_table(visit):
    table = pd.read_csv(io.BytesIO(two_moons())).head(50)
    app = with_table(visit, "train", csv_bytes(table))
    assert any("so luck can move these scores" in warning.value for warning in app.warning)
    app.query_params["own.show"] = "maps"
    (maps,) = (data for data in sent_to_components(app.run()) if "grid" in data)
    assert maps["models"][0]["precisions"][-1][0] > 0.9


def test_the_page_opens_on_the_samples_result(visit):
    assert "Hybrid found 52 of 53 positives" in text_of(visit("pages/own.py"))
    started = QUEUE.started
    assert "Hybrid found 52 of 53 positives" in text_of(visit("pages/own.py"))
    assert QUEUE.started == started
