"""A study that does without some files says so on its page, by command and in Python."""

import pytest

import allstar_lab as lab
from core.cli import main
from core.sources.catalog import sources
from tests.app.helpers import press, text_of

# Study: the files that it does without, its page, its settings, and what it must say.
CASES = {
    "madness": ("madness-poll", "pages/madness.py", {"epochs": 10}, "poll could not be loaded"),
    "games": ("game-logs", "pages/games.py", {"preset": "best"}, "logs could not be loaded"),
    "allstars": (
        "game-logs",
        "app.py",
        {"data": "january", "holdout": 2010, "trees": 5, "rounds": 5, "epochs": 8},
        "logs could not be loaded",
    ),
}


@pytest.fixture
def hide(mirror, empty_machine):
    """Takes a group of files out of a mirror. Returns a function that puts them back."""

    def link(paths):
        for path in paths:
            (empty_machine / "mirror" / path).parent.mkdir(parents=True, exist_ok=True)
            (empty_machine / "mirror" / path).symlink_to(mirror / path)

    def hide(group):
        hidden = {mirror / source.relative_path for source in sources(group)}
        others = {path for path in mirror.rglob("*") if path.is_file()} - hidden
        link(path.relative_to(mirror) for path in others)
        return lambda: link(path.relative_to(mirror) for path in hidden)

    return hide


@pytest.mark.parametrize("study", CASES)
def test_every_door_says_what_is_missing(hide, visit, capsys, study):
    group, page, settings, text = CASES[study]
    hide(group)
    run = getattr(lab, study).run(**settings)
    assert text in " ".join(run.notes)
    assert main([study, *(f"--{name}={value}" for name, value in settings.items())]) == 0
    assert text in capsys.readouterr().out
    app = visit(page, base={run.settings.prefix + k: str(v) for k, v in settings.items()})
    assert text in text_of(app) and "Try again" in [button.label for button in app.button]


def test_trying_again_brings_the_poll_back(hide, visit):
    put_back = hide("madness-poll")
    assert lab.madness.every_pool().notes
    app = visit("pages/madness.py", base={"madness.epochs": "10"})
    assert "poll could not be loaded" in text_of(app)
    put_back()
    press(app, "Try again")
    assert "could not be loaded" not in text_of(app) and not lab.madness.every_pool().notes


def test_results_that_are_no_run_say_it_too(hide):
    hide("game-logs")
    with pytest.warns(UserWarning, match="logs could not be loaded"):
        lab.games.odds("2016-01-18")
    with pytest.warns(UserWarning, match="logs could not be loaded"):
        lab.allstars.maps("points", "assists", data="january", rows=100)
    with pytest.raises(lab.LabError, match="need the game logs"):
        lab.allstars.snubs()
