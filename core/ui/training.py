"""Ask the queue for work, show its progress, and say when a result is behind its controls."""

import pickle
import uuid
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from ..disk import digest
from ..errors import LabError
from ..jobs.job import Private
from ..runs.run import Run
from ..sources.cache import Dataset
from .charts import describe_charts
from .starting import QUEUE
from .state import Form

REFRESH_SECONDS = 0.25
# On a phone the sidebar covers the page, so Train folds it away to show the result.
FOLD_SIDEBAR = """
export default function ({ data }) {
  const fold = ({ target }) => {
    if (innerWidth > data.phone_width || !target.closest(".st-key-train button")) return;
    document.querySelector("[data-testid=stSidebarCollapseButton] button").click();
  };
  addEventListener("click", fold);
  return () => removeEventListener("click", fold);
}
"""

R = TypeVar("R", bound=Run)
T = TypeVar("T")
Preview = Callable[[Any], None] | None


def compute(
    function: Callable[..., T],
    *arguments: Hashable,
    label: str = "",
    preview: Preview = None,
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


def train_button(form: Form[Any]) -> None:
    st.button(
        "Train",
        "train",
        type="primary",
        icon=":material/play_arrow:",
        width="stretch",
        on_click=form.train,
    )
    fold = st.components.v2.component("fold_sidebar", js=FOLD_SIDEBAR)
    fold(key="fold-sidebar", data={"phone_width": 768})


def current_run(
    study: Callable[..., R], dataset: Dataset, form: Form[Any], preview: Preview = None
) -> R:
    """The run that the link describes. Where the controls have moved on, a banner says how."""
    # The session remembers only what it last showed; the run itself is in the shared cache.
    shown = st.session_state.setdefault(f"run:{study.__module__}", {})
    trained = replace(form.trained, data=form.value.data) if form.has_train_button else form.value
    with st.container():
        if changes := form.value.changes_from(trained):
            pending_banner(form, changes)
        try:
            run = compute(study, dataset, trained, preview=preview)
        except LabError as error:
            earlier = shown.get(dataset.version, trained)
            if form.has_train_button and earlier != trained:
                form.keep_result(earlier, str(error))
            st.error(str(error), icon=":material/error:")
            st.stop()
    shown[dataset.version] = run.settings
    describe_charts(subject=run.title)
    return run


def pending_banner(form: Form[Any], changes: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(
            f"**Not trained yet:** {'; '.join(changes)}. The results below come from your earlier "
            "settings, which a copied link keeps too.",
            icon=":material/history:",
        )
        st.button("Train", type="primary", key="train-pending", on_click=form.train)
        st.button("Undo these changes", on_click=form.restore, args=(form.trained,))


def compute_private(function: Callable[..., T], *arguments: Any) -> T:
    """`compute` for anything made from an upload."""
    visitor = st.session_state.setdefault("visitor", uuid.uuid4().hex)
    # A data set is known by its version, which is much quicker than by its tables.
    known = [item.version if isinstance(item, Dataset) else item for item in arguments]
    private = Private(visitor + digest(pickle.dumps(known)), arguments)
    return compute(function, private)
