"""What must hold in every study. A new study fails here until it has a case."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import allstar_lab as lab
from core import ROOT, studies
from core.allstars.building.league import label
from core.cli import main
from core.evaluation.predictions import Predictions
from core.formats import csv_bytes
from core.models import cross_fitting
from core.own.splitting import leaks
from core.runs.run import Run
from core.settings import StudySettings, as_text, setting
from core.study import Study
from tests.app.helpers import panel, paste_box


def other_all_stars(seasons, run):
    honours, players = seasons["honours"].copy(), seasons["players"]
    held_out = honours["season"] == 1998
    others = players.query("season == 1998 and all_star == 0").nlargest(held_out.sum(), "minutes")
    honours.loc[held_out, "player_id"] = others["player_id"].to_numpy()
    return {"honours": honours, "players": players.assign(all_star=label(players, honours))}


def other_winners(league, run):
    games = league["games"].copy()
    games.loc[games["season"] == 1998, "home_won"] = 1 - games["home_won"]
    return {"games": games}


def other_tournament(tournaments, run):
    teams, games = tournaments["teams"].copy(), tournaments["games"].copy()
    teams.loc[teams["season"] == 2019, ["wins", "wins_above_seeding"]] = 6
    games.loc[games["season"] == 2019, ["a_won", "margin"]] = 0, -30
    return {"teams": teams, "games": games}


def other_hundreds(matches, run):
    knocks = matches["knocks"].copy()
    knocks.loc[knocks["date"] >= run.first_test_date, "century"] = 1 - knocks["century"]
    return {"knocks": knocks}


def visits(flipped=()):
    """Five visits each of 80 patients."""
    generator, patient = np.random.default_rng(0), np.repeat(np.arange(80), 5)
    dose = generator.normal(size=400).round(2)
    ill = (dose + generator.logistic(size=400) > 0) ^ np.isin(patient, flipped)
    names = [f"P{number}" for number in patient]
    return pd.DataFrame({"patient": names, "dose": dose, "ill": ill.astype(int)})


@dataclass(frozen=True)
class Case:
    settings: dict
    relabel: Callable | None = None
    # What opens the threshold panel on its page.
    view: dict = field(default_factory=dict)


SMALL = {"data": "demo", "trees": 10, "rounds": 5}
CASES = {
    "allstars": Case(
        SMALL | {"preset": "best", "epochs": 8, "boosting_rounds": 10}, other_all_stars
    ),
    "games": Case(SMALL | {"features": ["points"]}, other_winners, {"section": "threshold"}),
    "madness": Case(
        {"data": "demo", "epochs": 8}, other_tournament, {"section": "is-this-an-upset"}
    ),
    "centuries": Case({"data": "demo"}, other_hundreds),
    "own": Case({"label": "ill"}),
}
STUDIES = {study.name: study for study in studies.STUDIES}
every_study = pytest.mark.parametrize("name", STUDIES)


@cache
def in_python(name):
    if name == "own":
        return lab.own.train(visits(), **CASES[name].settings)
    return getattr(lab, name).run(**CASES[name].settings)


def before_and_after_relabelling(name):
    if name == "own":
        named = {"holdout_column": "patient", "holdout_values": [f"P{n}" for n in range(60, 80)]}
        return (lab.own.train(visits(flipped), "ill", **named) for flipped in ((), range(60, 80)))
    study, run = STUDIES[name], in_python(name)
    dataset = study.load("demo")
    tables = {**dataset.tables, **CASES[name].relabel(dataset, run)}
    return run, study.run(replace(dataset, tables=tables), run.settings)


@every_study
def test_held_out_labels_change_nothing(name):
    runs = list(before_and_after_relabelling(name))
    before, after = (run.predictions for run in runs)
    if runs[0].hints:
        assert runs[0].what_to_try().equals(runs[1].what_to_try())
    assert (before.truth != after.truth).any()
    assert before.table[list(before.models)].equals(after.table[list(after.models)])
    assert before.training.equals(after.training)
    for model in before.models:
        assert before.suggested_threshold(model, 2) == after.suggested_threshold(model, 2)


@every_study
def test_a_group_stays_together_in_the_split_and_the_folds(name, monkeypatch):
    dealt, group_splits = [], cross_fitting.group_splits

    def watched(*arguments):
        dealt.extend(splits := group_splits(*arguments))
        return splits

    for module in list(sys.modules.values()):
        # The search for leaks folds a shuffled sample, whose places are not those of the table.
        if vars(module).get("group_splits") is group_splits and module is not leaks:
            monkeypatch.setattr(module, "group_splits", watched)
    predictions = in_python.__wrapped__(name).predictions
    groups = predictions.training[predictions.group_column].to_numpy()
    assert len(set(groups)) < len(groups)
    assert set(groups).isdisjoint(predictions.table[predictions.group_column].to_numpy())
    folds = [(seen, unseen) for seen, unseen in dealt if len(seen) + len(unseen) == len(groups)]
    assert folds and all(set(groups[seen]).isdisjoint(groups[unseen]) for seen, unseen in folds)


@every_study
def test_copies_of_a_groups_rows_do_not_narrow_an_interval(name):
    once = in_python(name).predictions.cross_validated.scored_only()
    twice = replace(once, table=pd.concat([once.table] * 2))
    first, second = (side.f_beta_interval(once.headline, 0.3, 1) for side in (once, twice))
    assert first.low < first.high and second == pytest.approx(first)


@every_study
def test_the_command_gives_what_python_gives(name, tmp_path):
    words = [name]
    if name == "own":
        visits().to_csv(tmp_path / "visits.csv", index=False)
        words = ["train", str(tmp_path / "visits.csv")]
    for option, value in CASES[name].settings.items():
        words += [f"--{option.replace('_', '-')}", as_text(value)]
    assert main([*words, "--out", str(tmp_path / "out.csv")]) == 0
    written, predictions = pd.read_csv(tmp_path / "out.csv"), in_python(name).predictions
    assert set(written) >= set(predictions.models)
    for model in predictions.models:
        assert sorted(written[model]) == pytest.approx(sorted(predictions.scores(model)), abs=1e-6)


@every_study
def test_the_page_gives_what_python_gives(name):
    study, case, run = STUDIES[name], CASES[name], in_python(name)
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=900)
    app.switch_page(study.pages[0].script)
    if name == "own":
        app.query_params["own.section"] = "train"
        paste_box(app.run(), "train").set_value(csv_bytes(visits()).decode())
    else:
        link = {study.settings.prefix + k: v for k, v in (case.settings | case.view).items()}
        app.query_params.update({key: as_text(value) for key, value in link.items()})
    predictions = (lab.madness.as_upsets(run) if name == "madness" else run).predictions
    shown = panel(app.run())["models"]
    assert predictions.headline in shown
    for model in shown:
        assert shown[model]["scores"] == predictions.scores(model).tolist()


def test_one_line_in_the_list_gives_a_study_its_command_and_its_call(monkeypatch, capsys):
    @dataclass(frozen=True)
    class CoinSettings(StudySettings):
        tosses: int = setting(10, "Tosses", 2, 100)

    def run(dataset, settings, progress=None):
        """Predict coin tosses."""
        table = pd.DataFrame({"heads": np.arange(settings.tosses) % 2, "hope": 0.9})
        labels, words = table.index.to_series().astype("str"), in_python("own").predictions.words
        predictions = Predictions(table, "heads", {"hope": "Hope"}, "hope", "hope", labels, words)
        return Run("coins", "Coins", settings, False, predictions)

    coins = Study("coins", CoinSettings, lambda *_: None, run, pages=())
    monkeypatch.setattr(studies, "STUDIES", [coins])
    assert main(["coins", "--tosses", "30"]) == 0
    assert "Hope found 15 of 15" in capsys.readouterr().out
    assert coins.python_call()(tosses=8).scores().loc["hope", "wrong_picks"] == 4


@every_study
def test_any_study_has_groups_that_add_up_and_a_learning_curve(name):
    run = in_python(name)
    column = {"allstars": "age", "games": "home", "madness": "round", "centuries": "date"}
    groups = run.by_group(column.get(name, "dose"), 0.3)
    whole = run.predictions.largest_test_of(run.predictions.headline)
    counts = whole.counts(whole.headline, 0.3)
    assert "Blank" not in groups.index and len(groups) > 1
    assert groups[["positives", "hits", "wrong_picks"]].sum().tolist() == [
        counts.positives,
        counts.hits,
        counts.wrong_picks,
    ]
    curve = run.learning_curve()
    assert curve["cases"].is_monotonic_increasing and curve.notna().all(axis=None)
    assert curve.attrs["reading"].startswith(("Yes", "No"))
