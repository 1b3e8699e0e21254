"""Which of a visitor's tables a job works on. Until he brings one to train on, it is a sample."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from ...errors import quote
from ...own import study
from ...own.fitted import Fitted
from ...own.new_rows import could_be_new_rows
from ...own.question import Answer, QuestionError
from ...own.reading.files import Content
from ...own.reading.profile import sample, two_moons
from ...own.settings import ABOUT_ONE_RESULT, OwnView
from ..binding import bound
from ..choices import Choices, latest_result
from ..histories import forget_removed_tables
from ..state import Form
from ..training import compute_private
from ..uploads import add_file, files_in, folded, remove_file, upload_box
from .new_rows import NEW_ROWS
from .questions import ask

LIMITS = (
    "It can have up to 100,000 rows, 300 columns and 20 MB. Only you see it, and it is "
    "forgotten when you reload the page."
)
TUMOURS, MOONS = "Sample: breast tumours", "Sample: two moons"
SAMPLES = {TUMOURS: sample, MOONS: two_moons}
SAMPLE_CREDITS = {
    TUMOURS: "The sample is by Wolberg, Street and Mangasarian (UCI, CC BY 4.0).",
    MOONS: "The sample is invented: points in two curves, which no straight line can separate.",
}


@dataclass
class Tables:
    """One job's tables. It is kept in the visitor's session."""

    job: str
    chosen: str = ""
    # The files at the last look, so that we can tell which are new.
    known: list[str] = field(default_factory=list)
    # For a table of scores: the table that holds its truth.
    joined_to: dict[str, str] = field(default_factory=dict)
    # A file that may be new rows for the model on screen, or another table to train on.
    undecided: str = ""

    @property
    def samples(self) -> list[str]:
        return list(SAMPLES) if self.job == "train" else []

    def choose(self, name: str) -> None:
        view = Form(OwnView)
        view.switch(ABOUT_ONE_RESULT, f"{self.job}:{self.chosen}", f"{self.job}:{name}")
        if MOONS in (name, self.chosen):
            view.set(show="maps" if name == MOONS else None)
        self.chosen = name

    def follow_the_files(self) -> None:
        """After a file has come or gone, choose the newest."""
        names = list(files_in(self.job))
        new = [name for name in names if name not in self.known]
        self.known = names
        if self.job == "scores" and len(new) == 2:
            # Two files that come together are most likely the scores and the truth.
            self.joined_to[new[0]] = new.pop()
        if self.job == "train" and len(new) == 1 and _model_on_screen():
            self.undecided = new.pop()
        if new:
            self.choose(new[-1])
        elif self.chosen not in (*names, *self.samples):
            self.choose(names[-1] if names else self.first)

    @property
    def first(self) -> str:
        return TUMOURS if self.samples else ""


def is_a_sample(content: Content) -> bool:
    """A visitor's file with the same bytes is another object, so it stays private."""
    return any(content is make() for make in SAMPLES.values())


def tables_of(job: str) -> Tables:
    tables: Tables = st.session_state.setdefault(f"tables:{job}", Tables(job))
    return tables


def choose_table(job: str, introduction: str) -> bytes | None:
    """The table to work on: the newest, until the visitor chooses another."""
    tables, files = tables_of(job), files_in(job)
    if tables.undecided in files:
        _ask_about_the_new_file(tables)
        return None
    names = [*files, *tables.samples]
    if tables.chosen not in names:
        tables.chosen = tables.first
    if names:
        with st.sidebar:
            key = f"table:{job}"
            bound(st.selectbox, "Table", key, tables.chosen, tables.choose, options=names)
    label = "Add or remove a table" if files else "Add your own table"
    with folded(job, label, has_a_sample=bool(tables.samples)):
        upload_box(job, "CSV, TSV, xlsx or Parquet", tables.follow_the_files)
        st.markdown(f"{introduction} {LIMITS}")
    forget_removed_tables(job, names)
    if tables.chosen in files:
        return files[tables.chosen]
    if tables.chosen in SAMPLES:
        return SAMPLES[tables.chosen]()
    Choices(job)  # What was computed from a file goes when the file does.
    return None


def _model_on_screen() -> Fitted | None:
    run = latest_result("train", study.run)
    return run.fitted if run else None


def _ask_about_the_new_file(tables: Tables) -> None:
    """A table with the model's features and no label may be new rows, or may have another label."""
    name, fitted = tables.undecided, _model_on_screen()

    def settle(answer: Mapping[str, Any]) -> None:
        tables.undecided = ""
        if not answer["is_new_rows"]:
            tables.choose(name)
        elif add_file(NEW_ROWS, name, files_in("train")[name], replaces=True):
            remove_file("train", name)
            tables.known.remove(name)
            Form(OwnView).set(tab="new-rows", show=None)

    if not (fitted and compute_private(could_be_new_rows, fitted, files_in("train")[name])):
        settle({"is_new_rows": False})
        st.rerun()
    why = f"It has the columns that your model uses, but no {quote(fitted.label)}."
    answers = [
        Answer("Score its rows with my model", {"is_new_rows": True}),
        Answer("Train a new model on it", {"is_new_rows": False}),
    ]
    ask(QuestionError(f"What shall we do with {quote(name)}?", why, answers), settle)


def with_its_truth(content: bytes) -> Content:
    """The chosen table of scores, and the other one that it is joined to, if any."""
    files, tables, alone = files_in("scores"), tables_of("scores"), "No other table"
    others = [name for name in files if name != tables.chosen]
    other = tables.joined_to.get(tables.chosen)
    if other not in others:
        other = alone
    if others:
        meaning = "If the scores and the truth are in two files, they are joined on their ids."
        join, options = partial(tables.joined_to.__setitem__, tables.chosen), [alone, *others]
        with st.sidebar:
            bound(st.selectbox, "Join it to", "join", other, join, options=options, help=meaning)
    return (content,) if other == alone else (content, files[other])
