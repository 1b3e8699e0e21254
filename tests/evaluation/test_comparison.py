from dataclasses import replace

import pytest
from sklearn.metrics import average_precision_score

from core.allstars import study
from core.evaluation.comparison import Cut, changes, paired_change, side_by_side


def test_a_moved_threshold_changes_counts_but_not_the_ranking(demo_run):
    pinned = Cut(demo_run, "hybrid", 0.5, 1.0)
    now = replace(pinned, threshold=1.0)
    assert changes(pinned, now) == ["Threshold: 0.5 → 1.0"]
    table = side_by_side(pinned, now).set_index("Score")
    assert table.at["Hits", "Change"] == f"-{table.at['Hits', 'Pinned']}"
    assert table.loc["Precision", ["Now", "Change"]].tolist() == ["undefined", ""]
    assert table.at["ROC AUC", "Change"] == ""


def test_runs_are_compared_on_the_cases_they_share(demo_seasons, demo_run, quick):
    strict = study.run(demo_seasons, quick(min_minutes=28))
    pinned, now = Cut(strict, "mlp", 0.5, 1.0), Cut(demo_run, "hybrid", 0.5, 1.0)
    assert changes(pinned, now) == ["Minimum minutes a game: 28 → 15", "Model: MLP → Hybrid"]
    count, change = paired_change(pinned, now)
    old = strict.predictions.table
    new = demo_run.predictions.table.loc[old.index]
    assert count == len(old) < len(demo_run.predictions.table)
    assert change.value == pytest.approx(
        average_precision_score(old["all_star"], new["hybrid"])
        - average_precision_score(old["all_star"], old["mlp"])
    )


def test_the_same_player_in_another_season_is_another_case(demo_seasons, demo_run, quick):
    earlier = study.run(demo_seasons, quick(holdout=1997))
    assert set(earlier.predictions.labels) & set(demo_run.predictions.labels)
    assert paired_change(*(Cut(run, "hybrid", 0.5, 1.0) for run in (earlier, demo_run))) is None
