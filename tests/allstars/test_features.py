from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.allstars import data
from core.allstars.building.ranks import add_ranks
from core.allstars.building.reputation import add_reputation
from core.allstars.features import FEATURE_NAMES, GROUPS, PAPER_FEATURES, offered_features

REPUTATION = list(GROUPS["Reputation"])


def test_the_paper_has_29_features_and_none_is_an_award():
    assert len(PAPER_FEATURES) == 29
    assert not {"all_star", "awards", "all_nba", "mvp_share"} & set(FEATURE_NAMES)


@pytest.mark.parametrize(
    "name",
    ["demo", *(pytest.param(name, marks=pytest.mark.real_data) for name in ("season", "january"))],
)
def test_each_data_set_has_exactly_the_features_it_offers(name, request):
    if name != "demo":
        request.getfixturevalue("mirror")
    dataset = data.load(name)
    rows = add_reputation(dataset["players"], dataset)
    present = tuple(rows.filter(FEATURE_NAMES).dropna(axis=1, how="all"))
    assert present == offered_features(name)


def test_reputation_uses_nothing_from_its_own_season_or_later(demo_seasons):
    rows = demo_seasons["players"].query("season <= 2002")
    past = {name: table.query("season < 2002") for name, table in demo_seasons.tables.items()}
    whole = add_reputation(rows, demo_seasons)[REPUTATION]
    assert whole.equals(add_reputation(rows, replace(demo_seasons, tables=past))[REPUTATION])
    assert (whole.std() > 0).all()


def test_standing_uses_its_own_season_alone(demo_seasons):
    players = demo_seasons["players"]
    season = players[players["season"] == 1996]
    pd.testing.assert_frame_equal(add_ranks(season), season)


def test_standing_does_not_depend_on_row_order(demo_seasons):
    season = demo_seasons["players"].query("season == 1996")
    shuffled = add_ranks(season.sample(frac=1, random_state=0)).loc[season.index]
    pd.testing.assert_frame_equal(shuffled, season)


def test_last_time_in_2000_means_1998(real_seasons):
    rows = add_reputation(real_seasons["players"].query("season == 2000"), real_seasons)
    kobe = rows[rows["player"] == "Kobe Bryant"].iloc[0]
    assert (kobe["selected_last_time"], kobe["earlier_selections"]) == (1, 1)
    assert kobe["draft_pick"] == pytest.approx(np.log(13))


def test_the_january_table(mirror):
    players = data.load("january")["players"]
    assert set(players["season"]) == set(range(1997, 2027)) - {1999}
    assert not players.duplicated(["season", "player_id"]).any()
    stars = players.groupby("season")["all_star"].sum()
    # Its own labels miss Steve Smith in 1998; Alonzo Mourning had not played by January 2001.
    assert stars[[1998, 2001, 2004, 2020]].tolist() == [24, 27, 24, 25]
    rookie = players.query("season == 1998 and player == 'Tim Duncan'")
    assert rookie["position"].item() == ""
