from dataclasses import replace

import pandas as pd
import pytest

from core.allstars.analysis import every_season, feature_groups, paper


@pytest.fixture
def tiny(demo_run):
    table = pd.DataFrame({"all_star": [1, 0, 0, 1], "hybrid": [0.9, 0.8, 0.7, 0.6]})
    return replace(demo_run.predictions, table=table, unscored=("Filtered Out",))


def test_filtered_all_stars_count_towards_k_and_as_misses(tiny):
    assert every_season.all_stars(tiny) == 3
    assert every_season.share_found([tiny], "hybrid").value == pytest.approx(1 / 3)
    assert every_season.share_found([tiny], "hybrid", 40).value == pytest.approx(2 / 3)


def test_a_model_paired_with_itself_differs_by_nothing(tiny):
    assert every_season.share_found([tiny] * 5, "hybrid", minus="hybrid") == (0, 0, 0)


def test_pooling_keeps_every_row(demo_seasons, quick):
    results = {
        season: every_season.predict_season(demo_seasons, quick(holdout=season))
        for season in (2001, 1996)
    }
    pooled = every_season.pool(demo_seasons, results, quick()).predictions
    assert len(pooled.table) == sum(len(result.table) for result in results.values())


def test_demo_results_never_stand_beside_the_papers(demo_seasons):
    sections = paper.season_1998(demo_seasons, 0) + paper.table_2(demo_seasons, 0)
    assert len(sections[-1].table) == 7
    assert not any("Published" in section.table.to_csv() for section in sections)


def test_the_real_tables_stand_beside_the_published_ones(real_seasons):
    verdict, confusions, *_ = paper.season_1998(real_seasons, 0)
    assert "0.810 published" in verdict.note and "115 players" in verdict.note
    table = confusions.table.set_index(["Model", "Source"])
    assert table.at[("Hybrid", "Published, Table 8"), "Sensitivity"] == 0.81
    assert (table[paper.COUNT_NAMES].sum(axis=1) == 115).all()
    assert (table["Hits"] + table["Misses"] == 21).all()


def test_the_printed_specificities_are_checked_against_their_counts():
    assert "0.904 and 0.947" in paper.differences()[1]


def test_every_group_is_measured(demo_seasons, monkeypatch):
    monkeypatch.setattr(feature_groups, "FOLDS", 2)
    table = feature_groups.group_gains(demo_seasons, 0).table
    assert table["Group"].tolist() == list(feature_groups.ADDED_GROUPS)


def test_seasons_that_a_filter_empties_are_found_before_training(real_seasons, quick):
    settings = quick(data="season", min_games=70)
    seasons = every_season.holdouts(real_seasons, settings)
    assert every_season.untrainable(real_seasons, settings, seasons) == [2012]
