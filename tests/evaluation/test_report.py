import subprocess
import sys
from dataclasses import asdict, replace

import pytest
from bs4 import BeautifulSoup

import allstar_lab as lab
from core import ROOT
from core.allstars.analysis import every_season
from core.centuries import data as centuries_data
from core.centuries import study as centuries
from core.centuries.settings import CenturySettings
from core.evaluation.summary import headline
from core.games import data as games_data
from core.games import study as games
from core.games.settings import GameSettings
from core.madness import data as madness_data
from core.madness import study as madness
from core.madness.settings import MadnessSettings
from core.runs.comparison import OperatingPoint
from core.runs.report import Student, html_report, python_script

MARKUP = "<img src=x><script>1</script>"


def test_the_report_stands_alone_and_text_stays_text(demo_run):
    predictions = demo_run.predictions
    named = replace(predictions, labels=predictions.labels + MARKUP, unscored=(MARKUP,))
    point = OperatingPoint(replace(demo_run, predictions=named), "hybrid", 0.3, 2.0)
    page = BeautifulSoup(
        html_report(point, ["A publisher"], Student(MARKUP, MARKUP, answers={MARKUP: MARKUP})),
        "lxml",
    )
    assert not page.select("script, img, link, [src], [href]")
    assert len(page.select("svg polyline")) == 4
    for text in (headline(named, "hybrid", 0.3), MARKUP, "demo data", "A publisher", "Seed"):
        assert text in page.get_text()


RUNS = {
    "allstars": lambda seasons, quick: every_season.study.run(seasons, quick(seed=3)),
    "seasons": lambda _, quick: lab.allstars.every_season([1997, 1998], **asdict(quick())),
    "cross-validated": lambda _, quick: lab.allstars.every_season(
        [2001, 2002], cross_validate=True, **asdict(quick())
    ),
    "games": lambda *_: games.run(
        games_data.load("demo"), GameSettings(data="demo", models=("logistic",), window=3)
    ),
    "upsets": lambda *_: madness.as_upsets(
        madness.run(madness_data.load("demo"), MadnessSettings(data="demo", epochs=8))
    ),
    "pools": lambda *_: madness.as_upsets(madness.every_pool(madness_data.load("demo"))[0]),
    "centuries": lambda *_: centuries.run(
        centuries_data.load("demo"), CenturySettings(data="demo", milestone=40)
    ),
}


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.subprocess
def test_the_script_gives_the_same_numbers(name, demo_seasons, quick, tmp_path):
    run = RUNS[name](demo_seasons, quick)
    script = tmp_path / "run.py"
    script.write_text(
        python_script(OperatingPoint(run, run.predictions.headline, 0.3, 2.0)), "utf-8"
    )
    printed = subprocess.check_output([sys.executable, script], cwd=ROOT, text=True)
    assert printed.split() == run.scores(0.3, 2).round(3).to_string().split()
