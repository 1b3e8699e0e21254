"""The lessons on paper: a question sheet, an answer key, or a student's own answers."""

import re
from collections.abc import Mapping
from html import escape

from ..runs.report import html_page
from .course import CLASSES, LESSONS, numbered


def written_answers(typed: Mapping[str, str]) -> dict[str, str]:
    """By lesson, from all that a student has typed."""
    return {name: text for name in LESSONS if (text := typed.get(f"answer:{name}", "").strip())}


def by_question(answers: Mapping[str, str]) -> dict[str, str]:
    return {f"{numbered(name)}: {LESSONS[name].question}": text for name, text in answers.items()}


def sheet(title: str, answers: Mapping[str, str], *, are_ours: bool = False) -> str:
    """A lesson with no answer gets room to write one."""
    parts = [
        "<p>In All-Star Lab, open the Lessons page and choose a lesson. Then press “Open the "
        "experiment” to do its task.</p>"
    ]
    for heading, lessons in CLASSES.items():
        parts.append(f"<h2>{heading}</h2>")
        for name, lesson in lessons.items():
            answer = escape(answers.get(name, ""))
            if are_ours:
                answer = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", answer)
            parts.append(
                f"<section><h3>{numbered(name)}</h3><p>{lesson.introduction}</p>"
                f"<p><b>Task.</b> {lesson.task}</p><p><b>{lesson.question}</b></p>"
                f'<p class="notes answer">{answer}</p></section>'
            )
    return html_page(title, parts)
