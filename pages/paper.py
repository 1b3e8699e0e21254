"""The All-Star paper, table by table."""

from collections.abc import Callable

import streamlit as st

from core.allstars.analysis import paper
from core.allstars.analysis.verdicts import table_by_table
from core.allstars.settings import PaperView
from core.evaluation.summary import Section
from core.sources.catalog import published
from core.ui.allstars.sidebar import open_full_seasons
from core.ui.display import foot, headline, link_table, show_sections
from core.ui.frame import open_page, tabs
from core.ui.state import Form
from core.ui.training import compute, compute_on_request

open_page(
    "pages/paper.py",
    "Do we get the paper's results?",
    "The hybrid comes from a paper of 2022. We trained it again, and compare each of its tables.",
)
dataset, seed = open_full_seasons()
sections, table_2 = (compute(work, dataset, seed) for work in (paper.season_1998, paper.table_2))
if dataset.is_demo:
    st.info("The published figures are left out: they cannot be compared with demo results.")
else:
    agreement = table_by_table(sections + table_2)
    headline(agreement.title)
    link_table(agreement.table, agreement.title)
    st.caption(agreement.note)
    with st.container(border=True):
        st.markdown("**Where the paper's own account is not consistent**")
        st.markdown("\n".join(f"- {line}" for line in paper.differences()))

with st.container(border=True):
    st.markdown("**Where our models differ from the paper's**")
    st.markdown("\n".join(f"- {line}" for line in paper.departures()))


def on_request(label: str, work: Callable[..., list[Section]]) -> Callable[[], None]:
    return lambda: show_sections(compute_on_request(label, work, dataset, seed) or [])


tabs(
    Form(PaperView),
    "section",
    {
        "1997-98": ("1997-98", lambda: show_sections(sections)),
        "without-the-filters": (
            "Without the filters",
            on_request("Train without them", paper.filter_effect),
        ),
        "seven-classifiers": (
            "Seven classifiers",
            lambda: show_sections(table_2),
        ),
        "equal-picks": ("Equal picks", on_request("Train for each season", paper.equal_picks)),
    },
)
foot(f"Seed {seed}.", f"The paper: {published('allstars')['citation']}")
