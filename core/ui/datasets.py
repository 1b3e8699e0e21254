"""Load a study's data once for all visitors, and fall back to demo data when it cannot be had."""

import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import streamlit as st

from .. import process
from ..errors import DataUnavailableError
from ..nba import feed
from ..nba.logs import LOGGED_SEASONS
from ..progress import Progress
from ..settings import StudySettings
from ..sources.cache import Dataset, inputs_version
from ..sources.catalog import publishers
from . import address
from .binding import button
from .charts import describe_charts, warn
from .display import notice, progress_bar
from .state import Form

# Short enough to stand under a saved picture. The Browse page has them in full.
SOURCES = {
    "allstars": "Data: Basketball-Reference, NBA.com and ESPN.",
    "games": "Data: NBA.com and ESPN.",
    "madness": "Data: Kaggle, KenPom and the Associated Press.",
    "centuries": "Data: Cricsheet (ODC-By 1.0).",
    "demo": "Demo data: a simulation with invented names.",
}
DATA_SET_NOTES = {"january": "Statistics on 21 January", "demo": "Demo data: a simulation"}

S = TypeVar("S", bound=StudySettings)
Loader = Callable[[str, Progress], Dataset]

# Streamlit's own caches cannot drive a progress bar, so this is a plain one.
_loaded: dict[tuple[Loader, str], tuple[Hashable, Dataset]] = {}
_locks: dict[tuple[Loader, str], threading.Lock] = defaultdict(threading.Lock)

FIRST_COPY_SECONDS = 10


def warn_of_missing_parts(notes: Sequence[str]) -> None:
    """Say what the models must do without, and offer to load it again."""
    with st.container():
        if notes:
            warn(" ".join(notes), ":material/cloud_off:")
            button("Try again", key=f"retry:{notes[0]}", on_click=_retry)


def _retry() -> None:
    for key, (_, dataset) in list(_loaded.items()):
        if dataset.missing:
            _loaded.pop(key, None)


def open_data(
    load: Loader, name: str, parameter: str = "data", *, has_banner: bool = True
) -> Dataset:
    """Where the data cannot be had, demo data stands in for the link's `parameter`."""
    # Each visitor's own, so that a reload tries again.
    failures = st.session_state.setdefault("failures", {})
    with st.container():
        if (load, name) not in failures:
            try:
                dataset = _load_once(load, name)
            except DataUnavailableError as error:
                failures[load, name] = str(error)
        if why := failures.get((load, name)):
            notice("The real data could not be loaded.", why)
            button("Try again", key=f"retry:{load.__module__}:{name}", on_click=failures.clear)
            address.override({parameter: "demo"})
            dataset = _load_once(load, "demo")
        study = load.__module__.split("core.")[-1].split(".")[0]
        source = SOURCES.get("demo" if dataset.is_demo else study, "")
        data_set = DATA_SET_NOTES.get(dataset.name, "")
        describe_charts(source=source, data_set=data_set, checksum=dataset.version)
        if dataset.is_demo and has_banner:
            st.warning(
                "This is demo data: a simulation with invented names. "
                "Its scores say nothing about the real sport.",
                icon=":material/science:",
            )
    return dataset


def open_study(load: Loader, kind: type[S]) -> tuple[Dataset, Form[S]]:
    form = Form(kind)
    dataset = open_data(load, form.value.data, kind.prefix + "data")
    warn_of_missing_parts(dataset.missing)
    return dataset, form


def _at_hand(key: tuple[Loader, str]) -> Dataset | None:
    version, dataset = _loaded.get(key, (None, None))
    return dataset if version == inputs_version() else None


def _load_once(load: Loader, name: str) -> Dataset:
    key = (load, name)
    if dataset := _at_hand(key):
        return dataset
    with progress_bar("Getting the data") as progress:
        choice = st.empty()
        if name != "demo":
            # A click starts a new run at once, even while this one waits for a server.
            choice.button(
                "Stop waiting, and use demo data",
                key=f"impatient:{load.__module__}:{name}",
                on_click=st.session_state["failures"].update,
                args=({key: "You chose not to wait for it."},),
            )
        try:
            with _locks[key]:
                version = inputs_version()
                dataset = _at_hand(key) or load(name, progress).set_aside_if_large()
                _loaded[key] = version, dataset
        finally:
            choice.empty()
    gc.collect()
    process.release()
    return dataset


def check_feed(*, may_wait: bool = True) -> bool:
    """It is waited for only when there is no copy at all. True while it is still on its way."""
    season = feed.current_season()
    if season in LOGGED_SEASONS:
        return False
    update = feed.update_in_background(season)
    if feed.load(season):
        return False
    # Once for each visitor, so that a feed that hangs does not slow every click.
    if may_wait and not st.session_state.get("waited for the feed"):
        st.session_state["waited for the feed"] = True
        with progress_bar("Getting this season's games"):
            update.join(FIRST_COPY_SECONDS)
    if is_coming := update.is_alive() and not feed.last_failure(season):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info("This season's games are still on their way.", icon=":material/downloading:")
            st.button("Look again")
    return is_coming


def feed_credit() -> str:
    (source,) = (publisher for publisher in publishers() if publisher["group"] == "feed")
    return f"[{source['credit']}]({source['home']}). Licence: {source['licence']}."
