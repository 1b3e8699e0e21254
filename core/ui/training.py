"""Ask the queue for work, show its progress, and keep each visitor's last good run."""

import os
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from ..evaluation.predictions import Run
from ..jobs.queue import JobQueue
from ..sources.cache import Dataset
from .display import plain_errors
from .state import Form, just_arrived

REFRESH_SECONDS = 0.25

R = TypeVar("R", bound=Run)
T = TypeVar("T")
Preview = Callable[[Any], None] | None

QUEUE = JobQueue(workers=max(1, int(os.environ.get("ALLSTAR_LAB_WORKERS", "1"))))


def compute(
    function: Callable[..., T], *arguments: Hashable, label: str = "", preview: Preview = None
) -> T:
    """Wait for `function(*arguments)`. Leaving the page or rerunning it gives up the place."""
    slot, slot_id = st.empty(), object()
    with QUEUE.watch(function, *arguments) as job:
        while not job.finished.is_set():
            fraction, message, *so_far = job.step
            if place := QUEUE.place(job):
                message = f"Waiting for a turn: you are number {place} in the queue"
            # Reading the session also lets Streamlit stop this wait when the visitor moves on.
            if st.session_state.get("waiting") != (slot_id, message):
                st.session_state["waiting"] = (slot_id, message)
                with slot.container():
                    st.progress(min(fraction, 1.0), label + message)
                    if preview and any(so_far):
                        preview(*so_far)
            job.finished.wait(REFRESH_SECONDS)
    slot.empty()
    result: T = job.result()
    return result


def train_button() -> bool:
    return st.button("Train", type="primary", icon=":material/play_arrow:", width="stretch")


def current_run(
    study: Callable[..., R],
    dataset: Dataset,
    form: Form[Any],
    pressed: bool,
    preview: Preview = None,
) -> R:
    """Train on arrival or on request. Otherwise keep the last run, and say how it differs."""
    memory = st.session_state.setdefault(f"run:{study.__module__}", {})
    request = (dataset, form.value)
    if pressed or just_arrived() or "run" not in memory or memory["request"][0] != dataset:
        memory["wanted"] = request
    with st.container():
        if memory.get("wanted") == request != memory.get("request"):
            with plain_errors():
                memory.update(run=compute(study, *request, preview=preview), request=request)
        memory.pop("wanted", None)
        if "run" not in memory or memory["request"][0] != dataset:
            st.stop()
        run: R = memory["run"]
        if changes := form.value.changes_from(run.settings):
            st.warning(
                "**The results below come from your earlier settings.** "
                f"Press Train to apply: {'; '.join(changes)}.",
                icon=":material/history:",
            )
            st.button("Undo these changes", on_click=form.restore, args=(run.settings,))
    return run
