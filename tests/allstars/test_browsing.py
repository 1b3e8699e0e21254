import numpy as np
import pandas as pd
import pytest

from core.allstars.analysis.browsing import bin_edges, search
from core.allstars.analysis.careers import opening_season, player_labels
from core.allstars.settings import AllStarSettings

PLAYERS = pd.DataFrame(
    [
        ("Gary Payton", 1998, "SEA", "SEA:82"),
        ("Kevin Durant", 2014, "OKC", "OKC:81"),
        ("Blake Griffin", 2018, "LAC", "LAC:33 DET:25"),
        ("Nikola Jokić", 2021, "DEN", "DEN:72"),
        ("Dennis Rodman", 1998, "CHI", "CHI:80"),
    ],
    columns=["player", "season", "team", "stints"],
)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("jokic", [3]),
        ("Seattle", [0]),
        ("sonics", [0]),
        ("Thunder", [0, 1]),
        ("Seattle SuperSonics", [0, 1]),
        ("pistons", [2]),
        ("San Diego Clippers", [2]),
        ("los angeles", [2]),
        ("DEN", [3]),
        ("den", [3, 4]),
        ("(.*", [0, 1, 2, 3, 4]),
        ("nobody", []),
    ],
)
def test_search_knows_names_teams_and_trades(text, rows):
    assert search(PLAYERS, text).index.tolist() == rows


def test_search_works_without_stints():
    assert search(PLAYERS.drop(columns="stints"), "Clippers").index.tolist() == [2]


def test_bins_hold_whole_numbers_evenly_and_ignore_wild_values():
    usual = pd.Series(np.tile(np.arange(1.0, 83), 20))
    edges = bin_edges([pd.concat([usual, pd.Series([5000.0])]), usual])
    assert edges[0] < 1 and 82 < edges[-1] < 100
    assert len(set(np.histogram(usual, edges)[0][1:-1])) == 1


def test_a_constant_gets_one_bin():
    assert len(bin_edges([pd.Series([3.0, 3.0])])) == 2


def test_every_real_player_has_his_own_label(real_seasons):
    labels = player_labels(real_seasons)
    assert len(set(labels.values())) == len(labels)
    assert "Jokic" in labels["jokicni01"] and "Jokić" in labels["jokicni01"]
    johnsons = [label for label in labels.values() if label.startswith("George Johnson (")]
    assert len(johnsons) == len({label.split("first with")[1] for label in johnsons}) == 2


def test_embiid_opens_on_a_season_that_passes_the_filters(real_seasons):
    assert opening_season(real_seasons, AllStarSettings(holdout=2024), "embiijo01") == 2023
