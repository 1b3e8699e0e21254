import pandas as pd
import pytest

from core import ROOT
from core.cli import main
from core.errors import LabError
from core.formats import csv_bytes
from core.madness import data
from core.madness.bracket.field import blank_field, describe_field, read_field, template
from core.madness.features import STATISTICS

INPUTS = ROOT / "tests/madness/inputs"


def read(name):
    return read_field({name: (INPUTS / name).read_bytes()})


def test_unseeded_schools_are_skipped_and_counted():
    field = read("12-field-with-unseeded-schools.csv")
    assert describe_field(field).startswith("64 teams; 3 unseeded schools skipped.")


def test_a_rate_on_another_scale_is_named():
    with pytest.raises(LabError, match=r"Row 2, column `STL%`: `0.92` is out of scale"):
        read("13-field-mixed-scale.csv")


def test_every_real_years_template_is_accepted(mirror):
    for _, teams in data.load()["teams"].groupby("season"):
        content = template(teams).to_csv(index=False).encode()
        assert len(read_field({"field": content})) == len(teams)


@pytest.fixture(scope="module")
def table():
    return template(data.load("demo")["teams"].query("season == 2015"))


@pytest.mark.parametrize(
    ("columns", "models", "said"),
    [
        ([], ["best", "seeds"], "the odds of the seeds alone"),
        (["SRS"], ["best", "seeds"], "with no poll"),
        (["SRS", "Preseason poll votes"], ["best", "seeds"], "and the poll"),
        (list(STATISTICS.values()), ["best", "madnet", "seeds"], "with no poll"),
    ],
)
def test_a_field_needs_only_what_a_fan_can_type(table, tmp_path, capsys, columns, models, said):
    field, out = tmp_path / "field.csv", tmp_path / "pairs.csv"
    given = table[["Team", "Region", "Seed", *columns]]
    given.rename(columns={"SRS": "AdjEM"}).to_csv(field, index=False)
    assert main(f"madness --data demo --epochs 4 --field {field} --out {out}".split()) == 0
    pairs, printed = pd.read_csv(out), capsys.readouterr().out
    assert list(pairs) == ["team_a", "team_b", *models] and len(pairs) == 64 * 63 / 2
    assert said in printed and "Champion" in printed
    assert pairs["best"].equals(pairs["seeds"]) == (not columns)


def test_places_in_the_poll_are_not_taken_for_votes(table):
    places = table[["Team", "Region", "Seed", "SRS"]].assign(Poll=[1, 25, *[None] * 62])
    with pytest.raises(LabError, match="head it AP rank"):
        read_field({"field": places.to_csv(index=False).encode()})
    field = read_field({"field": places.rename(columns={"Poll": "AP rank"}).to_csv().encode()})
    assert field["poll"].nlargest(3).tolist() == [1600, 64, 0]


def test_the_poll_is_the_preseasons_and_begins_in_2008(mirror):
    teams = data.load()["teams"].set_index(["season", "team"])["poll"]
    assert teams.loc[:2007].isna().all() and teams.loc[2008:].notna().all()
    assert (teams[2022, "Ohio St"], teams[2018, "UMBC"]) == (581, 0)


def test_unknown_headings_are_listed_beside_those_that_are_wanted():
    file = INPUTS / "33-field-prefixed-headings.csv"
    with pytest.raises(LabError, match=r"Team, Region and Seed.*`team_name`, `team_region` and"):
        read_field({"field": file.read_bytes()})


@pytest.mark.parametrize("teams", [64, 68, 76])
def test_a_blank_field_of_each_size_can_be_read(teams):
    assert len(read_field({"field": csv_bytes(blank_field(teams))})) == teams


def test_a_rating_from_0_to_1_is_refused():
    field = blank_field().assign(Rating=[str(n / 64) for n in range(64)])
    with pytest.raises(LabError, match="run only from 0 to"):
        read_field({"field": csv_bytes(field)})


def test_past_regions_have_their_names(mirror):
    top_seeds = data.load()["teams"].query("season == 2019 and seed == 1").set_index("team")
    assert top_seeds.loc[["Duke", "Virginia"], "region"].tolist() == ["East", "South"]
