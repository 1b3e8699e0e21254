"""Ask the queue for work, and show its progress while the last result stays on screen."""

import pickle
import time
import uuid
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..disk import digest
from ..errors import LabError
from ..evaluation.predictions import Predictions
from ..jobs.job import Job, Private
from ..memo import once_for_each
from ..runs.run import Run
from ..settings import StudySettings
from ..sources.cache import Dataset
from .binding import button
from .browser import next_key
from .charts import describe_charts
from .display import show_error
from .starting import QUEUE
from .state import Form

REFRESH_SECONDS = 0.15
# After two quick changes a third is likely, so the job waits this long for it.
DEBOUNCE_SECONDS = 0.35
LARGE_UPLOAD_BYTES = 1_000_000

R = TypeVar("R", bound=Run)
T = TypeVar("T")
Preview = Callable[[Any], None] | None


def _visitor() -> str:
    return str(st.session_state.setdefault("visitor", uuid.uuid4().hex))


def _should_debounce(function: Callable[..., Any], *arguments: Hashable) -> bool:
    """Whether the visitor is clicking faster than we train. Then we wait for his next click."""
    interrupts_a_job = QUEUE.change_of_mind(function, *arguments, visitor=_visitor())
    is_waiting_already = time.monotonic() < st.session_state.get("debounce until", 0)
    if interrupts_a_job or is_waiting_already:
        st.session_state["debounce until"] = time.monotonic() + DEBOUNCE_SECONDS
        return True
    return False


def start_early(function: Callable[..., Any], *arguments: Hashable) -> None:
    """Let a worker begin what `compute` will ask for, while the page draws its controls."""
    if QUEUE.cached(function, *arguments) is None and not _should_debounce(function, *arguments):
        # If the queue is full, `compute` says so.
        with suppress(LabError), QUEUE.watch(function, *arguments, visitor=_visitor()):
            pass


def train_ahead(calls: Sequence[tuple[Any, ...]]) -> None:
    """Let an idle worker do what the visitor may ask for next. A call starts with its function."""
    if st.session_state.get("trained ahead") != (asked := repr(calls)):
        st.session_state["trained ahead"] = asked
        QUEUE.run_when_idle([(call[0], call[1:]) for call in calls], _visitor())


def compute(
    function: Callable[..., T],
    *arguments: Hashable,
    label: str = "",
    preview: Preview = None,
) -> T:
    """Wait for `function(*arguments)`. Leaving the page or rerunning it gives up the place."""
    slot = st.empty()
    if (result := QUEUE.cached(function, *arguments)) is not None:
        return cast(T, result)
    if _should_debounce(function, *arguments):
        time.sleep(DEBOUNCE_SECONDS)
        slot.empty()  # Streamlit stops here if another change has come.
    with QUEUE.watch(function, *arguments, visitor=_visitor()) as job:
        _show_progress(job, slot, label, preview)
    slot.empty()
    return cast(T, job.result())


def _show_progress(job: Job, slot: DeltaGenerator, label: str, preview: Preview) -> None:
    """Returns when the job has finished."""
    shown = None
    while not job.finished.is_set():
        fraction, message, *so_far = job.step
        if place := QUEUE.place(job):
            message = f"Waiting for a turn: you are number {place} in the queue"
        if message != shown:
            shown = message
            with slot.container():
                st.progress(min(fraction, 1.0), label + message)
                if preview and any(so_far):
                    preview(*so_far)
        # Touch the session, because only then can Streamlit stop us if the visitor has moved on.
        st.session_state.get("visitor")
        job.finished.wait(REFRESH_SECONDS)


def compute_private(function: Callable[..., T], *arguments: Any) -> T:
    """`compute` for anything made from an upload."""
    # A data set is known by its version, which is much quicker than by its tables.
    known = [item.version if isinstance(item, Dataset) else item for item in arguments]
    pickled = pickle.dumps(known)
    call = Private(_visitor() + digest(pickled), arguments, len(pickled) > LARGE_UPLOAD_BYTES)
    del pickled  # It holds a copy of the upload, and the wait can be long.
    return compute(function, call)


@once_for_each
def _private_results(_: Predictions) -> dict[Callable[..., Any], tuple[Any, Any]]:
    return {}


def compute_about(run: Run, function: Callable[..., T], *arguments: Any) -> T:
    """`compute` for more about a run. If that was made from an upload, so is this."""
    if run.recipe:
        return compute(function, *arguments)
    # We keep each function's latest answer with the run. `run.cases` is a new object in every
    # drawing, so it is left out when we ask whether the arguments have changed.
    answers = _private_results(run.predictions)
    question = [argument for argument in arguments if argument is not run.cases]
    last_question, answer = answers.get(function, (None, None))
    if question == last_question:
        st.empty()  # In the place of `compute`'s progress, so that what follows is not made anew.
    else:
        answer = compute_private(function, *arguments)
        answers[function] = question, answer
    return cast(T, answer)


def is_asked_for(
    label: str,
    explanation: str,
    request: Hashable,
    to_stop: str = "Stop",
    *,
    is_finished: bool = False,
    on_press: Callable[[bool], None] = lambda is_on: None,
) -> bool:
    """Work that takes many runs' time waits for a button. A press holds for this request alone."""
    asked = st.session_state.setdefault("asked for", {})

    def press(is_on: bool) -> None:
        asked[label] = request if is_on else None
        on_press(is_on)

    if is_finished:
        asked[label] = request
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_asked := asked.get(label) == request:
            button(to_stop, icon=":material/stop:", on_click=press, args=[False])
        else:
            button(label, icon=":material/play_arrow:", on_click=press, args=[True])
            st.caption(explanation)
    return bool(is_asked)


def compute_on_request(label: str, function: Callable[..., T], *arguments: Hashable) -> T | None:
    """`compute` behind a button, unless the result is at hand. None until that is pressed."""
    slot = st.empty()
    if QUEUE.cached(function, *arguments) is None:
        with slot:
            if not is_asked_for(label, "This trains many models, so it takes a while.", arguments):
                return None
    result = compute(function, *arguments)
    slot.empty()
    return result


def replacing() -> DeltaGenerator:
    """A place to wait for the result that everything below is drawn from.

    Streamlit leaves the last drawing on screen until the wait ends. The page's style dims that,
    and lets the progress float above it, so that nothing moves.
    """
    return st.container(key=next_key("replacing"))


def train_again_button(seed: Callable[[], int], set_seed: Callable[[int], None]) -> None:
    button(
        "Train again",
        "train",
        help="Train with the same settings and a new seed. Whatever changes then is luck.",
        icon=":material/casino:",
        on_click=lambda: set_seed((seed() + 1) % (StudySettings.specs()["seed"].high + 1)),
    )


def train_button(form: Form[Any]) -> None:
    train_again_button(lambda: form.value.seed, lambda seed: form.set(seed=seed))


def current_run(
    study: Callable[..., R], dataset: Dataset, form: Form[Any], preview: Preview = None
) -> R:
    """The run that the link describes. If it cannot be trained, the last one stays, dimmed."""
    # The session remembers only what it last showed; the run itself is in the shared cache.
    shown = st.session_state.setdefault(f"run:{study.__module__}", {})
    with replacing():
        try:
            run = compute(study, dataset, form.value, preview=preview)
        except LabError as error:
            earlier = shown.get(dataset.version)
            if earlier is None or earlier == form.value:
                show_error(error)
                st.stop()
            run = compute(study, dataset, earlier)
            with st.container(
                key="outdated", horizontal=True, wrap=False, vertical_alignment="center"
            ):
                st.error(
                    f"{error} Until then, the result below is your previous one.",
                    icon=":material/error:",
                )
                button("Undo", on_click=form.restore, args=(earlier,))
    shown[dataset.version] = run.settings
    describe_charts(subject=run.title)
    return run
