from dataclasses import replace

import pandas as pd
import pytest

from core.allstars.analysis.homework import homework
from core.cli import main


@pytest.fixture(scope="module")
def work(demo_seasons, quick):
    return homework(demo_seasons, quick(), "Plum")


def test_the_rows_name_nobody(work, demo_seasons):
    for rows in (work.training, work.held_out):
        assert rows.columns[0] == "id" and rows["id"].is_unique
        assert not {"player", "player_id", "team", "season"} & set(rows)
        assert rows["id"].is_monotonic_increasing
    assert (
        "all_star" not in work.held_out and not work.held_out["id"].isin(work.training["id"]).any()
    )
    assert work.run.predictions.truth.sum() > 60


def test_the_word_decides_the_rows(work, demo_seasons, quick):
    assert homework(demo_seasons, quick(), " plum ").held_out.equals(work.held_out)
    other = homework(demo_seasons, quick(), "pear").held_out
    assert not other["id"].isin(work.held_out["id"]).any()
    assert sorted(other["points"]) != sorted(work.held_out["points"])


def test_the_held_out_labels_reach_no_model(demo_seasons, quick):
    settings, players = quick(preset="best"), demo_seasons["players"]
    work = homework(demo_seasons, settings, "plum")
    matched = players.merge(work.held_out[["points", "minutes", "rebounds", "assists"]])
    hidden = players["season"].isin(matched["season"].value_counts().index[:4])
    flipped = players.assign(all_star=players["all_star"].mask(hidden, 1 - players["all_star"]))
    changed = replace(demo_seasons, tables={**demo_seasons.tables, "players": flipped})
    other = homework(changed, settings, "plum")
    assert other.training.equals(work.training)
    assert other.run.predictions.table["hybrid"].equals(work.run.predictions.table["hybrid"])


def test_the_same_word_marks_the_entries(tmp_path, capsys):
    command = ["challenge", "--data", "demo", "--trees", "5", "--rounds", "5", "--secret"]
    main([*command, "plum", "--rows", str(tmp_path)])
    rows = pd.read_csv(tmp_path / "held-out.csv")
    rows.assign(score=rows["points"])[["id", "score"]].to_csv(tmp_path / "ann.csv", index=False)
    rows[["id"]].head(5).assign(score=1).to_csv(tmp_path / "bo.csv", index=False)
    rows.assign(score=-rows["points"])[["id", "score"]].to_csv(tmp_path / "cy.csv", index=False)
    chance = rows["points"] / 100
    pd.DataFrame({"id": rows["id"], 0: 1 - chance, 1: chance}).to_csv(
        tmp_path / "di.csv", index=False
    )
    entries = [str(tmp_path / f"{name}.csv") for name in ("ann", "bo", "cy", "di")]
    main([*command, "plum", *entries, "--marks", str(tmp_path / "marks.csv")])
    marks = pd.read_csv(tmp_path / "marks.csv").set_index("Entry")
    assert 0.3 < marks.at["ann", "Average precision"] < 0.9
    assert marks.at["di", "Average precision"] == marks.at["ann", "Average precision"]
    assert "Missing rows" in marks.at["bo", "Verdict"]
    assert "reversed" in marks.at["cy", "Verdict"] and "reversed" not in marks.at["ann", "Verdict"]
    assert main([*command, "pear", entries[0]]) and "secret word" in capsys.readouterr().err
