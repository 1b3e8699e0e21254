"""Some things cannot be read from a table. Where they matter, we stop and ask."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import LabError, quote


class Answer(NamedTuple):
    text: str
    # The settings that give this answer.
    settings: Mapping[str, Any]

    @property
    def how(self) -> str:
        """As options of the command, and as keywords in Python."""
        options, keywords = [], []
        for name, value in self.settings.items():
            typed = value[0] if isinstance(value, list) else value
            typed = typed if typed.replace("-", "_").isidentifier() else f'"{typed}"'
            options.append(f"--{name.replace('_', '-')} {typed}")
            keywords.append(f"{name}={value!r}")
        return f"{quote(' '.join(options), 400)}, or in Python {quote(', '.join(keywords), 400)}"


class QuestionError(LabError):
    """The page shows the answers as buttons. The command and Python print each one's options."""

    def __init__(self, question: str, why: str, answers: list[Answer]) -> None:
        super().__init__(question, why, answers)
        self.question, self.why, self.answers = question, why, answers

    def __str__(self) -> str:
        answers = [f"{answer.text}: add {answer.how}." for answer in self.answers]
        return "\n".join([f"{self.question} {self.why}", *answers])
