from urllib.parse import parse_qsl, urlencode

import pandas as pd
import pytest

from core.allstars.settings import AllStarSettings
from core.errors import LabError
from core.formats import csv_bytes
from core.studies import LINKED_SETTINGS


def unusual_values(spec):
    if isinstance(spec.default, bool):
        return [True, False]
    if isinstance(spec.default, tuple):
        return [(), tuple(spec.choices or "ab")[-2:]]
    if spec.low is not None:
        return [spec.low, spec.high]
    return list(spec.choices or ["", "Dončić & co, 5%"])


@pytest.mark.parametrize("kind", LINKED_SETTINGS)
def test_settings_survive_the_url(kind):
    for name, spec in kind.specs().items():
        for value in unusual_values(spec):
            link = urlencode(kind(**{name: value}).to_query())
            back = kind.from_query(dict(parse_qsl(link, keep_blank_values=True)))
            assert getattr(back, name) == value and back == kind(**{name: value})


def test_a_replaced_preset_brings_its_own_features_unless_some_were_chosen():
    assert AllStarSettings().changed(preset="best") == AllStarSettings(preset="best")
    typed = AllStarSettings(features=list(AllStarSettings().features))
    assert typed.changed(preset="best").features == typed.features


@pytest.mark.parametrize("kind", LINKED_SETTINGS)
def test_no_number_is_unbounded(kind):
    for name, spec in kind.specs().items():
        if type(spec.default) in (int, float):
            for text in ("99999999999", "-99999999999", "nan", "inf"):
                with pytest.raises(LabError, match="must be"):
                    kind.from_query({kind.prefix + name: text})


def test_no_two_settings_share_a_url_parameter():
    names = [name for kind in LINKED_SETTINGS for name in kind().to_query()]
    assert len(names) == len(set(names))


def test_feature_order_does_not_matter():
    assert AllStarSettings(features=("points", "age")) == AllStarSettings(
        features=("age", "points")
    )


def test_a_preset_gives_way_to_an_explicit_value():
    settings = AllStarSettings.from_query({"preset": "best", "min_starts": "50"})
    assert settings.minimums() == {"starts": 50, "minutes": 20}


def test_changes_are_described_in_words():
    before, after = (
        AllStarSettings(features=("age",)),
        AllStarSettings(seed=3, features=("points",)),
    )
    assert after.changes_from(before) == [
        "changing “Seed” from 0 to 3",
        "adding “Points” and removing “Age”",
    ]


def test_csv_text_cannot_run_as_a_formula():
    table = pd.DataFrame({"name": ["=1+1", "@x", "Ann"], "number": [-1.5, 2, 3]})
    assert csv_bytes(table) == b"name,number\n'=1+1,-1.5\n'@x,2.0\nAnn,3.0\n"
