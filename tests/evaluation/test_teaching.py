from dataclasses import replace

import numpy as np
import pytest

from core.allstars import study
from core.allstars.settings import PAPER_MODELS
from core.charts.colours import MODEL_COLOURS, OUTCOME_COLOURS, PLAIN_COLOURS
from core.evaluation.costs import Costs
from core.evaluation.hybrid_details import disagreements
from core.models.network import activations


def test_the_drawn_network_gives_the_hybrids_own_answer(demo_run):
    for _, case in demo_run.predictions.table.head().iterrows():
        layers = activations(demo_run.hybrid.classifier.network_, case[list(PAPER_MODELS)])
        assert [len(layer) for layer in layers] == [3, 6, 1]
        assert layers[-1].item() == pytest.approx(case["hybrid"])


def test_disagreements_are_the_split_votes(demo_run):
    table = demo_run.predictions.table.set_index(demo_run.predictions.labels)
    votes = (table[list(PAPER_MODELS)] >= 0.3).sum(axis=1)
    disputed = disagreements(demo_run.predictions, list(PAPER_MODELS), 0.3).set_index("Name")
    assert set(disputed.index) == set(table.index[votes.isin([1, 2])]) != set()
    mlp_is_right = ((table["mlp"] >= 0.3) == table["all_star"])[disputed.index]
    assert disputed["Right"].str.contains("MLP").tolist() == mlp_is_right.tolist()


def test_the_cheapest_threshold_ignores_the_holdout_and_falls_as_misses_cost_more(demo_run):
    predictions = demo_run.predictions
    flipped = replace(predictions, table=predictions.table.assign(all_star=~predictions.truth))
    cuts = [Costs(miss, 1).cheapest_threshold(predictions, "hybrid") for miss in (0.2, 1, 10)]
    assert cuts[0] > cuts[1] > cuts[2] == Costs(10, 1).cheapest_threshold(flipped, "hybrid")
    assert Costs(3, 1).total(predictions, "hybrid", 1.01) == 3 * 24


@pytest.mark.parametrize("remedy", ["weights", "undersample"])
def test_a_remedy_for_imbalance_lifts_the_probabilities(demo_seasons, quick, remedy):
    plain, lifted = (
        study.run(demo_seasons, quick(preset="best", imbalance=name)).predictions
        for name in ("none", remedy)
    )
    for model in (*PAPER_MODELS, "hybrid", "best"):
        assert np.mean(lifted.scores(model)) > np.mean(plain.scores(model))


def test_a_colour_means_one_thing(demo_run):
    kinds = [set(OUTCOME_COLOURS.values()), set(MODEL_COLOURS.values()), set(PLAIN_COLOURS)]
    assert len(set.union(*kinds)) == sum(map(len, kinds))
    names = demo_run.predictions.models.values()
    assert len({MODEL_COLOURS[name] for name in names}) == len(names)
