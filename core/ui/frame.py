"""What every page starts with: its link's settings, the navigation and a title."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import streamlit as st

from ..glossary import glossary
from ..lessons.course import LESSONS_PAGE
from ..studies import LINKED_SETTINGS, PAGES
from . import address, housekeeping, lesson_banner
from .binding import bound, number_this_drawing, take_edits
from .browser import component
from .display import plain_errors
from .downloads import draw_again_before_downloads
from .histories import find_the_visit_before
from .saved_text import keep_in_browser
from .share import share_button
from .state import Form
from .uploads import notice_lost_files

SPECS = {
    kind.prefix + name: spec for kind in LINKED_SETTINGS for name, spec in kind.specs().items()
}
# A tab's name in links, which never changes: (its label, what it draws).
Panels = Mapping[str, tuple[str, Callable[[], None]]]

STYLE = Path(__file__).with_name("page.css")


def open_page(script: str, title: str, introduction: str = "") -> None:
    """With no introduction, the title is small, because the page's result has the headline."""
    housekeeping.start()
    take_edits()
    name = PAGES[script].label
    # An emoji, because a Material icon here would be fetched from the internet.
    st.set_page_config(f"{name} · All-Star Lab", "⭐", layout="wide")
    st.html(STYLE)
    st.session_state["parts drawn"], st.session_state["about charts"] = {}, {"subject": title}
    navigation = st.container(
        key="navigation", horizontal=True, vertical_alignment="center", gap="xxsmall"
    )
    with st.container(key="heading" if introduction else "small-heading", horizontal=True):
        st.title(title, anchor=False, width="content")
        if introduction:
            st.caption(introduction)
    # Always present, so that what follows keeps its place when the notes go.
    notices = st.container()
    with notices:
        notes = address.arrive(script, SPECS)
    with navigation:
        number_this_drawing()
        _links(script)
        share_button()
        scripts = component("glossary", "links.js", "page.js", "glossary/glossary.js")
        scripts(key="glossary", data={"entries": list(glossary().values())}, width="content")
        notice_lost_files()
        keep_in_browser()
        find_the_visit_before()
        draw_again_before_downloads()
    with notices:
        with st.container(key="stopped", horizontal=True, vertical_alignment="center"):
            # As HTML, like the style that hides it, so that it cannot be drawn first.
            st.html("<b>Stopped</b> before the work was done.", width="content")
            st.button("Carry on", icon=":material/play_arrow:")
        lesson_banner.show(script)
        for note in notes:
            st.warning(note, icon=":material/info:")


def _links(here: str) -> None:
    """One row, with the rarer pages in menus."""
    st.markdown("**All-Star Lab**", width="content")
    for menu in sorted(dict.fromkeys(page.group for page in PAGES.values()), key=bool):
        with st.popover(menu, type="tertiary") if menu else nullcontext():
            for page in (page for page in PAGES.values() if page.group == menu):
                st.page_link(
                    page.script, label=page.label, query_params=_query_for(page.script, here)
                )


def _query_for(target: str, here: str) -> address.Query:
    """Every link carries the settings, so that it also works in a new tab."""
    if target == here != LESSONS_PAGE:
        return address.written()
    if target == here:
        return {n: text for n, text in address.link().items() if not n.startswith("lessons.")}
    return lesson_banner.way_back() if target == LESSONS_PAGE else address.link()


def tabs(
    form: Form[Any],
    name: str,
    panels: Panels,
    each_has: Sequence[str] = (),
    opening: str = "",
    merged: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Tabs whose choice is in the link, or else `opening`. Only the open one is computed.

    `each_has` names the settings for which each tab keeps a value of its own. `merged` gives one
    label to several panels. They share that tab, and the one that the link names comes first.
    """
    shared = {key: label for label, keys in (merged or {}).items() for key in keys}
    labels = {key: shared.get(key, label) for key, (label, _) in panels.items()}
    chosen = getattr(form.value, name)
    if chosen not in panels:
        chosen = opening or next(iter(panels))

    def on_change(label: str) -> None:
        key = next(key for key in labels if labels[key] == label)
        form.switch(each_has, chosen, key)
        form.set(**{name: key})

    titles = list(dict.fromkeys(labels.values()))
    containers = bound(st.tabs, titles, f"tabs:{form.key(name)}", labels[chosen], on_change)
    below = [key for key in panels if labels[key] == labels[chosen] and key != chosen]
    with containers[titles.index(labels[chosen])]:
        for key in (chosen, *below):
            title, draw = panels[key]
            if key != chosen:
                st.header(title, anchor=False, divider="gray")
            with st.container(), plain_errors():
                draw()
