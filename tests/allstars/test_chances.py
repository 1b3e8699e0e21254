from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core.allstars import data, study
from core.allstars.analysis import whatif
from core.allstars.features import FEATURE_NAMES, direction, readable
from core.allstars.reasons import season_model
from core.models.signed import SignedLogisticRegression

HIGHEST = {"points": 45, "rebounds": 20, "assists": 15, "steals": 4, "blocks": 6, "games": 82}


@pytest.fixture(scope="module")
def model(demo_seasons, quick):
    return season_model.train(demo_seasons, quick(preset="best"))


@pytest.fixture(scope="module")
def january_model(mirror, quick):
    return season_model.train(
        data.load("january"), quick(data="january", preset="best", holdout=2016)
    )


def assert_more_never_hurts(model, index, statistic, others, values):
    seasons = [whatif.edit_season(model.rows, index, others | {statistic: v}) for v in values]
    assert np.diff([model.chances(season)[index] for season in seasons]).min() > -1e-12
    for name in set(FEATURE_NAMES) & set(model.rows.select_dtypes("number")):
        steps = np.nan_to_num(np.diff([season.at[index, name] for season in seasons]))
        assert (steps * direction(name) > -1e-9).all(), name
        assert direction(name) or not steps.any(), name


@pytest.mark.parametrize("statistic", whatif.PARTS)
@pytest.mark.parametrize(
    "fixture", ["model", pytest.param("january_model", marks=pytest.mark.real_data)]
)
def test_under_best_more_of_a_good_thing_never_hurts(request, fixture, statistic):
    model, generator = request.getfixturevalue(fixture), np.random.default_rng(0)
    contenders = (model.chances() - 0.4).abs().nsmallest(10).index
    for index in (generator.choice(contenders), generator.choice(model.rows.index)):
        editable = whatif.editable(model.rows.loc[index], model.settings.features)
        if statistic in editable:
            other = str(generator.choice(editable))
            others = {other: generator.uniform(0.1, 1) * HIGHEST.get(other, 1)}
            values = np.sort(generator.uniform(0.02, 1, 4)) * HIGHEST.get(statistic, 1)
            assert_more_never_hurts(model, index, statistic, others, values)


def test_more_steals_never_hurt_lillard(january_model):
    index = january_model.rows.query("player_id == 'lillada01'").index.item()
    assert_more_never_hurts(january_model, index, "steals", {}, [0, 0.5, 1, 2, 3, 4])


def test_raising_any_good_column_never_lowers_best(model):
    rows, before = model.rows, model.scorer.raw_score(model.scorer.encoder.transform(model.rows))
    for name in filter(direction, model.settings.features):
        better = rows.assign(**{name: rows[name] + direction(name) * rows[name].std()})
        after = model.scorer.raw_score(model.scorer.encoder.transform(better))
        assert (after >= before - 1e-12).all(), name


@pytest.mark.parametrize("statistic", ["points", "steals", "games", "team_win_pct"])
def test_an_edit_leaves_no_figure_of_his_standing_stale(model, statistic):
    index = model.chances().idxmax()
    edited = whatif.edit_season(model.rows, index, {statistic: HIGHEST.get(statistic, 1) / 10})
    again = whatif.add_ranks(edited, yardstick=model.rows)
    figures = edited.select_dtypes(float).columns
    assert edited.loc[index, figures].tolist() == pytest.approx(
        again.loc[index, figures].tolist(), nan_ok=True
    )


def test_those_inside_the_filters_score_as_in_a_run(demo_seasons, model):
    in_run = study.run(demo_seasons, model.settings).predictions.table["best"]
    assert model.chances()[in_run.index].tolist() == pytest.approx(in_run.tolist())
    assert model.chances().count() == len(model.rows) > len(in_run)


def test_a_season_that_the_filters_empty_is_still_scored(demo_seasons, quick):
    players = demo_seasons["players"]
    short = players.assign(games=players["games"].mask(players["season"] == 1998, 3))
    model = season_model.train(
        replace(demo_seasons, tables={**demo_seasons.tables, "players": short}), quick()
    )
    assert len(model.rows) and model.chances().between(0, 1).all()


def test_one_perfect_game_makes_nobody_a_contender(demo_seasons, quick):
    model = season_model.train(demo_seasons, quick())
    index = model.chances().idxmax()
    cameo = model.rows.copy()
    cameo.loc[index, ["games", "starts", "field_goal_pct"]] = 1
    cap = model.chances(cameo)[index]
    assert cap < model.uncapped(cameo)[index] and cap < 0.05


def test_people_read_real_ranks_and_picks(model, demo_seasons):
    shown = readable(model.rows)
    assert shown.at[model.rows["points"].idxmax(), "points_conference_rank"] == 1
    draft = demo_seasons["draft"].set_index("player_id")["overall_pick"]
    assert (shown["draft_pick"] - draft[shown["player_id"]].to_numpy()).abs().max() < 0.51


def test_signs_bind_only_where_the_data_disagrees():
    generator = np.random.default_rng(0)
    features = generator.normal(size=(500, 2))
    truth = features @ [1, -1] + generator.logistic(size=500) > 0
    usual = LogisticRegression().fit(features, truth).coef_
    agreeing = SignedLogisticRegression([1, -1]).fit(features, truth).coef_
    assert agreeing == pytest.approx(usual, abs=0.01)
    assert SignedLogisticRegression([1, 1]).fit(features, truth).coef_[0, 1] == 0
