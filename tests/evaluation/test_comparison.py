from dataclasses import replace

import pytest
from sklearn.metrics import average_precision_score

from core.allstars import study
from core.runs.comparison import Cut, changes, paired_change, side_by_side


def test_a_moved_threshold_changes_counts_but_not_the_ranking(demo_run):
    pinned = Cut(demo_run, "hybrid", 0.5, 1.0)
    now = replace(pinned, threshold=1.0)
    assert changes(pinned, now) == ["Threshold: 0.5 → 1.0"]
    table = side_by_side(pinned, now).set_index("Score")
    assert table.at["Hits", "Change"] == f"-{table.at['Hits', 'Pinned']}"
    assert table.loc["Precision", ["Now", "Change"]].tolist() == ["undefined", ""]
    assert table.at["Average precision", "Change"] == ""


def test_an_all_star_whom_a_filter_removed_counts_against_that_run(demo_seasons, demo_run, quick):
    strict = study.run(demo_seasons, quick(min_games=72))
    pinned, now = Cut(strict, "mlp", 0.5, 1.0), Cut(demo_run, "hybrid", 0.5, 1.0)
    assert changes(pinned, now) == ["Minimum games: 72 → 50", "Model: MLP → Hybrid"]
    count, change = paired_change(pinned, now)
    old, new = strict.predictions.table, demo_run.predictions.table
    assert old["all_star"].sum() < new["all_star"].sum() and count == 24
    assert change.value == pytest.approx(
        average_precision_score(new["all_star"], new["hybrid"]) * new["all_star"].sum() / 24
        - average_precision_score(old["all_star"], old["mlp"]) * old["all_star"].sum() / 24
    )
    everyone = side_by_side(replace(pinned, threshold=0.0), replace(now, threshold=0.0))
    recall = everyone.set_index("Score").loc["Recall"]
    assert float(recall["Pinned"]) == round(old["all_star"].sum() / 24, 3) < float(recall["Now"])


def test_the_same_player_in_another_season_is_another_case(demo_seasons, demo_run, quick):
    earlier = study.run(demo_seasons, quick(holdout=1997))
    assert set(earlier.predictions.labels) & set(demo_run.predictions.labels)
    assert paired_change(*(Cut(run, "hybrid", 0.5, 1.0) for run in (earlier, demo_run))) is None
