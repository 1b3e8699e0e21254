"""What every page starts with: its link's settings, the navigation and a title."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ..formats import slug
from ..glossary import glossary
from ..lessons.course import LESSONS_PAGE
from ..studies import LINKED_SETTINGS, PAGES
from ..study import Page
from . import address, housekeeping, lesson_banner
from .binding import bound, number_this_drawing, take_edits
from .browser import component
from .display import plain_errors
from .downloads import draw_again_before_downloads
from .histories import find_the_visit_before
from .saved_text import keep_in_browser
from .share import share_button
from .state import Form

SPECS = {
    kind.prefix + name: spec for kind in LINKED_SETTINGS for name, spec in kind.specs().items()
}
# A tab's name in links, which never changes: (its label, what it draws).
Panels = Mapping[str, tuple[str, Callable[[], None]]]

STYLE = Path(__file__).with_name("page.css")


def open_page(script: str, question: str, line: str = "") -> DeltaGenerator:
    """A page opens with its question and one line. Returns the line's place, if it comes later."""
    housekeeping.start()
    take_edits()
    name = PAGES[script].label
    # An emoji, because a Material icon here would be fetched from the internet.
    st.set_page_config(f"{name} · All-Star Lab", "⭐", layout="wide")
    st.html(STYLE)
    st.session_state["parts drawn"] = {}
    st.session_state["about charts"] = {"subject": question}
    navigation = st.container(
        key="navigation", horizontal=True, vertical_alignment="center", gap="xxsmall"
    )
    heading = st.container(key="heading")
    heading.title(question, anchor=False)
    if line:
        heading.markdown(line)
    # Always present, so that what follows keeps its place when the notes go.
    notices = st.container()
    with notices:
        notes = address.arrive(script, SPECS)
    with navigation:
        number_this_drawing()
        _links(script)
        share_button()
        scripts = component("glossary", "links.js", "page.js", "clicks.js", "glossary/glossary.js")
        scripts(key="glossary", data={"entries": list(glossary().values())}, width="content")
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
    return heading


def _links(here: str) -> None:
    """One row, with the rarer pages in menus."""
    st.markdown("**All-Star Lab**", width="content")
    menus: dict[str, list[Page]] = {"": []}
    for page in PAGES.values():
        menus.setdefault(page.group, []).append(page)
    for menu, pages in menus.items():
        with st.popover(menu, type="tertiary") if menu else nullcontext():
            for page in pages:
                query = _query_for(page.script, here)
                st.page_link(page.script, label=page.label, query_params=query)


def _query_for(target: str, here: str) -> address.Query:
    """Every link carries the settings, so that it also works in a new tab."""
    if target != LESSONS_PAGE:
        return address.link()
    if here != LESSONS_PAGE:
        return lesson_banner.way_back()
    # From a lesson, this link leads to the overview.
    return {name: text for name, text in address.link().items() if not name.startswith("lessons.")}


def tabs(
    form: Form[Any],
    name: str,
    panels: Panels,
    each_has: Sequence[str] = (),
    opening: str = "",
    questions: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Tabs whose choice is in the link, or else `opening`. Only the open panel is computed.

    `each_has` names the settings for which each panel keeps a value of its own. `questions` puts
    several panels under one tab, with a row of buttons to choose between them.
    """
    labels = {key: label for key, (label, _) in panels.items()}
    questions = questions or {label: [key] for key, label in labels.items()}
    parts = {title: [key for key in keys if key in panels] for title, keys in questions.items()}
    chosen = getattr(form.value, name)
    if chosen not in panels:
        chosen = opening or next(iter(panels))

    def open_panel(key: str) -> None:
        form.switch(each_has, chosen, key)
        form.set(**{name: key})

    def open_tab(title: str) -> None:
        last = last_opened.get(title)
        open_panel(last if last in parts[title] else parts[title][0])

    titles = list(parts)
    title = next(title for title in titles if chosen in parts[title])
    # A tab opens again on the panel that it last showed.
    last_opened = st.session_state.setdefault(f"last opened:{form.key(name)}", {})
    last_opened[title] = chosen
    containers = bound(st.tabs, titles, f"tabs:{form.key(name)}", title, open_tab)
    with containers[titles.index(title)]:
        if len(parts[title]) > 1:
            bound(
                st.pills,
                title,
                f"parts:{form.key(name)}:{slug(title)}",
                chosen,
                open_panel,
                options=parts[title],
                format_func=labels.get,
                required=True,
                label_visibility="collapsed",
            )
        draw = panels[chosen][1]
        with st.container(), plain_errors():
            draw()
