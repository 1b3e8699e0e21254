import pytest

from core.allstars.roster import pick_roster, places


@pytest.mark.parametrize(("season", "size"), [(1980, 11), (1981, 11), (1982, 12), (2013, 12)])
def test_the_size_of_a_side(season, size):
    assert sum(places(season).values()) == size


@pytest.mark.parametrize("season", [1980, 1981])
def test_the_real_all_stars_can_fill_every_place_on_a_side_of_eleven(real_seasons, season):
    chosen = real_seasons["players"].query(f"season == {season} and all_star == 1")
    roster = pick_roster(chosen, chosen["all_star"], season)
    assert roster.groupby("pool")["selected"].sum().to_dict() == {"East": 11, "West": 11}
