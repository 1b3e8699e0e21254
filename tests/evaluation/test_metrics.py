import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from core.evaluation.metrics import (
    THRESHOLDS,
    Ranking,
    best_threshold,
    case_losses,
    count,
    top_picks,
)
from core.evaluation.rule import Rule

GENERATOR = np.random.default_rng(0)
SCORES = GENERATOR.uniform(0.01, 0.99, 300).round(2)  # Rounded, so that there are ties.
TRUTH = GENERATOR.random(300) < SCORES**2


@pytest.mark.parametrize("threshold", [0.0, 0.13, 0.5, 0.9])
@pytest.mark.parametrize("beta", [0.5, 1, 2])
def test_threshold_metrics_match_scikit_learn(threshold, beta):
    picked = threshold <= SCORES
    assert count(TRUTH, SCORES, threshold).metrics(beta) == pytest.approx(
        {
            "precision": reference.precision_score(TRUTH, picked),
            "recall": reference.recall_score(TRUTH, picked),
            "f_beta": reference.fbeta_score(TRUTH, picked, beta=beta),
            "specificity": reference.recall_score(~TRUTH, ~picked),
            "accuracy": reference.accuracy_score(TRUTH, picked),
        }
    )


@pytest.mark.parametrize("weights", [None, GENERATOR.integers(0, 4, 300)])
def test_ranking_scores_match_scikit_learn(weights):
    ranking, given = Ranking(TRUTH, SCORES), {"sample_weight": weights}
    assert ranking.auc(weights) == pytest.approx(reference.roc_auc_score(TRUTH, SCORES, **given))
    assert ranking.average_precision(weights) == pytest.approx(
        reference.average_precision_score(TRUTH, SCORES, **given)
    )


def test_losses_match_scikit_learn():
    losses = case_losses(TRUTH, SCORES)
    assert losses["brier"].mean() == pytest.approx(reference.brier_score_loss(TRUTH, SCORES))
    assert losses["log_loss"].mean() == pytest.approx(reference.log_loss(TRUTH, SCORES))


def test_precision_without_picks_is_undefined():
    scores = count(TRUTH, SCORES, 1.0).metrics()
    assert np.isnan(scores["precision"])
    assert scores["recall"] == scores["f_beta"] == 0


def test_favouring_recall_lowers_the_best_threshold():
    assert best_threshold(TRUTH, SCORES, 3) < best_threshold(TRUTH, SCORES, 0.3)
    best = count(TRUTH, SCORES, best_threshold(TRUTH, SCORES)).metrics()["f_beta"]
    assert best == count(TRUTH, SCORES, THRESHOLDS).metrics()["f_beta"].max()


def test_equal_scores_gain_nothing_from_the_order_of_the_rows():
    truth, scores = np.arange(1000) < 100, np.full(1000, 0.7)
    limited = Rule(0.5, at_most=0.1 * 1000).picks(pd.Series(scores))
    for picked in (top_picks(scores, 100), limited.to_numpy()):
        assert picked.sum() == 100 and truth[picked].sum() < 25


def test_seasons_of_different_sizes_draw_different_lots():
    times_picked = sum(top_picks(np.zeros(size), 24)[:120] for size in range(130, 180))
    # By chance, each is picked about 8 times in 50.
    assert times_picked.max() < 20
