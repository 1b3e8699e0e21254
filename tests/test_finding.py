import pandas as pd
import pytest

from core.errors import LabError
from core.nba.finding import find_player

NAMES = ["Stephen Curry", "Seth Curry", "Nikola Jokić", "Shai Gilgeous-Alexander", "P.J. Tucker"]
PLAYERS = pd.DataFrame({"player": NAMES, "player_id": list("abcde")})


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Steph Curry", "a"),
        ("curry", "a"),
        ("seth", "b"),
        ("jokic", "c"),
        ("SGA", "d"),
        ("pj", "e"),
    ],
)
def test_a_name_is_found_as_fans_type_it(typed, found):
    assert find_player(typed, PLAYERS)["player_id"] == found


@pytest.mark.parametrize(("typed", "said"), [("Stephen Cury", "Did you mean"), ("", "No player")])
def test_a_name_that_fits_nobody_is_refused(typed, said):
    with pytest.raises(LabError, match=said):
        find_player(typed, PLAYERS)
