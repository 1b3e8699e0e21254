"""A question about a user's table, with a button for each answer."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ...own.question import QuestionError
from ..binding import button


def ask(question: QuestionError, on_answer: Callable[[Mapping[str, Any]], None]) -> None:
    """`on_answer` gets the settings of the answer that was chosen."""
    with st.container(key="question", border=True):
        st.header(question.question, anchor=False)
        st.markdown(question.why)
        with st.container(horizontal=True):
            for answer in question.answers:
                button(answer.text, on_click=on_answer, args=(answer.settings,))
