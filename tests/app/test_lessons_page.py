import re

import pytest

from core.allstars.analysis import leaks
from core.lessons.answers import ANSWERS
from core.lessons.course import LESSONS
from core.lessons.experiment import Experiment
from core.lessons.sheets import sheet
from core.ui.frame import SPECS
from core.ui.starting import QUEUE
from tests.app.helpers import press, text_of

PAGE = "pages/lessons.py"


def test_our_answer_waits_for_the_students(visit):
    started = QUEUE.started
    app = visit(PAGE, {"lessons.lesson": "forests"})
    press(app, "Show the answer")
    assert "Write your own answer first" in text_of(app) and QUEUE.started == started
    app.text_area[0].set_value("It averages.")
    press(app, "Show the answer")
    assert "Our answer" in text_of(app) and "averages" not in str(app.query_params)
    press(app, "Hide the answer")
    assert "Our answer" not in text_of(app) and "lessons.answers" not in app.query_params


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_has_an_answer_and_a_picture(visit, name):
    app = visit(PAGE, {"lessons.lesson": name, "lessons.answers": "1"})
    assert not app.error and "Our answer" in text_of(app)
    assert not re.search(r"\bnan\b", text_of(app))
    assert app.get("vega_lite_chart") or app.get("image") or app.get("imgs")


@pytest.mark.parametrize("name", LESSONS)
def test_a_task_names_only_values_that_its_link_sets(name):
    lesson = LESSONS[name]
    for parameter, text in lesson.query.items():
        SPECS[parameter].parse(text)
    typed_in = re.findall(r"\d[\d.]*", re.sub(r"\{.*?\}", "", lesson.task_pattern))
    assert set(typed_in) <= {"0."}


def test_the_filters_lesson_answers_at_the_threshold_that_it_opens(visit, demo_seasons):
    lesson = LESSONS["filters"]
    app = visit("app.py", lesson.query | {"lessons.open": "filters"})
    found, everyone = re.search(r"Hybrid found (\d+) of (\d+)", text_of(app)).groups()
    answer = ANSWERS["filters"](Experiment(lesson, demo_seasons, lambda work, *given: work(*given)))
    assert f": {found} of {everyone}." in answer.text and int(found) < int(everyone)


def test_a_sheet_has_every_question_and_a_students_words_stay_text():
    page = sheet("<i>Ann</i>", {"leaks": "<script>**x**"})
    assert all(lesson.question in page for lesson in LESSONS.values())
    assert "<script>" not in page and "<i>" not in page and "**x**" in page


def test_both_leaks_flatter_on_the_real_seasons(real_seasons, quick):
    scores = leaks.leak_scores(real_seasons, quick(data="season"))
    assert scores[leaks.HONEST].value < scores[leaks.FUTURE].value < scores[leaks.PEEK].value


def test_homework_offers_no_rows_until_it_has_its_word_which_stays_out_of_the_link(visit):
    app = visit("pages/lessons.py", {"lessons.lesson": "homework"})
    assert not app.get("download_button")
    press(app, "Generate a word")
    word = app.code[0].value
    assert app.text_input[0].value == word and "guess" not in text_of(app)
    assert len(app.get("download_button")) == 2
    assert word not in str([app.query_params, app.session_state["typed"]])
