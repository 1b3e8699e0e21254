"""A lesson's question, kept on screen beside its experiment, with the way back."""

import streamlit as st

from ..lessons.course import LESSONS, LESSONS_PAGE
from ..views import LessonsView
from . import address
from .address import OWN, Query
from .state import Form

OPEN = LessonsView.prefix + "open"


def own_settings() -> Query:
    """The visitor's settings as they were before any experiment."""
    query = address.link()
    if OPEN not in query:
        return query
    return {name.removeprefix(OWN): text for name, text in query.items() if name.startswith(OWN)}


def way_in(lesson: str, prepared: Query) -> Query:
    """The prepared state, with the visitor's own settings set aside in the same link."""
    own = {n: text for n, text in own_settings().items() if not n.startswith(LessonsView.prefix)}
    return prepared | {OPEN: lesson} | {OWN + name: text for name, text in own.items()}


def way_back() -> Query:
    lesson = Form(LessonsView).value.open
    return own_settings() | ({LessonsView.prefix + "lesson": lesson} if lesson else {})


def asks_about_a_tab() -> bool:
    lesson = LESSONS.get(Form(LessonsView).value.open)
    return bool(lesson and "tab" in lesson.start)


def hides_the_ideas() -> bool:
    lesson = LESSONS.get(Form(LessonsView).value.open)
    return bool(lesson and not lesson.uses_the_ideas)


def show(script: str) -> None:
    if not (lesson := LESSONS.get(Form(LessonsView).value.open)):
        return
    with st.container(
        key="lesson", border=True, horizontal=True, wrap=False, vertical_alignment="center"
    ):
        elsewhere = f"The settings of the lesson “{lesson.title}” are still in use."
        task = f"**{lesson.question}** {lesson.task}"
        st.markdown(task if script == lesson.page else elsewhere, width="stretch")
        st.page_link(
            LESSONS_PAGE,
            label=":primary[**Back to the lesson**]",
            query_params=way_back(),
            help="You write your answer there. Your own settings come back too.",
        )
