"""Load a study's data once for all visitors, and fall back to demo data when it cannot be had."""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from ..errors import DataUnavailableError
from ..progress import Progress
from ..settings import StudySettings
from ..sources.cache import Dataset
from .display import progress_bar
from .state import Form

S = TypeVar("S", bound=StudySettings)
Loader = Callable[[str, Progress], Dataset]

# Streamlit's own caches cannot drive a progress bar, so this is a plain one.
_loaded: dict[tuple[Loader, str], Dataset | str] = {}
_locks: dict[tuple[Loader, str], threading.Lock] = defaultdict(threading.Lock)


def forget(load: Loader | None = None) -> None:
    """Read a study's data, or every study's, afresh at its next use."""
    for key in list(_loaded):
        if load in (None, key[0]):
            _loaded.pop(key, None)


def open_data(load: Loader, name: str) -> Dataset:
    with st.container():
        dataset = _load_once(load, name)
        if isinstance(dataset, str):
            st.error(f"The real data could not be loaded. {dataset}", icon=":material/cloud_off:")
            st.button("Try again", on_click=forget, args=(load,))
            return open_data(load, "demo")
        if dataset.is_demo:
            st.warning(
                "This is demo data: a simulation with invented names. "
                "Its scores say nothing about the real sport.",
                icon=":material/science:",
            )
    return dataset


def open_study(load: Loader, kind: type[S]) -> tuple[Dataset, Form[S]]:
    """The chosen data, and settings that name the data really in use."""
    chosen = Form(kind).value.data
    dataset = open_data(load, chosen)
    fell_back = dataset.is_demo and chosen != "demo"
    return dataset, Form(kind, data="demo") if fell_back else Form(kind)


def _load_once(load: Loader, name: str) -> Dataset | str:
    """The data set, or why it is not there."""
    key = (load, name)
    if (known := _loaded.get(key)) is not None:
        return known
    with progress_bar("Getting the data") as progress, _locks[key]:
        try:
            known = _loaded.get(key) or load(name, progress)
        except DataUnavailableError as error:
            known = str(error)
        _loaded[key] = known
    return known
