import json
import subprocess
import sys
from datetime import date
from typing import get_args

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import allstar_lab as lab
from core import ROOT
from core.allstars.settings import OTHER_MODELS, AllStarSettings
from core.centuries.settings import CenturySettings
from core.games.settings import GameSettings
from core.runs.run import ChartKind

SMALL = {"data": "demo", "trees": 5, "rounds": 5, "epochs": 8}
IMPORTING = """
import os, sys, sklearn
before = dict(os.environ)
import allstar_lab as lab
for name in lab.__all__:
    getattr(lab, name)
assert "streamlit" not in sys.modules and os.environ == before
"""


@pytest.mark.subprocess
def test_importing_brings_no_streamlit_and_sets_no_variable(monkeypatch):
    monkeypatch.delenv("ARROW_DEFAULT_MEMORY_POOL", raising=False)
    assert subprocess.call([sys.executable, "-c", IMPORTING], cwd=ROOT) == 0


def test_a_model_of_ones_own_joins_the_hybrid(demo_run):
    run = lab.allstars.run(**SMALL, extra_models={"knn": KNeighborsClassifier()})
    table, before = run.predictions.table, demo_run.predictions.table
    assert isinstance(run.hybrid.classifier, lab.HybridClassifier)
    assert table["mlp"].equals(before["mlp"]) and not table["hybrid"].equals(before["hybrid"])
    picked = table["knn"] >= 0.4
    assert run.scores(0.4, 2).at["knn", "precision"] == table["all_star"][picked].mean()
    with pytest.raises(lab.LabError, match="already a column"):
        lab.allstars.run(**SMALL, extra_models={"season": KNeighborsClassifier()})


def test_the_papers_other_models_can_stand_in(demo_seasons):
    run = lab.allstars.run(**SMALL, models=list(OTHER_MODELS), folds=2)
    assert list(run.hybrid.classifier.weights_.index) == list(OTHER_MODELS)
    assert "mlp" not in run.predictions.table


@pytest.mark.parametrize("kind", get_args(ChartKind))
def test_a_chart_carries_its_own_rows(demo_run, kind):
    assert demo_run.chart(kind).to_dict()["datasets"]["rows"]


def test_a_run_prints_briefly(demo_run):
    assert "Hybrid found" in repr(demo_run) and len(repr(demo_run)) < 120
    assert "<table" in demo_run._repr_html_()


def test_a_preset_applies_as_constructed():
    best = AllStarSettings(preset="best")
    assert (len(best.features), best.trees) == (68, AllStarSettings().trees)
    assert best == AllStarSettings.from_query({"preset": "best"})
    games = GameSettings(preset="best", season=2016)
    assert (games.models, games.train_from, games.train_to) == (("logistic",), 2010, 2015)


def test_values_take_their_settings_own_types():
    given = AllStarSettings(holdout=np.int64(2016), features=["points"])
    assert given == AllStarSettings(holdout=2016, features=("points",)) and hash(given)
    assert CenturySettings(first_date="2004-01-03").first_date == date(2004, 1, 3)


@pytest.mark.parametrize(
    "values",
    [
        {"preset": "Best"},
        {"holdout": "2016"},
        {"holdout": 2016.5},
        {"seed": True},
        {"features": "points"},
        {"earlier_only": "no"},
    ],
)
def test_a_wrong_value_is_refused_on_construction(values):
    with pytest.raises(lab.LabError, match="must be"):
        AllStarSettings(**values)


@pytest.mark.parametrize("study", ["allstars", "games", "madness", "centuries"])
def test_a_misspelt_data_set_is_refused(study):
    with pytest.raises(lab.LabError, match="Data set must be chosen from"):
        getattr(lab, study).load("Demo")


def test_the_notebook_runs():
    cells = json.loads((ROOT / "docs/example.ipynb").read_text("utf-8"))["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["run"].is_demo and "knn" in names["run"].predictions.table


@pytest.mark.parametrize("cross_validate", [False, True])
def test_no_seasons_is_a_plain_error(cross_validate):
    with pytest.raises(lab.LabError, match="no season to hold out"):
        lab.allstars.every_season([], cross_validate=cross_validate, data="demo")
