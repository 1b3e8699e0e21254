import io
import json
from dataclasses import replace

import joblib
import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.neighbors import KNeighborsClassifier

from core.allstars import study
from core.allstars.analysis.export import hybrid_joblib
from core.allstars.settings import PAPER_MODELS, AllStarSettings
from core.errors import LabError
from core.evaluation.metrics import Ranking
from core.models import cross_fitting, shortcuts
from core.models.hybrid import least_squares_weights
from core.runs.comparison import OperatingPoint
from core.runs.report import run_json


def with_tables(dataset, **tables):
    return replace(dataset, tables={**dataset.tables, **tables})


def scores_of(run):
    return run.predictions.table[list(run.predictions.models)]


@pytest.mark.parametrize("preset", ["paper", "best"])
def test_held_out_statistics_reach_no_scaler(demo_seasons, quick, preset):
    players = demo_seasons["players"].copy()
    players.loc[players["season"] == 1998, ["points", "points_z", "assists"]] *= 3
    runs = [
        study.run(dataset, quick(preset=preset))
        for dataset in (demo_seasons, with_tables(demo_seasons, players=players))
    ]
    assert runs[0].predictions.training.equals(runs[1].predictions.training)
    assert not scores_of(runs[0]).equals(scores_of(runs[1]))


def test_earlier_only_ignores_the_future(demo_seasons, quick):
    settings = quick(preset="best", earlier_only=True)
    past = {name: rows.query("season <= 1998") for name, rows in demo_seasons.tables.items()}
    whole, point = (
        study.run(d, settings) for d in (demo_seasons, with_tables(demo_seasons, **past))
    )
    assert scores_of(whole).equals(scores_of(point))


def test_the_cancelled_season_is_not_trained_on(demo_run):
    assert {1998, 1999}.isdisjoint(demo_run.predictions.training["season"])


def test_a_seed_repeats_a_run(demo_seasons, quick, demo_run):
    assert scores_of(study.run(demo_seasons, quick())).equals(scores_of(demo_run))
    assert not scores_of(study.run(demo_seasons, quick(seed=1))).equals(scores_of(demo_run))


def test_the_union_picks_whoever_any_model_picks(demo_run):
    picked = scores_of(demo_run) >= 0.3
    assert picked["union"].equals(picked[list(PAPER_MODELS)].any(axis=1))


def test_closed_form_weights_match_a_numerical_search(demo_run):
    training = demo_run.predictions.training
    outputs, truth = training[list(PAPER_MODELS)].to_numpy(), training["all_star"].to_numpy()
    found = minimize(lambda w: np.sum((outputs @ [*w, 1 - sum(w)] - truth) ** 2), [0.3, 0.3]).x
    assert least_squares_weights(outputs, truth) == pytest.approx(
        [*found, 1 - sum(found)], abs=1e-4
    )


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"features": ()}, "at least one feature"),
        ({"features": ("impact",)}, "no feature"),
        ({"min_minutes": 48}, "no players"),
        ({"holdout": 1999}, "no All-Stars for 1998-99"),
        ({"holdout": 1993, "earlier_only": True}, "has 1 before 1992-93. Choose 1994-95 or later"),
        ({"holdout": 1992, "earlier_only": True}, "has none before 1991-92"),
    ],
)
def test_bad_settings_get_a_plain_message(demo_seasons, quick, values, message):
    with pytest.raises(LabError, match=message):
        study.run(demo_seasons, quick(**values))


def test_filters_that_leave_no_all_stars_are_refused(demo_seasons, quick):
    players = demo_seasons["players"]
    injured = players.assign(games=players["games"].mask(players["all_star"] == 1, 3))
    with pytest.raises(LabError, match="leave no All-Stars"):
        study.run(with_tables(demo_seasons, players=injured), quick())


@pytest.mark.parametrize("feature", ["position", "season", "three_pct"])
def test_one_feature_is_enough(demo_seasons, quick, feature):
    scores = scores_of(study.run(demo_seasons, quick(features=(feature,))))
    assert ((scores >= 0) & (scores <= 1)).all(axis=None)


def test_the_exported_hybrid_is_stock_scikit_learn_with_the_same_answers(demo_run):
    model, table = joblib.load(io.BytesIO(hybrid_joblib(demo_run))), demo_run.predictions.table
    rows = demo_run.season_rows.loc[table.index, list(demo_run.settings.features)]
    assert model.predict_proba(rows)[:, 1] == pytest.approx(table["hybrid"].to_numpy())
    plain = io.BytesIO()
    joblib.dump(model, plain)
    assert b"core.allstars" not in plain.getvalue() and b"core.eval" not in plain.getvalue()


def test_json_gives_undefined_precision_as_null(demo_run):
    record = json.loads(run_json(OperatingPoint(demo_run, "hybrid", 1.0, 1.0)))
    assert record["metrics"]["hybrid"]["precision"] is None
    assert record["settings"]["holdout"] == 1998 and record["demo"]


def test_progress_names_each_base_model_and_can_stop_the_training(demo_seasons, quick):
    messages = []

    def stop_at_the_mlp(fraction, message, preview):
        messages.append(message)
        if message.startswith("MLP"):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        study.run(demo_seasons, quick(), stop_at_the_mlp)
    assert messages[2:4] == ["Random forest. Fold 3 of 3", "AdaBoost. Fold 1 of 3"]


@pytest.mark.parametrize(
    ("values", "is_thinned"),
    [({}, True), ({"as_published": True}, False), ({"imbalance": "weights"}, False)],
)
def test_only_the_tuned_models_are_thinned(demo_seasons, quick, monkeypatch, values, is_thinned):
    monkeypatch.setattr(shortcuts, "FEWEST_AFTER_THINNING", 100)
    own = {"mlp": KNeighborsClassifier()}
    run = study.run(demo_seasons, quick(**values), extra_models=own)
    fitted, seasons = run.hybrid.classifier.estimators_, run.predictions.training["season"]
    rows = len(cross_fitting.group_splits(seasons, run.settings.folds)[0][0])
    adaboost = fitted["adaboost"].fold_models[0]
    adaboost = adaboost if run.settings.as_published else adaboost.estimator_
    assert (adaboost[0].tree_.n_node_samples[0] < rows) == is_thinned
    assert fitted["mlp"].fold_models[0].n_samples_fit_ == rows


def test_a_users_own_model_keeps_its_checks(demo_seasons, quick):
    with pytest.raises(ValueError, match="'n_neighbors' parameter"):
        study.run(demo_seasons, quick(), extra_models={"mlp": KNeighborsClassifier(-1)})


def test_best_and_the_published_models_keep_their_full_sizes():
    published = AllStarSettings(as_published=True)
    assert (published.folds, published.trees, published.rounds) == (6, 40, 30)
    assert AllStarSettings(preset="best").folds == 4


def test_training_scores_show_a_model_that_memorises(demo_seasons, quick):
    run = study.run(demo_seasons, quick(models=("decision_tree",)))
    in_training, folded = run.training_precision(demo_seasons), run.predictions.training
    assert list(in_training) == list(run.predictions.models)
    unseen = Ranking(folded["all_star"], folded["decision_tree"]).average_precision()
    assert in_training["decision_tree"] > unseen + 0.2
