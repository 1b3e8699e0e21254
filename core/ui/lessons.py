"""The Lessons page: the course's overview, and one lesson."""

from functools import partial

import streamlit as st

from ..allstars.analysis import leaks
from ..charts.design import Picture
from ..lessons.answers import ANSWERS
from ..lessons.course import CLASSES, LESSONS, LESSONS_PAGE, numbered
from ..lessons.experiment import Answer, Experiment
from ..lessons.sheets import sheet, written_answers
from ..sources.cache import Dataset
from ..views import LessonsView
from . import address
from .binding import button
from .charts import draw
from .display import headline
from .downloads import download_button
from .lesson_banner import way_in
from .own.challenge import homework_job
from .saved_text import ask_who_it_is, name_box, text_box, typed
from .state import Form
from .training import compute

HOMEWORK = "homework"


def _answer(name: str, dataset: Dataset) -> Answer:
    return ANSWERS[name](Experiment(LESSONS[name], dataset, compute))


def _link(label: str, lesson: str) -> None:
    query = {n: text for n, text in address.link().items() if not n.startswith(LessonsView.prefix)}
    chosen = {LessonsView.prefix + "lesson": lesson} if lesson else {}
    st.page_link(LESSONS_PAGE, label=f":primary[{label}]", query_params=query | chosen)


def overview(dataset: Dataset) -> None:
    answers = written_answers(typed())
    headline(f"You have answered {len(answers)} of the {len(LESSONS)} lessons")
    ask_who_it_is()
    for column, (title, lessons) in zip(st.columns(3, gap="medium"), CLASSES.items(), strict=True):
        with column, st.container(gap="xsmall"):
            st.subheader(title, anchor=False)
            for name, lesson in lessons.items():
                label = numbered(name).replace(".", r"\.")
                with st.container(gap=None):
                    _link(f"**{label}**", name)
                    st.markdown(
                        f"{'✓ ' if name in answers else ''}{lesson.question}", width="stretch"
                    )
    students, teachers = st.columns(2, gap="medium")
    with students:
        st.subheader("Hand in your answers", anchor=False)
        st.markdown(
            "Your answers stay in this browser. On a shared computer, download them and then "
            "delete them."
        )
        title = f"{name_box().strip() or 'A student'}: lesson answers"
        with st.container(horizontal=True):
            mine = partial(sheet, title, answers)
            download_button("My answers", title, ".html", dataset.is_demo, mine)
            with st.popover("Delete my answers"):
                # The browser holds them, so its script acts on this button.
                st.button("Yes, delete my name, notes and answers", "forget-texts")
    with teachers:
        st.subheader("For the teacher", anchor=False)
        _link("**Set or mark a homework**", HOMEWORK)
        st.markdown("Open these in a browser to print them.")
        questions = partial(sheet, "Question sheet", {})
        download_button("Question sheet", "question sheet", ".html", False, questions)
        if Form(LessonsView).control("key"):
            ours = {name: _answer(name, dataset).text for name in LESSONS}
            title = "Answer key, on demo data" if dataset.is_demo else "Answer key"
            key = partial(sheet, title, ours, are_ours=True)
            download_button("Answer key", "answer key", ".html", dataset.is_demo, key)


def show_homework() -> None:
    headline("Homework: beat the hybrid")
    _link("All lessons", "")
    homework_job()


def show_lesson(name: str, dataset: Dataset) -> None:
    lesson, view, names = LESSONS[name], Form(LessonsView), list(LESSONS)
    st.caption(f"Lesson {names.index(name) + 1} of {len(names)}: {lesson.title}")
    headline(lesson.question)
    st.markdown(lesson.introduction)
    with st.container(border=True):
        st.markdown(f"**Task.** {lesson.task}")
        if lesson.page == LESSONS_PAGE:
            _try_a_leak(Experiment(lesson, dataset, compute))
        else:
            # Only where demo data was asked for: a stand-in should not outlast the real data.
            demo = {"data": "demo"} if address.written().get("data") == "demo" else {}
            st.page_link(
                lesson.page,
                label=":primary[**Open the experiment**]",
                icon=":material/science:",
                query_params=way_in(name, lesson.query | demo),
                help="Your own settings are set aside meanwhile, and come back with you.",
            )
    yours = text_box(st.text_area, "Your answer", f"answer:{name}", max_chars=2000, height=80)
    # The button stays when it is pressed, so that a keyboard's focus does too.
    label = "Hide the answer" if view.value.answers else "Show the answer"
    is_pressed = button(label, key="reveal", type="primary", on_click=_toggle, args=(name,))
    if view.value.answers:
        _show(_answer(name, dataset))
    elif is_pressed and not yours.strip():
        st.info("Write your own answer first. A guess is fine.")
    with st.container(horizontal=True):
        _link("All lessons", "")
        if name != names[-1]:
            following = names[names.index(name) + 1]
            _link(f"Next: {LESSONS[following].title}", following)


def _toggle(name: str) -> None:
    view, yours = Form(LessonsView), st.session_state.get(f"typed:answer:{name}", "")
    view.set(answers=True if yours.strip() and not view.value.answers else None)


def _try_a_leak(now: Experiment) -> None:
    way = leaks.WAYS[Form(LessonsView).control("leak", st.radio, horizontal=True)]
    score = compute(leaks.leak_scores, now.dataset, now.settings)[way].value
    st.markdown(f"Its average precision on the held-out season is **{score:.2f}**.")


def _show(answer: Answer) -> None:
    words, picture = st.columns(2, gap="medium")
    words.markdown(f"**Our answer.** {answer.text}")
    with picture:
        if isinstance(answer.picture, Picture):
            draw(answer.picture)
        else:
            drawing = answer.picture(st.context.theme.type == "dark")
            st.image(drawing, width="stretch", alt="The hybrid's network")
        st.markdown(answer.what_to_notice)
