"""The lessons on paper: a question sheet, an answer key, or a student's own answers."""

from collections.abc import Mapping

from ..runs.report import TEMPLATES
from .course import CLASSES, LESSONS, numbered


def written_answers(typed: Mapping[str, str]) -> dict[str, str]:
    """By lesson, from all that a student has typed."""
    return {name: text for name in LESSONS if (text := typed.get(f"answer:{name}", "").strip())}


def by_question(answers: Mapping[str, str]) -> dict[str, str]:
    return {f"{numbered(name)}: {LESSONS[name].question}": text for name, text in answers.items()}


def sheet(title: str, answers: Mapping[str, str], *, are_ours: bool = False) -> str:
    """A lesson with no answer gets room to write one."""
    return TEMPLATES.get_template("lessons.html").render(
        title=title, classes=CLASSES, numbered=numbered, answers=answers, are_ours=are_ours
    )
