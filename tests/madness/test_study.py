from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.errors import LabError
from core.madness import data, study
from core.madness.bracket.field import arrange, read_field, template
from core.madness.features import CLASSES, STATISTICS, scaled, wins_above_seeding
from core.madness.settings import MadnessSettings
from core.progress import silent

QUICK = MadnessSettings(data="demo", epochs=8)


@pytest.fixture(scope="module")
def tournaments():
    return data.load("demo")


@pytest.fixture(scope="module")
def run(tournaments):
    return study.run(tournaments, QUICK)


@pytest.fixture(scope="module")
def real(mirror):
    return data.load()


def test_the_articles_examples():
    seeds, wins = pd.Series([7, 7, 1, 1]), pd.Series([4, 2, 1, 0])
    assert wins_above_seeding(seeds, wins).tolist() == [3, 1, -3, -4]
    field = pd.DataFrame(
        dict.fromkeys(STATISTICS, (0.265, 0.419, 0.453, 9.0)) | {"season": [1, 1, 1, 2]}
    )
    assert scaled(field)["free_throw_rate"].round(3).tolist()[:3] == [0, 0.819, 1]


def test_every_possible_value_has_a_class():
    seeds, wins = np.meshgrid(range(1, 17), range(7))
    assert set(wins_above_seeding(pd.Series(seeds.ravel()), pd.Series(wins.ravel()))) == set(
        CLASSES
    )


def test_real_tournaments(real):
    teams, games = real["teams"], real["games"]
    assert (len(teams), len(games), len(STATISTICS)) == (1472, 1385, 15)
    above = teams.set_index(["season", "team"])["wins_above_seeding"]
    cases = [(2018, "Virginia"), (2017, "South Carolina"), (2011, "VCU"), (2021, "Oregon")]
    assert above[cases].tolist() == [-4, 3, 4, 1]
    meetings = (games["a"].map(teams["place"]) ^ games["b"].map(teams["place"])).map(int.bit_length)
    assert meetings.tolist() == games["round"].tolist()


def test_the_order_of_the_source_list_does_not_matter(real, monkeypatch):
    backwards = data.sources("madness")[::-1]
    monkeypatch.setattr(data, "sources", lambda _: backwards)
    assert data._build({}, silent)["games"].equals(real["games"])


def test_thresholds_are_suggested_from_tournaments_that_the_model_never_saw(tournaments, run):
    games = tournaments["games"].copy()
    games.loc[games["season"] == 2012, ["a_won", "margin"]] = 0, -30
    after = study.run(replace(tournaments, tables={**tournaments.tables, "games": games}), QUICK)
    before = run.predictions.training
    is_same = before["best"] == after.predictions.training["best"]
    assert is_same[before["season"] == 2012].all() and not is_same.all()


def test_a_label_names_no_winner(run):
    game = run.predictions.table.iloc[0]
    assert run.predictions.labels.iloc[0] == (
        f"{game.seed_a} {game.team_a} v {game.seed_b} {game.team_b}, 2019"
    )


def test_it_does_not_matter_who_is_named_first(run):
    for model in run.models.values():
        beats = model.beats(run.field)
        assert beats + beats.T == pytest.approx(np.ones_like(beats))


def test_curves_are_reported_while_it_trains(tournaments):
    seen = []
    study.run(
        tournaments, QUICK.changed(epochs=16), lambda _, __, history: seen.append(len(history))
    )
    assert seen == [8, 16]


def test_an_upset_is_the_worse_seed_winning(run):
    games, upsets = run.predictions.table, study.as_upsets(run).predictions
    assert upsets.truth.sum() == ((games["seed_a"] < games["seed_b"]) & (games["a_won"] == 0)).sum()
    assert upsets.scores("seeds").max() < 0.5


def test_the_template_resaved_gives_the_same_odds(run):
    table = template(run.field).sample(frac=1, random_state=0).rename(columns=str.lower)
    content = "My field\n\n" + table.to_csv(sep=";", decimal=",", index=False)
    field = arrange(read_field({"field": content.encode("utf-16")}), "X").sort_values("place")
    assert field["team"].tolist() == run.field["team"].tolist()
    for model in run.models.values():
        assert model.beats(field) == pytest.approx(model.beats(run.field), abs=1e-5)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.drop(columns=["Seed"]), "needs columns headed Team, Region and Seed"),
        (lambda t: t.query("not (Region == 'X' and Seed == 5)"), "Region `X` has no 5 seed"),
        (
            lambda t: t.assign(Team=["Dup", "DUP", *t["Team"][2:]]),
            "Row 3, column `Team`: `DUP` is rep",
        ),
        (lambda t: t.assign(Seed=[None, *t["Seed"][1:]]), "Row 2, column `Seed`"),
        (lambda t: t.assign(SRS=[None, *t["SRS"][1:]]), "missing for 1 team, such as `Hololnox`"),
        (lambda t: t.query("Region != 'Z'"), "four regions"),
        (lambda t: t.head(0), "four regions"),
    ],
)
def test_a_faulty_field_gets_a_message_naming_the_fault(run, spoil, message):
    with pytest.raises(LabError, match=message):
        read_field({"field": spoil(template(run.field)).to_csv(index=False).encode()})


def test_later_tournaments_reach_no_model_when_only_earlier_ones_train(tournaments):
    settings = QUICK.changed(season=2015, earlier_only=True)
    until_then = {name: table.query("season <= 2015") for name, table in tournaments.tables.items()}
    whole, cut = (
        study.run(dataset, settings).predictions
        for dataset in (tournaments, replace(tournaments, tables=until_then))
    )
    assert whole.table.equals(cut.table) and whole.training.equals(cut.training)
    quick = study.every_pool(tournaments, earlier_only=True, since=2015)[0].predictions.table
    assert quick["season"].min() == 2015
    assert quick.query("season == 2015")["best"].equals(whole.table["best"])


def test_the_first_tournament_that_can_be_predicted_from_earlier_ones(tournaments):
    too_early, first = study.seasons(tournaments)[3:5]
    study.run(tournaments, QUICK.changed(season=first, earlier_only=True))
    with pytest.raises(LabError, match="tournaments before"):
        study.run(tournaments, QUICK.changed(season=too_early, earlier_only=True))
    with pytest.raises(LabError, match="no tournament"):
        study.every_pool(tournaments, since=2100)
