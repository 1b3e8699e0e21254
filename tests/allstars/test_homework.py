import random
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score

from core.allstars.analysis import homework as module
from core.allstars.analysis.homework import HELD_OUT_SEASONS, homework
from core.allstars.building.demo import simulate
from core.allstars.splitting import passes_filters
from core.cli import main
from core.errors import LabError
from core.formats import csv_bytes
from core.own.saved_scores.challenge import enter, marks

COMMAND = ["challenge", "--trees", "5", "--rounds", "5", "--epochs", "2"]
FIGURES = ["age", "games", "minutes", "points", "rebounds", "assists", "fouls"]


@pytest.fixture(scope="module")
def work(quick):
    return homework(quick(), "Plum")


def with_answers(work):
    return pd.concat([work.training, work.held_out.assign(all_star=work.run.predictions.truth)])


def test_ids_and_order_say_nothing(work):
    for rows in (work.training, work.held_out):
        assert rows.columns[0] == "id" and rows["id"].is_unique
        assert not {"player", "player_id", "team", "season"} & set(rows)
        assert rows["id"].is_monotonic_increasing
    assert "all_star" not in work.held_out
    assert work.held_out.merge(work.training, on=FIGURES).empty
    truth = work.run.predictions.truth
    assert abs(np.corrcoef(truth, np.arange(len(truth)))[0, 1]) < 0.1


def test_a_word_keeps_its_rows(work, quick):
    """If the simulator changes, the changelog must say how to mark a homework that is out."""
    pinned = ("r0024484279c", 1666, 229)
    assert (work.held_out["id"][0], len(work.held_out), work.run.predictions.truth.sum()) == pinned
    assert homework(quick(), " pl-um ").held_out.equals(work.held_out)
    with pytest.raises(LabError, match="empty"):
        homework(quick(), " - ")


def test_no_other_rows_help(work, demo_seasons, quick):
    def mark(*tables):
        rows = pd.concat(tables)
        forest = RandomForestClassifier(40, random_state=0).fit(rows[FIGURES], rows["all_star"])
        scores = forest.predict_proba(work.held_out[FIGURES])[:, 1]
        return average_precision_score(work.run.predictions.truth, scores)

    demo = demo_seasons["players"].dropna(subset="all_star")
    honest = mark(work.training)
    assert 0.65 < honest < 0.85
    assert mark(work.training, with_answers(work)) > honest + 0.1
    for other in (with_answers(homework(quick(), "plums")), demo[passes_filters(demo, quick())]):
        assert work.held_out.merge(other, on=FIGURES).empty
        assert max(mark(other), mark(work.training, other)) < honest + 0.05


def test_the_held_out_honours_reach_no_row_and_no_model(quick, monkeypatch):
    seeds = []

    def with_other_winners(seed, league):
        seeds.append(seed)
        tables = simulate(seed, league)
        honours = tables["honours"]
        is_changed = honours["season"].isin(HELD_OUT_SEASONS) & (honours.index % 2 == 0)
        return {**tables, "honours": honours[~is_changed]}

    work = homework(quick(preset="best"), "plum")
    monkeypatch.setattr(module, "simulate", with_other_winners)
    other = homework(quick(preset="best"), "plum")
    assert other.run.predictions.truth.sum() < work.run.predictions.truth.sum()
    assert other.training.equals(work.training) and other.held_out.equals(work.held_out)
    assert other.run.predictions.table["hybrid"].equals(work.run.predictions.table["hybrid"])
    assert seeds[0] > 2**128


@pytest.mark.parametrize(
    ("columns", "marked"),
    [
        ({"per_minute": "share", "score": "chance", "game_score": "feature"}, "score"),
        ({"Score": "logit", "prob_starts": "share"}, "Score"),
        ({"rf_prob": "chance", "game_score": "feature", "per_minute": "share"}, "rf_prob"),
        ({"per_minute": "share", "game_score": "feature", "mine": "chance"}, "mine"),
        ({"prediction": "pick", "per_minute": "share"}, "prediction"),
        ({"forest": "chance", "prediction": "pick", "per_minute": "share"}, "forest"),
        ({"score": "chance", "doubt": "other class"}, "score"),
        ({"0": "other class", "1": "chance", "per_minute": "share"}, "1"),
        ({**{f"f{n}": "feature" for n in range(20)}, "y_pred": "logit"}, "y_pred"),
        ({"score": "place", "per_minute": "share"}, "score"),
    ],
)
def test_a_file_gets_one_mark_whatever_features_are_left_in_it(work, columns, marked):
    rows, chance = work.held_out, work.run.predictions.table["hybrid"]
    kinds = {
        "chance": chance,
        "other class": 1 - chance,
        "logit": np.log(chance / (1 - chance)),
        "pick": (chance > 0.5).astype(int),
        "place": chance.rank(method="first").astype(int),
        "share": rows["rebounds"] / 50,
        "feature": rows["points"] + rows["assists"],
    }
    entry = rows.assign(**{name: kinds[kind] for name, kind in columns.items()})
    entered = enter(work.run, rows, {"ann.csv": entry.to_csv().encode()})
    assert marks(entered)[["Entry", "Column"]].to_numpy().tolist() == [["ann", marked]]
    assert entered.predictions.scores("ann") == pytest.approx(entry[marked].to_numpy())
    assert bool(entered.notes) == (marked in ("rf_prob", "mine", "forest"))


@pytest.mark.parametrize("answer", [np.nan, "about 0.3"])
def test_a_feature_is_never_marked_in_place_of_a_damaged_answer(work, answer):
    entry = work.held_out.assign(score=answer, share=work.held_out["rebounds"] / 50)
    entered = enter(work.run, work.held_out, {"ann.csv": csv_bytes(entry)})
    assert not entered.predictions.user_models and "should be a score" in entered.refused["ann"]


def test_a_corrected_file_replaces_the_earlier_one_but_not_another_folders(work):
    rows = work.held_out
    wrong, right = (csv_bytes(rows.assign(score=sign * rows["points"])) for sign in (-1, 1))
    files = {"ann.csv": wrong, "bo/a.csv": right, "cy/a.csv": right, "Ann.TXT": right}
    entered = enter(work.run, rows, files)
    assert entered.predictions.user_models == ("Ann", "bo/a.csv", "cy/a.csv")
    assert entered.notes == ["`Ann.TXT` replaces `ann.csv`."]


@pytest.mark.parametrize("data_set", ["season", "january"])
def test_the_command_needs_no_data_and_gives_the_same_rows(work, empty_machine, data_set, capsys):
    main([*COMMAND, "--data", data_set, "--secret", "plum", "--rows", str(empty_machine)])
    assert (empty_machine / "held-out.csv").read_bytes() == csv_bytes(work.held_out)
    assert (empty_machine / "training.csv").read_bytes() == csv_bytes(work.training)
    assert "use a generated word" in capsys.readouterr().out


def test_a_generated_word_marks_the_entries(tmp_path, capsys, monkeypatch):
    assert module.new_secret() != module.new_secret()
    monkeypatch.setattr(module.secrets, "choice", random.Random(0).choice)
    main([*COMMAND, "--new-secret", "--rows", str(tmp_path)])
    word = re.search(r"secret word is (\S{19})\n", capsys.readouterr().out)[1]
    rows = pd.read_csv(tmp_path / "held-out.csv")
    rows.assign(score=rows["points"])[["id", "score"]].to_csv(tmp_path / "ann.csv", index=False)
    rows[["id"]].head(5).assign(score=1).to_csv(tmp_path / "bo.csv", index=False)
    rows.assign(score=-rows["points"])[["id", "score"]].to_csv(tmp_path / "cy.csv", index=False)
    entries = [str(tmp_path / f"{name}.csv") for name in ("ann", "bo", "cy")]
    main([*COMMAND, "--secret", word, *entries, "--marks", str(tmp_path / "marks.csv")])
    table = pd.read_csv(tmp_path / "marks.csv").set_index("Entry")
    assert table.at["ann", "Average precision"] > 0.4
    assert "Missing rows" in table.at["bo", "Verdict"]
    assert "reversed" in table.at["cy", "Verdict"] and "reversed" not in table.at["ann", "Verdict"]
    for wrong in (["--secret", "pear"], ["--new-secret"]):
        assert main([*COMMAND, *wrong, entries[0]]) and "word" in capsys.readouterr().err
