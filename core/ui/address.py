"""The link in the address bar: the one record of everything that a visitor has chosen.

A page is drawn from the link alone, so a reload, a copy, Back and Forward all restore it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..errors import LabError
from ..settings import Spec, as_text
from ..studies import PAGES

Query = dict[str, str]

# Before a setting's name: the visitor's own value, set aside while a lesson is open.
OWN = "mine."
# Between a setting's name and the name of what its value belongs to, as in "race.injured~2026".
OF = "~"

# Streamlit can only add history entries, and a correction is no step of the visitor's.
REPLACE_ENTRY = """
export default function ({ data }) {
  const queryParams = data.query ? "?" + data.query : "";
  history.replaceState({}, "", location.pathname + queryParams);
  // Community Cloud shows the app in a frame, and its address bar follows only this message.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, "*");
}
"""


@dataclass
class _Address:
    query: Query = field(default_factory=dict)
    # The link that the browser last sent, and those that we have sent it since. On a slow
    # connection, a click can come with any of them.
    known: list[Query] = field(default_factory=list)
    page: str = ""
    # How many times the visitor has gone to another page.
    arrivals: int = 0
    # What changed `query` since the last drawing: a visitor's edit, or a page's correction.
    changed_by: Literal["", "edit", "correction"] = ""
    notes: list[str] = field(default_factory=list)
    new_notes: list[str] = field(default_factory=list)
    # Values in use for this drawing only, such as demo data while the real data is away.
    overrides: dict[str, str | None] = field(default_factory=dict)
    # Why choices were ignored, in this drawing and in the one before. Each reason is given once.
    reasons: set[str] = field(default_factory=set)
    earlier_reasons: set[str] = field(default_factory=set)
    # For each parameter that belongs to something: the name of that thing on screen.
    owners: dict[str, str] = field(default_factory=dict)
    # What the link leaves to the data, such as the newest day, as the screen shows it.
    pinned: Query = field(default_factory=dict)


def _address() -> _Address:
    address: _Address = st.session_state.setdefault("address", _Address())
    return address


def page() -> str:
    return _address().page


def arrivals() -> int:
    return _address().arrivals


def written() -> Query:
    """What the link says."""
    return dict(_address().query)


def in_use() -> Query:
    """What the page is drawn from. A choice that belongs to something else has no effect."""
    address = _address()
    owned = {name: address.query.get(_with_owner(name)) for name in address.owners}
    return _apply(address.query, owned | address.overrides)


def is_written(name: str) -> bool:
    return _with_owner(name) in _address().query


def _with_owner(name: str) -> str:
    owner = _address().owners.get(name)
    return name if owner is None else f"{name}{OF}{owner}"


def give_owner(names: Sequence[str], owner: str) -> None:
    """From here on, these parameters are read and written for `owner` alone."""
    address = _address()
    address.owners.update(dict.fromkeys(names, owner))
    # A link that names no owner means the one that it opens.
    if plain := [name for name in names if name in address.query]:
        moved = {_with_owner(name): address.query[name] for name in plain}
        _redraw_with(_apply(address.query, dict.fromkeys(plain) | moved))


def link(**changes: Any) -> Query:
    """The query for a link to another page."""
    return written() | {name: as_text(v) for name, v in changes.items()}


def href(page: str, changes: Mapping[str, Any]) -> str:
    """A relative address for a component's link. None removes a parameter."""
    texts = {name: None if value is None else as_text(value) for name, value in changes.items()}
    return f"{page}?{urlencode(_apply(link(), texts))}"


def pin_in_shared_links(values: Mapping[str, Any]) -> None:
    """The address bar follows the newest data, but a shared link must show this screen tomorrow."""
    _address().pinned = {_with_owner(name): as_text(value) for name, value in values.items()}


def whole_link() -> str:
    """The address of this very screen, without what was chosen on other pages."""
    # Just after a click on a page's link, the browser still reports the page that it left.
    site = (st.context.url or "").rstrip("/")
    for script in PAGES:
        site = site.removesuffix(f"/{Path(script).stem}")
    page = "" if _address().page == "app.py" else Path(_address().page).stem
    others = tuple(f"{Path(script).stem}." for script in PAGES if Path(script).stem != page)
    whole = written() | _address().pinned
    query = {name: text for name, text in whole.items() if not name.startswith(others)}
    return f"{site}/{page}?{urlencode(query)}".removesuffix("?")


def _apply(query: Query, changes: Mapping[str, str | None]) -> Query:
    return {name: text for name, text in {**query, **changes}.items() if text is not None}


def edit(changes: Mapping[str, str | None]) -> None:
    """For callbacks; None removes a parameter. One action's edits make one history entry."""
    address = _address()
    owned = {_with_owner(name): text for name, text in changes.items()}
    address.query = _apply(address.query, owned)
    address.changed_by = address.changed_by or "edit"
    address.overrides = {n: text for n, text in address.overrides.items() if n not in changes}


def note(text: str) -> None:
    """Shown at the top of the page until the visitor's next action."""
    _address().new_notes.append(text)


def override(values: Mapping[str, str | None], why: str = "") -> None:
    """Use these values without writing them into the link. None stands for the default."""
    address = _address()
    address.overrides.update(values)
    is_news = why and why not in address.reasons | address.earlier_reasons
    address.reasons.add(why)
    if is_news and not _has_substitute_data():
        note(why)
        _redraw_with(address.query)


def complete(values: Mapping[str, str | None]) -> None:
    """Write into the link what it has left open, and draw the page again."""
    if _has_substitute_data():
        # The real data may need other values, so the link is left for when that returns.
        override(values)
    elif (completed := _apply(_address().query, values)) != _address().query:
        _redraw_with(completed)


def _has_substitute_data() -> bool:
    return any(name.endswith("data") for name in _address().overrides)


def _redraw_with(query: Query) -> None:
    _address().query, _address().changed_by = query, "correction"
    st.rerun()


def arrive(page: str, specs: Mapping[str, Spec]) -> list[str]:
    """Bring our record and the address bar into step. Returns the notes to show."""
    address, received = _address(), st.query_params.to_dict()
    is_new_page = page != address.page
    address.arrivals += is_new_page
    if address.changed_by != "correction":
        address.earlier_reasons, address.reasons = address.reasons, set()
    if address.changed_by == "correction":
        pass  # The page is being drawn again for the same action, so its notes stay.
    elif _address_bar_is_newer(address, received):
        if is_new_page or received != address.query:
            address.notes = []
        address.query = _checked(received, specs)
        address.changed_by = "correction" if address.query != received else ""
    elif is_new_page or address.changed_by == "edit":
        address.notes = []
    _write_to_address_bar(address, received)
    address.notes, address.new_notes = address.notes + address.new_notes, []
    _remember(address, received)
    address.page, address.overrides, address.changed_by = page, {}, ""
    return address.notes


def _address_bar_is_newer(address: _Address, received: Query) -> bool:
    context = get_script_run_ctx()
    pressed_back_or_forward = context and context.is_history_navigation
    if pressed_back_or_forward:
        return True
    if address.changed_by == "edit":
        return False
    return received not in address.known


def _remember(address: _Address, received: Query) -> None:
    """The browser never sends a link that is older than the one that it has just sent."""
    if received in address.known:
        del address.known[: address.known.index(received)]
    else:
        address.known = [received]
    if address.query != address.known[-1]:
        address.known.append(address.query)


def _write_to_address_bar(address: _Address, shown: Query) -> None:
    """An edit adds an entry to the browser's history, and a correction replaces one."""
    if address.changed_by == "correction":
        replace_entry = st.components.v2.component("replace_entry", js=REPLACE_ENTRY)
        replace_entry(data={"query": urlencode(address.query)}, height=0)
    elif shown != address.query:
        st.query_params.from_dict(address.query)


def _checked(query: Query, specs: Mapping[str, Spec]) -> Query:
    """The known parameters whose values are allowed."""
    kept = {}
    for name, text in query.items():
        if spec := specs.get(name.removeprefix(OWN).partition(OF)[0]):
            try:
                spec.parse(text)
                kept[name] = text
            except LabError as error:
                note(f"{error} The link's value was replaced by the default.")
    return kept
